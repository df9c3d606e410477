"""Real Slurm runs scripts whose steps sbgen judges: both must agree on what goes wrong."""
import harness
from harness import text_of, wait_for
from jobs import release, slurm

CAMPUS = harness.CLUSTERS / "campus"
GPU = "--partition=shared-gpu"

# A header, and an srun line that either starts or is refused.
STEPS = [
    ("-N1", "srun -n4 true"),
    ("-n2", "srun --overcommit -n4 true"),
    ("-n1 -c4", "srun -n4 true"),
    ("-n1 -c4", "srun -n4 -c1 true"),
    ("-N1 -n4", "srun -c4 true"),
    ("-N1 -n4", "srun -n1 -c4 true"),
    ("-N2 --ntasks-per-node=2", "srun -N1 -n4 true"),
    ("-N2 --ntasks-per-node=2", "srun --ntasks-per-node=4 true"),
    ("-N1", "srun --ntasks-per-node=4 true"),
    ("-N1 -n2", "srun -N2 true"),
    ("-N1 -n1", "srun -N2 true"),
    ("-N1", "srun -N2 true"),
    ("-N1 -n2", "srun -N2 -n1 true"),
    ("-n1 --mem=1G", "srun --mem=2G true"),
    ("-n1 --mem=1G", "srun --mem-per-cpu=1G true"),
    ("-n1 --mem=1G", "srun --mem=1G --mem-per-cpu=1G true"),
    (f"{GPU} -n1 --gres=gpu:1", "srun --gpus=2 true"),
    (f"{GPU} -N2 --gres=gpu:1", "srun --gpus=2 true"),
    (f"{GPU} -N1 -n2 --gres=gpu:1", "srun --gpus-per-task=1 true"),
    ("-n1", "srun --array=1 true"),
    ("-n1", "srun --time=2h true"),
    ("-n1", "srun \u2014ntasks=1 true"),
    ("-n1", "srun MODE=fast true"),
    ("-n1", "srun -n1"),
]

# A header, and the options of two background steps.
PAIRS = [
    ("-N1 -n2", "-n1"),
    ("-N1 -n2", "-n1 --exact"),
    ("-N1 -n2 -c2", "-n1"),
    ("-N1 -n2 --mem=2G", "-n1 --exact"),
    ("-N1 -n2 --mem=2G", "-n1 --exact --mem=1G"),
    ("-N2 -n2", "-N1 -n1"),
    (f"{GPU} -N1 -n2 --gres=gpu:2", "-n1 --exact"),
    (f"{GPU} -N1 -n2 --gres=gpu:2", "-n1 --exact --gres=gpu:1"),
]
# Succeeds when its twin starts while it is still running.
MEET = """touch $SLURM_JOB_ID.$1; for i in $(seq 40); do
  [ -e $SLURM_JOB_ID.a -a -e $SLURM_JOB_ID.b ] && exit; sleep 0.25
done; exit 1"""


class StepsTest(harness.FolderTest):
    def run_all(self, jobs):
        """For each header and body: the script, sbgen's report, and whether the body succeeded."""
        scripts = [f"#!/bin/bash\n#SBATCH --time=5 {header}\n{body}\necho $? > {number}.status\n"
                   for number, (header, body) in enumerate(jobs)]
        for script in scripts:
            slurm("sbatch", "--quiet", script=script)
        for number, script in enumerate(scripts):
            status = wait_for(lambda: text_of(f"{number}.status"))
            self.assertTrue(status, script)
            yield script, harness.lint(script, "--site", CAMPUS, "--slurm-version", release()), status == "0\n"

    def test_steps_fail_just_when_sbgen_says_so(self):
        for script, report, succeeded in self.run_all(STEPS):
            with self.subTest(script):
                self.assertEqual(report["verdict"], "ok" if succeeded else "fails")

    def test_steps_run_in_turn_just_when_sbgen_says_so(self):
        self.write("meet", MEET)
        jobs = [(header, f"srun {options} sh meet a & a=$!\nsrun {options} sh meet b & b=$!\n"
                         "wait $a && wait $b") for header, options in PAIRS]
        for script, report, met in self.run_all(jobs):
            with self.subTest(script):
                self.assertEqual("steps-run-in-turn" in harness.loud(report), not met)


if __name__ == "__main__":
    harness.main_in_lab(CAMPUS)
