"""The web form's server, without a browser: who may ask, what may be asked, and that the answers are the command's."""
import dataclasses
import json
import os
import re
import runpy
import socket
import subprocess
import sys
import unittest
from pathlib import Path
from wsgiref.util import setup_testing_defaults
from wsgiref.validate import validator

from harness import CLUSTERS, FIXTURES, ROOT, SBGEN, SPANNING, FolderTest
from serving import COMMAND, sbgen, serving

CAMPUS = ["--isolated", "--site", str(CLUSTERS / "campus"), "--slurm-version=24.05"]
FIELDS = re.findall(r'<(?:input|select|textarea) name="(.*?)"', (ROOT / "lib/python/sbgen/web/page/index.html").read_text())


class Served(FolderTest):
    @classmethod
    def setUpClass(cls):
        cls.server = cls.enterClassContext(serving(*CAMPUS))


class Access(Served):
    def test_it_listens_on_loopback_alone(self):
        rows = [row.split() for name in ("tcp", "tcp6") for row in Path("/proc/net", name).read_text().splitlines()]
        listening = [row[1] for row in rows if row[3] == "0A" and row[1].endswith(f":{self.server.port:04X}")]
        self.assertEqual(listening, [f"{socket.htonl(0x7F000001):08X}:{self.server.port:04X}"])

    def test_nothing_is_served_without_the_token(self):
        name, token = f"sbgen-{self.server.port}", self.server.token
        for cookie in "", f"{name}=", f"{name}={token[:-1]}", f"other={token}", f"{name}=é":
            for path in "/", "/main.js", "/?token=", f"/?token={token}0", "/?token=%ff%C3%A9":
                self.assertEqual(self.server.request("GET", path, Cookie=cookie).status, 403, (cookie, path))
            self.assertEqual(self.server.post("choices", "{}", Cookie=cookie).status, 403)

    def test_the_token_moves_from_the_address_to_a_cookie(self):
        response = self.server.request("GET", f"/?time=2h&token={self.server.token}&exclusive")
        self.assertEqual((response.status, response.headers["Location"]), (303, "/?time=2h&exclusive="))
        cookie, *attributes = response.headers["Set-Cookie"].split("; ")
        self.assertIn("HttpOnly", attributes)
        self.assertIn("<form", self.server.request("GET", "/", Cookie=f"a=b; {cookie}; c={{").text)

    def test_each_start_has_a_new_token(self):
        with serving("--isolated") as other:
            self.assertNotEqual(other.token, self.server.token)

    def test_only_the_pages_files_are_served(self):
        for path in "/../_token.py", "/%2e%2e/_token.py", "/page/main.js", "/write":
            self.assertEqual(self.server.request("GET", path, **self.server.cookie).status, 404, path)
        for question in "submit", "_init__", "context", "":
            self.assertEqual(self.server.post(question, "{}").status, 404, question)

    def test_a_bad_request_is_refused(self):
        for body in b"", b"[]", b"{", b'{"time": 2}', b'{"script": "\\ud800"}', b"\xff", b"[" * 100_000:
            self.assertEqual(self.server.post("check", body).status, 400, body[:20])
        self.assertEqual(self.server.post("check", "{}", Content_Type="text/plain").status, 415)
        self.assertEqual(self.server.post("check", None, Content_Length="-1").status, 411)

    def test_a_request_has_a_size_limit(self):
        body = json.dumps({"script": SPANNING}).ljust(256 * 1024)
        self.assertIn("gpus-may-span-nodes", self.server.post("check", body).text)
        # The body is never sent, so the answer cannot have waited for it.
        for length in str(len(body) + 1), "9" * 5000:
            response = self.server.post("check", None, Content_Length=length)
            self.assertEqual((response.status, response.text), (413, "The limit is 256 KiB."))

    def test_a_start_that_fails_says_why(self):
        for options, cause in (["--site=nowhere"], "nowhere"), ([f"--port={self.server.port}"], "cannot use port"):
            done = subprocess.run([*COMMAND, "--isolated", *options], capture_output=True, text=True)
            self.assertEqual((done.returncode, done.stdout, done.stderr.count("\n")), (2, "", 1), done.stderr)
            self.assertIn(cause, done.stderr)


