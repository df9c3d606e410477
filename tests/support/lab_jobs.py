"""What becomes of scripts on an idle, real Slurm, one at a time. Running this file is the lab's side."""
import functools
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import SLURMLAB, wait_for
from jobs import call

PENDING_PATIENCE_S = 2.5  # both schedulers have tried by then
STEP_PATIENCE_S = 15


def in_lab(cluster, prefix, *command, stdin=""):
    lab = [sys.executable, SLURMLAB, "--run-jobs", "--prefix", prefix]
    return subprocess.run([*lab, cluster, "--", *command], input=stdin, stdout=subprocess.PIPE,
                          text=True, check=True).stdout


@functools.cache
def release(cluster, prefix):
    """YY.MM of the installation under `prefix`; "" is Debian's."""
    return re.search(r"\d\d\.\d\d", in_lab(cluster, prefix, "sbatch", "-V"))[0]


def outcomes(cluster, scripts, prefix, slowness=1):
    """Starts a lab, and maps each script to its {"verdict", "message"}. A job that neither starts
    nor ends is waited for `slowness` times as long as usual."""
    if not scripts:
        return {}
    answers = in_lab(cluster, prefix, sys.executable, "-B", __file__, str(slowness), stdin=json.dumps(scripts))
    return dict(zip(scripts, json.loads(answers)))


def complaints(text):
    return " | ".join(re.findall(r"(?:error|fatal): (.*)", text)[:2])


def fields_of(job):
    return dict(re.findall(r"(?<!\S)([\w/]+)=(\S*)", call("scontrol", "-o", "show", "job", job).stdout))


def outcome(script, slowness):
    pending_s, step_s = slowness * PENDING_PATIENCE_S, slowness * STEP_PATIENCE_S
    Path("job.sh").write_text(script)
    done = call("sbatch", "--parsable", "-o", "%j.log", "-e", "%j.log", "job.sh")
    if done.returncode:
        return {"verdict": "rejected", "message": complaints(done.stderr)}
    job = done.stdout.strip()
    log = Path(f"{job}.log")
    wait_for(log.exists, pending_s)
    wait_for(lambda: log.exists() or fields_of(job)["Reason"] != "None", pending_s, 0.5)
    wait_for(lambda: fields_of(job)["JobState"] not in ("RUNNING", "COMPLETING"), step_s, 0.3)
    fields = fields_of(job)
    verdict = {"PENDING": "never-starts", "COMPLETED": "ok"}.get(fields["JobState"], "fails")
    if verdict != "ok":
        call("scancel", job)
        wait_for(lambda: not call("squeue", "-h").stdout, pause=0.2)
    return {"verdict": verdict,
            "message": complaints(log.read_text()) if log.exists() else fields["Reason"]}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        json.dump([outcome(script, int(sys.argv[1])) for script in json.load(sys.stdin)], sys.stdout)
