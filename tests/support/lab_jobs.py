"""What becomes of scripts on an idle, real Slurm, one at a time. Running this file is the lab's side."""
import functools
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PENDING_PATIENCE_S = 2.5  # both schedulers have tried by then
STEP_PATIENCE_S = 15


def in_lab(cluster, prefix, *command, stdin=""):
    lab = [sys.executable, Path(__file__).with_name("slurmlab"), "--run-jobs", "--prefix", prefix]
    return subprocess.run([*lab, cluster, "--", *command], input=stdin, stdout=subprocess.PIPE,
                          text=True, check=True).stdout


@functools.cache
def release(cluster, prefix):
    """YY.MM of the installation under `prefix`; "" is Debian's."""
    return re.search(r"\d\d\.\d\d", in_lab(cluster, prefix, "sbatch", "-V"))[0]


def outcomes(cluster, scripts, prefix):
    """Starts a lab, and gives {"verdict", "message"} for each script."""
    return json.loads(in_lab(cluster, prefix, sys.executable, __file__, stdin=json.dumps(scripts)))


def call(*command):
    return subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL, timeout=60)


def complaints(text):
    return " | ".join(re.findall(r"(?:error|fatal): (.*)", text)[:2])


def fields_of(job):
    return dict(re.findall(r"(?<!\S)([\w/]+)=(\S*)", call("scontrol", "-o", "show", "job", job).stdout))


def wait_until(ready, seconds, pause=0.03):
    deadline = time.monotonic() + seconds
    while not ready() and time.monotonic() < deadline:
        time.sleep(pause)


def outcome(script):
    Path("job.sh").write_text(script)
    done = call("sbatch", "--parsable", "-o", "%j.log", "-e", "%j.log", "job.sh")
    if done.returncode:
        return {"verdict": "rejected", "message": complaints(done.stderr)}
    job = done.stdout.strip()
    log = Path(f"{job}.log")
    wait_until(log.exists, PENDING_PATIENCE_S)
    wait_until(lambda: log.exists() or fields_of(job)["Reason"] != "None", PENDING_PATIENCE_S, 0.5)
    wait_until(lambda: fields_of(job)["JobState"] not in ("RUNNING", "COMPLETING"), STEP_PATIENCE_S, 0.3)
    fields = fields_of(job)
    verdict = {"PENDING": "never-starts", "COMPLETED": "ok"}.get(fields["JobState"], "fails")
    if verdict != "ok":
        call("scancel", job)
        wait_until(lambda: not call("squeue", "-h").stdout, STEP_PATIENCE_S, 0.2)
    return {"verdict": verdict,
            "message": complaints(log.read_text()) if log.exists() else fields["Reason"]}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        json.dump([outcome(script) for script in json.load(sys.stdin)], sys.stdout)
