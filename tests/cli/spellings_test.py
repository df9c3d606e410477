"""Awkward spellings of directives, against what eight releases of sbatch answered on campus."""
import json
import unittest
from collections import defaultdict

import harness

# Scripts on which the rules of reading are known to differ from some release.
KNOWN_DIFFERENCES = {
    # Taken by Slurm, to no purpose, and called rejected.
    "--constraint=([V6])", "--hint=multithread;compute_bound", "--extra-node-info=1-2-3",
    "--tres-per-task=mem:1G", "--tres-per-task=cpu", "--tres-per-task=cpu=0", "#PBS --job_name=x",
    # Refused over a file, a database or a setting that sbgen does not look at.
    "--cpu-freq=powersave", "--cpu-freq=conservative", "--cpu-freq=medium-high",
    "--cpu-freq=low-high", "--export-=x", "-M a@b.c", "--resv-ports=1", "--resv-ports",
}


class SpellingsTest(harness.FolderTest):
    def test_verdicts_agree_with_sbatch(self):
        by_release = defaultdict(list)
        for line in (harness.ROOT / "tests/verdicts/spellings.jsonl").read_text().splitlines():
            case = json.loads(line)
            path = self.folder / case["id"]
            path.write_bytes(case["script"].encode())
            spelling = case["script"].split("\n")[-3].removeprefix("#SBATCH ")
            for releases, answer in case["slurm"].items():
                for release in releases.split():
                    by_release[release].append((path, spelling, answer))

        differences = set()
        for release, rows in by_release.items():
            done = harness.sbgen("lint", "--isolated", "--format", "json", "--slurm-version", release,
                                 "--site", harness.CLUSTERS / "campus", *(row[0] for row in rows))
            for (_, spelling, answer), report in zip(rows, json.loads(done.stdout)["files"], strict=True):
                refused_in_reading = any(f["rule"] in self.syntax_rules and f["severity"] == "error"
                                         for f in report["findings"])
                if answer["test_only"] and refused_in_reading:
                    differences.add(spelling)
                if not answer["accepted"] and report["verdict"] != "rejected":
                    differences.add(spelling)
        self.assertEqual(differences, KNOWN_DIFFERENCES)

    def setUp(self):
        super().setUp()
        rules = json.loads(harness.sbgen("explain", "--format", "json").stdout)["rules"]
        self.syntax_rules = {rule["name"] for rule in rules if rule["subject"] == "syntax"}


if __name__ == "__main__":
    unittest.main()
