"""`sbgen new --template`: the built-in templates, users' own, and lanes."""
import json
import subprocess
import unittest

from harness import CLUSTERS, ROOT, FolderTest, loud, sbgen

SITES = [[]] + [["--site", str(path)] for path in sorted(CLUSTERS.iterdir()) if path.is_dir()]
ON_GPUS = ["--gpus=1", "--gpus=2", "-N2 --gpus-per-node=1", "-N2 --gpus-per-node=2"]
REQUESTS = {
    "plain": ["", "-n4"], "serial": [""], "openmp": ["-c8"], "mpi": ["-n8", "-N2 -n8"],
    "hybrid": ["-n4 -c4", "-N2 --ntasks-per-node=2 -c4"], "gpu": ["", "--gpus=2"],
    "torchrun": ON_GPUS, "accelerate": ON_GPUS, "deepspeed": ON_GPUS, "lightning": ON_GPUS,
    "jax": ON_GPUS, "array": ["--set list=list"], "checkpoint": ["", "-n4", "--array=1-3"],
    "apptainer": ["--set image=a.sif --gpus=1", "--set image=a.sif -n2 --set bind=/data"],
    "scratch": ["--set input=list"],
}


def new(options, *command):
    return sbgen("new", "--isolated", *options.split(), "--", *command)


class BuiltIn(FolderTest):
    def body(self, options, *command):
        done = new(options, *command)
        self.assertEqual(done.returncode, 0, done.stderr)
        return " ".join(done.stdout.split("\n\n", 1)[1].replace("\\\n", "").split())

    def test_every_template_is_clean_everywhere(self):
        self.assertEqual(set(REQUESTS),
                         {path.name.split(".")[0] for path in (ROOT / "templates").glob("*.j2")})
        self.write("list", "a\nb\n")
        bodies = set()
        for site in SITES:
            for name, requests in REQUESTS.items():
                for request in requests:
                    with self.subTest(site=site, name=name, request=request):
                        done = new(f"{' '.join(site)} --template {name} {request} --module gcc")
                        if "workstation" in str(site) and "-N2 --gpus" in request:
                            self.assertEqual((done.returncode, done.stdout), (1, ""))
                            self.assertIn("node", done.stderr)
                            continue
                        self.assertEqual(done.returncode, 0, done.stderr)
                        lint = sbgen("lint", "--isolated", *site, "-", stdin=done.stdout)
                        self.assertEqual(lint.returncode, 0, lint.stdout)
                        bodies.add("#!/bin/bash\n" + done.stdout.split("\n\n", 1)[1])
        paths = [self.write(f"{index}.sh", body) for index, body in enumerate(sorted(bodies))]
        check = subprocess.run(["shellcheck", *paths], capture_output=True, text=True)
        self.assertEqual(check.returncode, 0, check.stdout)

    def test_a_launcher_picks_its_template(self):
        for options, command, expected in [
                ("-N2 --gpus=4", "torchrun a.py", "--rdzv_backend=c10d"),
                ("--gpus=2", "python3 -m torch.distributed.run a.py", "--nproc_per_node=2"),
                ("--gpus=2", "A=1 /opt/bin/accelerate launch a.py",
                 "env A=1 /opt/bin/accelerate launch --num_machines=1"),
                ("--gpus=2", "deepspeed a.py", "--master_port"),
                ("-n4 -c2", "mpirun ./a", "OMP_NUM_THREADS")]:
            with self.subTest(command):
                self.assertIn(expected, self.body(options, *command.split()))
        self.assertEqual(self.body("-n4", "mpirun", "./a"), "mpirun ./a")
        self.assertEqual(self.body("-n4", "srun", "./a"), "srun ./a")

    def test_a_launcher_option_is_not_given_twice(self):
        body = self.body("--gpus=2", *"torchrun --nproc-per-node 2 a.py --nnodes 7".split())
        self.assertNotIn("--nproc_per_node", body)
        self.assertIn("--nnodes=1", body)

    def test_shell_text_from_a_spec(self):
        for command, expected in [("./a > log 2>&1", "srun ./a > log 2>&1"),
                                  ("./a 'x;y'", "srun ./a 'x;y'"),
                                  ("cd run && ./a", "srun bash -c 'cd run && ./a'"),
                                  ("./before; srun ./a", "./before; srun ./a")]:
            self.write("job.json", json.dumps({"ntasks": "2", "command": command}))
            self.assertEqual(self.body("--from job.json"), expected)

    def test_refusals_give_the_reason(self):
        self.write("empty", "\n")
        self.write("marked", "\ufeffa\n")
        for options, command, reason in [
                ("--template torchrn", "", "did you mean 'torchrun'"),
                ("--template apptainer", "", "needs --set image="),
                ("--template serial --set image=a", "", "no parameter 'image'"),
                ("--template array --set list=absent", "", "--array=1-N"),
                ("--template array --set list=empty", "", "no tasks"),
                ("--template array --set list=marked", "", "byte-order mark"),
                ("--template checkpoint --signal=USR1@60", "", "B:USR1"),
                ("--template lightning -J bash", "", "--job-name"),
                ("--env 1x=2", "", "name of a variable"),
                ("-N2 --gpus=2", "torchrun --standalone a.py", "one node only"),
                ("--gpus=2", "deepspeed --num_gpus=2 a.py", "--num_gpus"),
                ("--template cryosparc --mem=8G", "", "leave out --mem"),
                ("--template relion", "./a", "no command")]:
            with self.subTest(options):
                done = new(options, *command.split())
                self.assertEqual(done.stdout, "")
                self.assertIn(reason, done.stderr)


