"""What the Python tests share: running the CLI, scratch folders, and the real Slurm lab."""
import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CLUSTERS = ROOT / "tests/clusters"
SBGEN = Path(os.environ.get("SBGEN", ROOT / "build/sbgen")).resolve()
SKIPPED = 77


def sbgen(*words, stdin="", **options):
    """Runs the CLI, and returns the finished process with its output as text."""
    return subprocess.run([SBGEN, *map(str, words)], input=stdin, capture_output=True,
                          encoding="utf-8", errors="surrogateescape", timeout=120, **options)


def lint(script, *words):
    """The JSON report of one script."""
    done = sbgen("lint", "--isolated", "--format", "json", "-", *words, stdin=script)
    assert done.returncode in (0, 1), done.stderr
    return json.loads(done.stdout)["files"][0]


def loud(report):
    """The rules that gave an error or a warning."""
    return [finding["rule"] for finding in report["findings"] if finding["severity"] != "note"]


class FolderTest(unittest.TestCase):
    """Each test runs in an empty folder of its own, self.folder."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        self.folder = Path(folder.name)
        os.chdir(self.folder)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path


def require_lab():
    """Ends the test as skipped where Slurm cannot start. CI may not skip."""
    if os.geteuid() != 0 or not shutil.which("slurmctld") or \
            subprocess.run(["unshare", "--net", "true"], capture_output=True).returncode:
        print("the Slurm lab needs root, namespaces and Debian's slurmctld")
        sys.exit(1 if os.environ.get("CI") else SKIPPED)


def main_in_lab(cluster):
    """unittest.main() on a real, throw-away Slurm that runs jobs."""
    if "SLURMLAB_DIR" in os.environ:
        unittest.main()
    require_lab()
    lab = [sys.executable, ROOT / "tests/support/slurmlab", "--run-jobs", cluster]
    sys.exit(subprocess.run([*lab, "--", sys.executable, "-B", *sys.argv]).returncode)