class Answers(Served):
    def test_the_line_that_is_shown_writes_the_same_script(self):
        forms = [
            {},
            {"command": "python train.py --lr=1e-3", "gpus": "2", "vram": "25G", "time": "2h", "job-name": "it's mine"},
            {"command": "a | b > 'c d'\nfor x in *; do e \"$x\"; done", "module": "gcc  cuda/12", "conda": "ml"},
            {"command": "./a {n} --write x", "sweep": "n=1..3\n", "env": "A=b=c $d\n\nE=", "setup": "cd x\n. y"},
            {"template": "mpi,apptainer", "set.image": "my tools.sif", "set.bind": "", "ntasks": "8", "command": "./a"},
            {"gpu-type": "a100", "partition": "public-gpu", "nodes": "1", "cpus-per-task": "4", "venv": ".venv"},
            {"mem": "8", "ignore": "memory-without-unit, fit", "account": "lab", "qos": "normal"},
            {"options": "--comment=--write=x -J 'a b' --exclusive --nice --time 5 -n2 --hold"},
        ]
        self.assertLessEqual(set(FIELDS), {name for form in forms for name in form})
        environment = {**os.environ, "PATH": f"{SBGEN.parent}:{os.environ['PATH']}"}
        for form in forms:
            with self.subTest(form):
                answer = self.server.ask("write", form)
                self.assertNotIn("problem", answer)
                done = subprocess.run(answer["line"], shell=True, capture_output=True, text=True, env=environment)
                self.assertEqual(done.stdout, answer["job"]["script"], done.stderr)
        self.assertEqual(os.listdir(), [])

    def test_the_line_is_as_a_person_would_type_it(self):
        line = self.server.ask("write", {"time": " 5 ", "command": "./a  -n 3"})["line"]
        self.assertTrue(line.endswith(" --slurm-version=24.05 --time=5 -- ./a -n 3"), line)

    def test_a_bad_field_is_a_problem_with_its_cause(self):
        for form, cause in (
            ({"time": "soon"}, "soon"),
            ({"env": "A"}, "NAME=VALUE"),
            ({"sweep": "a=1\na=2"}, "each name once"),
            ({"options": "-J 'a"}, "no closing quotation"),
            ({"options": "--write=job.sh"}, "sbatch has no option --write"),
            ({"options": "--comment --write=job.sh"}, "--comment has no value"),
            ({"options": "-J --force"}, "-J has no value"),
            ({"command": "true\x1b[201~"}, "control character"),
            ({"job-name": "a\nb"}, "line break"),
            ({"template": "./own.sh.j2"}, "not allowed here"),
        ):
            self.assertIn(cause, self.server.ask("write", form)["problem"])

    def test_sbgens_own_option_never_passes_for_a_plugins(self):
        self.write("site/slurm.conf", "PlugStackConfig=/x\nNodeName=a CPUs=2\nPartitionName=p Nodes=a Default=YES\n")
        with serving("--isolated", "--site=site") as server:
            self.assertIn("--write", server.ask("write", {"options": "--write=job.sh"})["problem"])

    def test_a_check_is_the_librarys(self):
        settings = {"isolated": True, "site": CLUSTERS / "campus", "slurm_version": "24.05"}
        answer = self.server.ask("check", {"script": SPANNING})
        self.assertEqual(answer["report"], dataclasses.asdict(sbgen.lint(SPANNING, name="job.sh", **settings)))
        self.assertEqual(answer["explanations"]["gpus-may-span-nodes"], sbgen.explain("gpus-may-span-nodes").explanation)
        self.assertEqual(self.server.ask("fix", {"script": SPANNING})["script"], sbgen.fix(SPANNING, **settings))

    def test_a_partition_says_whether_the_user_can_get_in(self):
        for user, slurm_version, names in (
            ("ada", "24.05", ["cpu", "gpu", "owners"]),
            ("ada", "22.05", ["cpu", "gpu"]),  # AllowAccounts does not cover sub-accounts yet
            ("cy", "24.05", ["cpu", "owners"]),  # no QOS for the GPUs
            ("root", "24.05", ["cpu"]),
            (None, "24.05", ["cpu", "gpu", "owners"]),
        ):
            cluster = sbgen.cluster(site=FIXTURES / "centre", isolated=True, user=user, slurm_version=slurm_version)
            self.assertEqual([each.name for each in cluster.partitions if each.admits_user], names, user)

    def test_a_new_page_sees_a_changed_cluster(self):
        conf = self.write("site/slurm.conf", "NodeName=a CPUs=2\nPartitionName=old Nodes=a Default=YES\n")
        with serving("--isolated", "--site=site") as server:
            conf.write_text(conf.read_text().replace("old", "new"))
            cluster = server.ask("choices", {})["cluster"]
            self.assertEqual(cluster["partitions"][0]["name"], "new")
            self.assertNotIn("node_classes", cluster)
            self.assertNotIn("problem", server.ask("write", {"partition": "new"}))