class UsersOwn(FolderTest):
    def new(self, *words):
        return sbgen("new", *words)

    def test_folders_hide_those_further_down(self):
        self.write(".config/sbgen/templates/solve.sh.j2",
                   "\ufeff{#\r\nsummary: our solver\r\nlayout: ranks\r\nlauncher: solve\r\n"
                   "option: --time=5\r\nparameter: mesh=fine the mesh\r\n#}\r\n"
                   '{% include "parts/prepare.sh.j2" %}\r\n'
                   "srun {{ command.text }} {{ parameters.mesh|quote }} {{ tasks }}\r\n")
        self.assertRegex(self.new("--list-templates").stdout,
                         r"(?s)our solver.*\ncryosparc .*--set worker=.*\nrelion .*--set mpi=")
        script = self.new("-n4", "--set", "mesh=a b", "--", "solve").stdout
        self.assertIn("--time=", script)
        self.assertTrue(script.endswith("\nsrun solve 'a b' 4\n"), script)

        self.write(".sbgen.yaml", "templates: [ours]\n")
        self.write("ours/parts/prepare.sh.j2", "module purge\n")
        self.assertIn("module purge\n./a\n", self.new("--template", "serial", "--", "./a").stdout)
        self.assertNotIn("purge", self.new("--isolated", "--template", "serial").stdout)

    def test_faults_name_their_line(self):
        for text, message in [("{#\nlayout: wide\n#}\n", "t.sh.j2:2: a layout is"),
                              ("{#\n\nlayuot: any\n#}\n", "t.sh.j2:3: "),
                              ("a\n\n{{ gpu }}\n", "t.sh.j2:3: 'gpu' is undefined"),
                              ("{% include '../t.sh.j2' %}", "t.sh.j2:1: there is no template"),
                              ("#!/bin/bash\n#SBATCH -n2\n", "writes the #!")]:
            done = self.new("--template", self.write("t.sh.j2", text))
            self.assertEqual((done.returncode, done.stdout), (2, ""))
            self.assertIn(message, done.stderr)


class Lanes(FolderTest):
    def test_lanes_are_clean_everywhere(self):
        for index, site in enumerate(SITES):
            with self.subTest(site=site):
                for options in (f"cryosparc --write {index}", f"relion --write {index}/cpu.sh",
                                f"relion --gpus=2 --write {index}/gpu.sh"):
                    done = new(f"{' '.join(site)} --template {options}")
                    self.assertEqual(done.returncode, 0, done.stderr)
                lint = sbgen("lint", "--isolated", "--format", "json", *site, index)
                self.assertEqual([loud(file) for file in json.loads(lint.stdout)["files"]], [[]] * 4)

    def test_the_site_s_gpu_syntax_and_type_are_kept(self):
        self.assertEqual(new(f"--template cryosparc --site {CLUSTERS}/cryo").returncode, 0)
        self.assertIn("--gres=gpu:{{ num_gpu }}", (self.folder / "cluster_script.sh").read_text())
        new(f"--template cryosparc --site {CLUSTERS}/campus --gpus=a100:1 --vram 40G --force")
        self.assertIn("a100:{{ num_gpu }}", (self.folder / "cluster_script.sh").read_text())

    def test_a_site_that_forbids_options(self):
        self.write("site.yaml", """version: 1
nodes: [{names: "g[1-2]", cpus: 32, memory: 256G, gres: "gpu:a40:4"}]
partitions: [{name: all, nodes: ALL, default: true}]
policy:
  gpu_syntax: [{accepted: [gres], needs_type: yes}]
  forbidden: [{option: mem}, {option: nodes}]
""")
        self.assertEqual(new("--site site.yaml --template cryosparc").returncode, 0)
        lane = (self.folder / "cluster_script.sh").read_text()
        self.assertIn("--gres=gpu:a40:{{ num_gpu }}", lane)
        relion = new("--site site.yaml --template relion --gpus=2").stdout
        for text in lane, relion:
            self.assertIn("--mem-per-cpu=", text)
            self.assertNotRegex(text, "--mem=|--nodes=")

    def test_neither_file_is_written_when_one_exists(self):
        self.write("cluster_info.json", "mine")
        self.assertEqual(new("--template cryosparc").returncode, 2)
        self.assertEqual([path.read_text() for path in self.folder.iterdir()], ["mine"])


if __name__ == "__main__":
    unittest.main()
