"""The templates that act before the time limit, with the signal that real Slurm sends."""
import time

import harness
from jobs import JobTest, slurm

SAVES = """#!/bin/bash
if [[ -e state ]]; then exec probe resumed; fi
trap 'touch state; exit 0' USR1
touch started
while :; do sleep 0.1; done
"""


class Signals(JobTest):
    def start(self, options, program, *words):
        self.program("program", program)
        job = self.submit(self.new(f"--time=10 {options}", "./program", *words))
        self.wait_until((self.folder / "started").exists)
        return job

    def test_checkpoint_saves_and_resumes(self):
        job = self.start("--template checkpoint", SAVES)
        # With two minutes left, Slurm sends the warning at its next look at the time limits.
        slurm("scontrol", "update", f"JobId={job}", "TimeLimit=2")
        self.wait_until(lambda: slurm("squeue", "-hj", job, "-tPD"))
        # Slurm holds a requeued job for two minutes. That can be cut short, but a node refuses a
        # launch from the second in which it revoked the job's last credential.
        time.sleep(3)
        slurm("scontrol", "update", f"JobId={job}", "TimeLimit=10", "StartTime=now")
        [resumed] = self.finish(job)
        self.assertEqual((resumed["arguments"], resumed["SLURM_RESTART_COUNT"]), (["resumed"], "1"))

    def test_a_program_that_cannot_save_is_not_requeued(self):
        job = self.start("--template checkpoint", "#!/bin/bash\ntouch started; exec sleep 600\n")
        slurm("scancel", "--batch", "--signal=USR1", job)
        self.finish(job, "FAILED")
        self.assertIn("has not saved", self.log())

    def stage(self, last_line):
        self.write("sets/data/in", "input")
        (self.folder / "disk").mkdir()
        return self.start(f"--template scratch --set input=sets/data --set scratch={self.folder}/disk",
                          "#!/bin/bash\nprobe; mkdir results; cp data/in results/out\n"
                          f'touch data/index "$1/started"; {last_line}\n', self.folder)

    def check_copied_back(self):
        self.assertEqual((self.folder / "results/out").read_text(), "input")
        self.assertTrue((self.folder / "sets/data/index").exists())
        self.assertEqual(list((self.folder / "disk").iterdir()), [])

    def test_scratch(self):
        [process] = self.finish(self.stage("exit 0"))
        self.assertTrue(process["folder"].startswith(f"{self.folder}/disk/job-"))
        self.check_copied_back()

    def test_scratch_copies_back_when_time_runs_out(self):
        job = self.stage("exec sleep 600")
        slurm("scancel", "--batch", "--signal=USR1", job)
        self.finish(job, "FAILED")
        self.check_copied_back()


if __name__ == "__main__":
    harness.main_in_lab(harness.CLUSTERS / "campus")
