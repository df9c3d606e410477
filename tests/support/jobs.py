"""Running generated scripts in the Slurm lab, with stand-ins for the programs that they start."""
import json
import os
import subprocess
import time
from unittest import mock

from harness import CLUSTERS, ROOT, FolderTest, sbgen

PROGRAMS = ROOT / "tests/lab/programs"
PATIENCE_S = 240


def slurm(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


class JobTest(FolderTest):
    cluster = "campus"

    def setUp(self):
        super().setUp()
        (self.folder / "bin").mkdir()
        for name in "probe torchrun accelerate deepspeed apptainer cryosparcw".split():
            (self.folder / "bin" / name).symlink_to(PROGRAMS / "stand_in.py")
        (self.folder / "train.py").symlink_to(PROGRAMS / "stand_in.py")
        self.enterContext(mock.patch.dict(os.environ, REPORT=str(self.folder / "report"),
                                          PATH=f"{self.folder}/bin:{os.environ['PATH']}"))

    def new(self, options, *command):
        release = slurm("sinfo", "-V").split()[1]
        done = sbgen("new", "--isolated", "--site", CLUSTERS / self.cluster, "--slurm-version", release,
                     *options.split(), "--", *command)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def submit(self, script):
        return slurm("sbatch", "--parsable", self.write("job.sh", script))

    def log(self):
        return "".join(path.read_text() for path in sorted(self.folder.rglob("*.out")))

    def wait_until(self, ready):
        deadline = time.monotonic() + PATIENCE_S
        while not ready():
            if time.monotonic() > deadline:  # a running job may remove folders while log() walks them
                self.fail(self.log())
            time.sleep(0.1)

    def finish(self, job, state="COMPLETED"):
        """Waits for the job, and takes what the stand-ins reported."""
        self.wait_until(lambda: not slurm("squeue", "-hj", job))
        self.assertEqual(set(slurm("squeue", "-hj", job, "-tall", "-o%T").split()), {state},
                         self.log())
        report = self.folder / "report"
        lines = report.read_text().splitlines() if report.exists() else []
        report.unlink(missing_ok=True)
        return [json.loads(line) for line in lines]

    def run_new(self, options, *command):
        return self.finish(self.submit(self.new(options, *command)))


def gpu_count(process):
    return len([name for name in process.get("CUDA_VISIBLE_DEVICES", "").split(",") if name])