class Harmless(FolderTest):
    maxDiff = None

    def test_no_request_runs_writes_or_looks_at_anything(self):
        """Judged by the server's system calls, with a user's usual settings."""
        bait = str(self.write("bait", "#!/bin/bash\necho {a}\n"))
        self.write(".config/sbgen/config.yaml", f"profile: {CLUSTERS / 'campus'}\nslurm_version: 22.05\n")
        self.write("job.sh", "")
        forms = [{name: value} for name in [*FIELDS, "template", "samples", "write", "site", "source"]
                 for value in (bait, f"a={bait}", "bait")]
        forms += [{"options": f"--{option}={bait}"} for option in "from samples nodefile nodelist bbf chdir output".split()]
        forms += [{"template": "array", "set.list": bait}, {"template": "scratch", "set.input": bait},
                  {"template": "apptainer", "set.image": bait}, {"sweep": "a=" + "1234567," * 30_000 + "8", "command": "a {a}"}]
        scripts = [f"samples: {bait}\n", f"#!/bin/bash\n#PBS -o {bait}\n#PBS -e {bait}\ntrue\n",
                   f"#!/bin/bash\n#SBATCH -o {bait}/log -i {bait}\nsource {bait}\nmodule use {bait}\nmodule load bait\n"
                   f"conda activate {bait}\ncd {bait}\ng16 {bait}\norca {bait}\npython {bait}\n./bait\n"]
        with serving(command=["strace", "-Dfqq", "-o", "calls", "-e", "trace=%file,connect", *COMMAND]) as server:
            server.ask("choices", {})
            for form in forms:
                self.assertEqual(server.ask("write", form).get("job", {}).get("files", []), [])
            for question in "check", "fix", "migrate":
                for script in scripts:
                    server.ask(question, {"script": script})
        calls = Path("calls").read_text().splitlines()[1:]
        self.assertTrue(any("config.yaml" in call for call in calls))
        harmful = r"(?<!templates/)bait|O_WRONLY|O_RDWR|O_CREAT|^\d+ +(exec|connect|mk|rename|unlink|link|symlink)"
        self.assertEqual([call for call in calls if re.search(harmful, call)], [])


class OnDemand(FolderTest):
    def test_the_app_answers_below_its_own_address(self):
        self.write("site-config.yaml", f"profile: {CLUSTERS / 'campus'}\n")
        application = validator(runpy.run_path(ROOT / "examples/ondemand/passenger_wsgi.py")["application"])
        for path in "", "/":
            environ, statuses = {"SCRIPT_NAME": "/pun/sys/sbgen", "PATH_INFO": path, "QUERY_STRING": ""}, []
            setup_testing_defaults(environ)
            body = application(environ, lambda status, headers: statuses.append(status))
            self.assertIn(b'<base href="/pun/sys/sbgen/">', b"".join(body))
            body.close()
            self.assertEqual(statuses, ["200 OK"])

    def test_its_python_can_be_run(self):
        wrapper = ROOT / "examples/ondemand/bin/python"
        self.assertTrue(os.access(wrapper, os.X_OK))
        self.program("python", wrapper.read_text().replace("/opt/sbgen/venv/bin/python", sys.executable))
        self.assertEqual(subprocess.check_output(["./python", "-c", "print('a  b')"]), b"a  b\n")


if __name__ == "__main__":
    unittest.main()
