"""What `sbgen new` prints, and what --fix makes of the incident, on real Slurm."""
import random
import re

import harness
from harness import CLUSTERS, ROOT, text_of
from jobs import call, options_read

SITE = ["--site", CLUSTERS / "campus"]
PROBE = ["sh", "-c", 'echo "$SLURM_JOB_NUM_NODES $SLURM_CPUS_PER_TASK $CUDA_VISIBLE_DEVICES"']
PIECES = ["a", "Z9", " ", "  ", "\t", '"', "'", "\\", "#", "=", ":", ";", "-", "--mem", "é", "&", "hetjob", "#SBATCH "]


class NewOnCampus(harness.FolderTest):
    def new(self, *words):
        done = harness.sbgen("new", "--isolated", *words)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def run_probe(self, script, *options):
        """Runs the job, and gives (nodes, CPUs, GPUs) as each of its processes saw them."""
        done = call("sbatch", "--wait", "--output=log", *options, script=script)
        log = text_of("log")
        self.assertEqual(done.returncode, 0, script + done.stderr + log)
        return [(int(nodes), int(cpus), len(gpus.split(",")))
                for nodes, cpus, gpus in re.findall(r"^(\d+) (\d+) (\S+)$", log, re.M)]

    def test_two_gpus_with_a_partition_added(self):
        for words in (["--gpus=2", "--vram=25G"], ["--gpus=2"]):
            script = self.new(*words, "--", "srun", *PROBE)
            self.assertEqual(self.run_probe(script, "--partition=shared-gpu"), [(1, 2, 2)])

    def test_two_gpus_with_the_cluster_known(self):
        self.assertEqual(self.run_probe(self.new(*SITE, "--gpus=2", "--vram=25G", "--", *PROBE)), [(1, 32, 2)])

    def test_ranks_each_get_their_gpu(self):
        seen = self.run_probe(self.new(*SITE, "--gpus=4", "--ntasks=4", "--vram=60G", "--", *PROBE))
        self.assertEqual(seen, [(1, 16, 1)] * 4)

    def test_the_incident_once_fixed(self):
        body = "srun sh -c '" + PROBE[2] + "'"
        job = self.write("job.sh", (ROOT / "examples/incident.sh").read_text().replace("srun python train.py", body))
        harness.sbgen("lint", "--isolated", "--fix", "--unsafe-fixes", job)
        self.assertEqual(self.run_probe(job.read_text(), "--partition=shared-gpu"), [(1, 2, 2)])

    def test_sbatch_reads_the_values_that_it_would_from_its_command_line(self):
        chance = random.Random(5)
        for _ in range(60):
            asked = {name: "x" + "".join(chance.choices(PIECES, k=chance.randrange(7)))
                     for name in chance.sample(["job-name", "comment"], chance.randint(1, 2))}
            asked |= chance.sample([{}, {"time": "1:30:00"}, {"time": "0-2"}, {"mem": "5000"}, {"mem-per-cpu": "2G"},
                                    {"cpus-per-task": 3}, {"ntasks": 5}, {"gres": "gpu:a100:2"}], 1)[0]
            words = [f"--{name}={value}" for name, value in asked.items()]
            with self.subTest(words):
                written = options_read(self.new(*SITE, *words, "--", "true"))
                direct = options_read("#!/bin/sh\n", "--partition=shared-gpu", *words)
                self.assertEqual({name: written[name] for name in asked}, {name: direct[name] for name in asked})


if __name__ == "__main__":
    harness.main_in_lab(CLUSTERS / "campus")
