"""Input past each limit of docs/limits.md gets a clear answer, under caps on memory and time."""
import os
import unittest

from harness import CLUSTERS, FolderTest
from shapes import ALL, CONF, HEAD, PROFILE, editor_session, grown
from usage import capped

KIB, MIB = 2**10, 2**20
LANE = "#!/bin/sh\n#SBATCH -n1\n{{ run_cmd }}\n"
CHECKS = "cluster show --site .", "cluster import .", "cluster check ."


class Limits(FolderTest):
    def says(self, wanted, files, *commands, statuses=(1, 2), **options):
        for name, text in files.items():
            self.write(name, text)
        for command in commands:
            with self.subTest(wanted, command=command):
                run = capped(*command.split(), **options)
                self.assertIn(wanted, run.said)
                self.assertIn(run.status, statuses, run.said)

    def test_sizes_of_files(self):
        for name, limit, commands in (
                ("job.sh", 16 * MIB, ("lint job.sh", "show job.sh", "new --from job.sh")),
                ("slurm.conf", 64 * MIB, CHECKS),
                ("t.j2", MIB, ("new --template ./t.j2",)),
                ("list", 256 * MIB, ("new --template array --set list=list -- a",)),
                (".sbgen.yaml", 8 * MIB, ("config",))):
            os.truncate(self.write(name, "#!/bin/sh\n"), limit + 1)
            self.says("larger than the limit", {}, *commands)
        os.remove(".sbgen.yaml")
        self.says("limit of 8 MiB", {"a.yaml": "#" * 8 * MIB + "\ntime: 1"}, "new --from a.yaml",
                  "lint --site a.yaml -")
        self.says("limit of 128 KiB", {"lane.sh": LANE + "#" * 128 * KIB}, "lint lane.sh")

    def test_headers(self):
        for wanted, header in (("limit of 4096 words", "#SBATCH -H\n" * 4097),
                               ("limit of 128 components", "#SBATCH -n1\n#SBATCH hetjob\n" * 129)):
            self.says(wanted, {"job.sh": "#!/bin/sh\n" + header}, "lint job.sh", "show job.sh")

    def test_fixes_that_do_not_settle(self):
        script = HEAD + grown("<<V@=1\nsrun bash -c 'a $V@'\n>>", 50 * 64 + 1)
        self.says("did not settle in 50 rounds", {"job.sh": script}, "lint --fix job.sh")
        self.assertEqual((self.folder / "job.sh").read_text(), script)

    def test_bodies(self):
        for body in ("a\n" * (MIB + 1), "( " * 101 + "a" + " )" * 101, "$(" * 100000,
                     "srun a\n" * 30000):
            self.says("body-too-large", {"job.sh": HEAD + body}, "lint job.sh", statuses=(0, 1))

    def test_what_is_too_involved_is_unknown(self):
        """Each body is faulty within the limit, and draws nothing past it."""
        for within, past, body in (
                (7, 9, "<<eval >>srun -n9 a"), (14, 17, "<<env >>srun -n9 a"),
                (30, 34, "srun -n $((<<( >>9<< )>>)) a"),
                (1, 7000, "n=9\n<<n=0000000000$n\n>>srun -n $n a")):
            for size in within, past:
                with self.subTest(body, size=size):
                    self.write("job.sh", "#!/bin/bash\n#SBATCH -N1 -n1\n" + grown(body, size))
                    self.assertEqual(capped("lint", "job.sh").status, int(size == within))

    def test_huge_numbers(self):
        options = ("nodes ntasks cpus-per-task ntasks-per-node gpus gpus-per-node gpus-per-task "
                   "ntasks-per-gpu cpus-per-gpu mem mem-per-cpu time").split()
        for number in 2**31 - 1, 2**32, 2**63 - 1:
            self.write("slurm.conf", CONF + f"NodeName=n[1-{min(number, 10**17)}] CPUs=64 "
                                            "RealMemory=9999 Gres=gpu:4\n" + ALL)
            for site in ".", CLUSTERS / "campus":
                for words in (*([f"--{option}={number}"] for option in options),
                              [f"--{option}={number}" for option in ("nodes", "ntasks", "gpus")],
                              ["--gpus=2", f"--nodelist=n[1-{number}]"], [f"--array=0-{number}"]):
                    self.write("job.sh", f"#!/bin/sh\n#SBATCH {' '.join(words)}\nsrun {words[0]} a\n")
                    for command in ["lint", "job.sh"], ["show", "job.sh"], ["new", *words]:
                        run = capped(*command, "--site", site)
                        self.assertIn(run.status, (0, 1, 2), (site, words, command, run))
                        self.assertNotRegex(run.said, "out of memory|runtime error")

    def test_includes(self):
        self.says("ncludes itself", {"slurm.conf": CONF + "Include a\n", "a": "Include slurm.conf\n"},
                  *CHECKS)
        chain = {f"{depth}": f"Include {depth + 1}\n" for depth in range(20)}
        self.says("16", {"slurm.conf": CONF + "Include 0\n", **chain}, *CHECKS)
        doubling = {f"{depth}": f"Include {depth + 1}\n" * 9 for depth in range(12)}
        self.says("limit of 4096 files", {**doubling, "12": "A=1\n"}, *CHECKS)
        self.says("64 MiB", {"0": "Include 1\n" * 65, "1": "#" * MIB}, *CHECKS)

    def test_clusters(self):
        nodes = "NodeName=n[1-4000]\n"
        for wanted, text in (
                ("10000 faults", "fault\n" * 10001),
                ("limit of 1000000 ranges", grown("<<NodeName=@r[1-40000]n[1-2]\n>>", 26) + ALL),
                ("limit of 1000000 ranges", "NodeName=r[1-40000]n[1-2] Features=f\n" +
                 grown("<<NodeSet=s@ Feature=f\n>>", 26) + ALL),
                ("limit of 5000000 places", nodes + grown("<<PartitionName=p@ Nodes=n[@-4000]\n>>", 4000)),
                ("Gres", "NodeName=n Gres=" + grown("<<gpu:t@:1,>>gpu:1\n", 256) + ALL)):
            self.says(wanted, {"slurm.conf": CONF + text}, *CHECKS)
        self.says("100000 ranges", {"slurm.conf": CONF + "NodeName=r[1-999]n[1-999]c[1-2]\n" + ALL},
                  *CHECKS[:2])
        self.says("limit of 1024 lines", {"slurm.conf": CONF + "NodeName=n Gres=gpu:1\n" + ALL,
                                          "gres.conf": grown("<<Name=gpu File=/dev/nvidia@\n>>", 1025)},
                  "cluster check .")

    def test_yaml(self):
        bomb = "a0: &a0 [1, 1]\n" + grown("<<a@: &a@ [*a^, *a^]\n>>", 25)
        for wanted, text in (("limit of 32", "a: " + "[" * 100000), ("500000 values", bomb),
                             ("limit of 256", grown("<<a@: &a@ 1\n>>", 257))):
            self.says(wanted, {"a.yaml": text}, "new --from a.yaml", "lint --site a.yaml -")
            self.says(wanted, {}, "config", SBGEN_SITE_CONFIG="a.yaml")
            self.says(wanted, {"c.yaml": "messages: a.yaml"}, "why -", SBGEN_SITE_CONFIG="c.yaml")
        self.says("more than 8 deep", {"a.yaml": "version: 1\nextends: a.yaml"}, "lint --site a.yaml -")
        self.says("limit of 32", {"cluster_info.json": "[" * 100000}, "lint cluster_info.json")

    def test_a_pattern_that_backtracks(self):
        self.write("profile.yaml", PROFILE + "policy: {patterns: [{option: comment, pattern: '(a+)+'}]}")
        self.write("job.sh", f"#!/bin/sh\n#SBATCH --comment={'a' * 99}b\na\n")
        self.assertIn(capped("lint", "--site", ".", "job.sh").status, (0, 1))

    def test_templates(self):
        loop = "{% for i in range(999) %}"
        for wanted, text in (("200", "{{ " + "(" * 100000), ("200", "{% include 't.j2' %}"),
                             ("steps", loop * 9 + "{% endfor %}" * 9), ("steps", "{{ range(2**60) }}"),
                             ("steps", "{{ 'a' * 2**40 }}"), ("16", loop + "a" * 99999 + "{% endfor %}")):
            self.says(wanted, {"t.j2": text}, "new --template ./t.j2")
        self.says("31250", {"lane.sh": LANE + loop * 2 + "{% endfor %}" * 2}, "lint lane.sh",
                  statuses=(0, 1))

    def test_logs_have_no_limit(self):
        with open("log", "wb") as log:
            log.write(b"a" * 64 * MIB + b"\n" + b"srun: error: n1: task 0: Out Of Memory\n" * 100000)
        self.write("short", "srun: error: n1: task 0: Out Of Memory\n")
        run = capped("why", "log")
        self.assertIn("at least 99 more", run.said)
        self.assertLess(run.memory_mib, 2 * capped("why", "short").memory_mib + 32)

    def test_the_language_server(self):
        self.says("Content-Length", {"in": "X: " + "y" * 8 * KIB}, "lsp", stdin="in")
        os.truncate(self.write("in", f"Content-Length: {64 * MIB + 1}\r\n\r\n"), 65 * MIB)
        self.says("limit of 64 MiB", {}, "lsp", stdin="in")
        self.says("not JSON", {"in": "Content-Length: 99999\r\n\r\n" + "[" * 99999}, "lsp", stdin="in")
        self.says("limit of 16384 KiB", {"in": editor_session(HEAD + "#" * 16 * MIB + "\n")}, "lsp",
                  stdin="in", statuses=(0,))


if __name__ == "__main__":
    unittest.main()
