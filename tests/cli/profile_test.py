"""Profiles: their mistakes, laying them over a slurm.conf, and the files of format version 1."""
import json
import unittest

import harness
from clusters import model
from harness import CLUSTERS, FIXTURES, sbgen

NODES = "nodes:\n  - names: n[1-2]\n    cpus: 8\n    memory: 64G\n"
PARTITIONS = "partitions:\n  - name: main\n    nodes: n[1-2]\n"
POLICY = "policy:\n  forbidden:\n    - option: exclusive\n"
JOB = "#!/bin/bash\n#SBATCH --exclusive --partition=nowhere\n./run\n"


class Mistakes(harness.FolderTest):
    def test_each_has_its_line_and_key(self):
        for text, said in (
                ("polcy:", "2: unknown key 'polcy'; did you mean 'policy'?"),
                ("policy:\n  required: [account]", "3: policy.required: expected a list of entries"),
                ("policy:\n  per_gpu: {cpus: 4}", "3: policy.per_gpu: expected a list of entries"),
                ("cluster:\n  tracks_memory: flase", "3: cluster.tracks_memory: expected yes or no"),
                ("cluster: {select: tres}", "2: cluster.select: expected default, linear, cons_res or"),
                (NODES, "2: nodes: a profile has both nodes and partitions, or neither"),
                (NODES.replace("64G", "64 GB") + PARTITIONS, "5: nodes.memory: expected a size"),
                (NODES.replace("    memory: 64G\n", "") + PARTITIONS, "3: nodes: the key 'memory' is"),
                (NODES + "    sockets: 3\n" + PARTITIONS, "4: nodes.cpus: sockets x cores_per_socket"),
                (NODES + "    gres: gpu:a:b:1\n" + PARTITIONS, "6: nodes.gres: expected NAME[:TYPE]"),
                (NODES + NODES[7:] + PARTITIONS, "6: nodes.names: line 3 already describes n[1-2]"),
                (NODES + PARTITIONS.replace("2", "3"), "8: partitions.nodes: no entry of 'nodes' describes n3"),
                (NODES + PARTITIONS + "    max_time: 2h", "9: partitions.max_time: expected a time"),
                (NODES + PARTITIONS + PARTITIONS[12:], "9: partitions.name: 'main' is described twice"),
                (NODES + PARTITIONS + POLICY + "      partitions: [mian]",
                 "12: policy.forbidden.partitions: unknown partition 'mian'; did you mean 'main'?"),
                ("policy:\n  required:\n    - option: acount",
                 "4: policy.required.option: unknown sbatch option 'acount'; did you mean 'account'?"),
                ("policy:\n  patterns:\n    - option: account\n      pattern: a(b",
                 "5: policy.patterns.pattern: not a valid pattern: missing closing parenthesis"),
                (POLICY + "      pattern: x\n      severity: fatal", "6: policy.forbidden.severity: unknown"),
                ("policy: {forbidden: [{option: hold, pattern: x}]}", "2: policy.forbidden.pattern: --hold"),
                ("policy: {gpu_syntax: [{accepted: mem}]}", "2: policy.gpu_syntax.accepted: --mem does not"),
                ("policy: {per_gpu: [{cpus: 9, max_cpus: 8}]}", "2: policy.per_gpu.cpus: this is more than"),
                ("policy: {vram: {types: {a100: 40}}}", "2: policy.vram.types.a100: expected a card's memory")):
            with self.subTest(said):
                self.write("p.yaml", "version: 1\n" + text)
                done = sbgen("lint", "--isolated", "--site", "p.yaml", "-", stdin=JOB)
                self.assertEqual(done.returncode, 2)
                self.assertIn("p.yaml:" + said, done.stderr)

    def test_the_version_is_checked_first(self):
        for text, said in (("version: 2\nnew_key: 1\n", "does not know format version 2"),
                           (POLICY, "the key 'version' is missing")):
            self.assertIn(said, sbgen("cluster", "show", self.write("p.yaml", text)).stderr)

    def test_profiles_cannot_extend_each_other(self):
        done = sbgen("cluster", "show", self.write("p.yaml", "version: 1\nextends: p.yaml\n"))
        self.assertIn("in a circle", done.stderr)


class Layers(harness.FolderTest):
    def lint(self, profile, *words):
        done = sbgen("lint", "--format=json", "--site", self.write("profile", profile), "-", *words,
                     stdin=JOB, env={"SLURM_CONF": str(CLUSTERS / "campus/slurm.conf")})
        return len(harness.loud(json.loads(done.stdout)["files"][0])), done.stderr

    def test_a_policy_lies_over_the_live_cluster(self):
        self.assertEqual(self.lint("version: 1\n" + POLICY), (2, ""))
        self.assertEqual(self.lint("version: 1\n" + POLICY, "--isolated"), (1, ""))

    def test_a_partition_that_slurm_conf_has_lost_stops_nothing(self):
        findings, notice = self.lint("version: 1\n" + POLICY + "      partitions: gone\n")
        self.assertEqual(findings, 1)
        self.assertIn("unknown partition 'gone'", notice)

    def test_settings_and_qos_lie_over_what_is_extended(self):
        found = model(self.write("p.yaml", f"version: 1\nextends: {CLUSTERS}/campus\n"
                                 "cluster: {default_memory_per_cpu: 1G}\nqos: [{name: long}]\n"))
        self.assertEqual(found["partitions"][0]["default_memory_per_cpu_mib"], 1024)
        self.assertEqual((found["cluster"]["name"], found["qos"][0]["name"]), ("campus", "long"))


class Version1(unittest.TestCase):
    FOLDER = FIXTURES / "version-1"

    def test_the_profile_means_what_it_did(self):
        self.maxDiff = None
        self.assertEqual(sbgen("cluster", "show", "--isolated", self.FOLDER).stdout,
                         (self.FOLDER / "shown.txt").read_text())

    def test_the_configuration_and_policy_still_apply(self):
        done = sbgen("lint", "--format=json", "-", env={"SBGEN_SITE_CONFIG": f"{self.FOLDER}/config.yaml"},
                     stdin="#!/bin/bash\n#SBATCH --mem=0 -A x --uenv=1\n#SBATCH --gpus-per-node=a100:1 -c 17\n")
        findings = json.loads(done.stdout)["files"][0]["findings"]
        self.assertCountEqual([(each["rule"], each["severity"]) for each in findings], [
            ("required-option", "warning"), ("forbidden-option", "warning"),
            ("value-not-accepted", "error"), ("value-not-accepted", "error"),
            ("gpu-option-not-accepted", "error"), ("over-gpu-share", "error")])


if __name__ == "__main__":
    unittest.main()
