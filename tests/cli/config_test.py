"""The configuration files, what a project's may not say, and `sbgen config`."""
import json
import os
import unittest

import harness
from harness import CLUSTERS, sbgen

USER = "home/.config/sbgen/config.yaml"


class Configuration(harness.FolderTest):
    def run_config(self, *words, **env):
        return sbgen("config", "--format=json", *words, env={
            "HOME": f"{self.folder}/home", "SBGEN_SITE_CONFIG": f"{self.folder}/site.yaml", **env})

    def settings(self, *words, **env):
        """Each key's values, with the scratch folder left out of them and of their sources."""
        done = self.run_config(*words, **env)
        self.assertEqual(done.returncode, 0, done.stderr)
        found = {}
        for row in json.loads(done.stdout.replace(f"{self.folder}/", ""))["settings"]:
            found.setdefault(row["key"], []).append((row["value"], row["source"]))
        return found

    def test_the_project_is_over_the_user_over_the_site(self):
        self.write("site.yaml", "fail_on: note\nselect: [policy]\nignore: fit\nslurm_version: 23.11\n"
                   "defaults: {account: site, qos: normal}\n")
        self.write(USER, "fail_on: warning\ndefaults:\n  -A: user\n  mail_type: [END, FAIL]\n")
        self.write("project/.sbgen.yaml", "fail_on: Error\nselect: syntax, header\nignore: [steps]\n")
        self.write("project/a/b/job.sh", "")
        found = self.settings("project/a/b/job.sh")
        self.assertEqual(found["fail_on"], [("error", "project/.sbgen.yaml:1")])
        self.assertEqual(found["slurm_version"], [("23.11", "site.yaml:4")])
        self.assertEqual([value for value, _ in found["select"]], ["syntax", "header"])
        self.assertEqual([value for value, _ in found["ignore"]], ["fit", "steps"])
        self.assertEqual(found["defaults.account"], [("user", USER + ":3")])
        self.assertEqual(found["defaults.mail-type"], [("END,FAIL", USER + ":4")])
        self.assertEqual(found["defaults.qos"], [("normal", "site.yaml:5")])
        self.assertEqual(self.settings("--slurm-version=25.05")["slurm_version"],
                         [("25.05", "--slurm-version")])

    def test_only_the_nearest_project_file_counts(self):
        self.write(".sbgen.yaml", "fail_on: note\n")
        self.write("inner/.sbgen.yaml", "")
        self.assertEqual(self.settings("inner")["fail_on"], [("warning", "default")])

    def test_xdg_config_home_replaces_the_home_folder(self):
        self.write(USER, "fail_on: note\n")
        self.write("xdg/sbgen/config.yaml", "sbatch: ~/bin/sbatch\n")
        found = self.settings(XDG_CONFIG_HOME=f"{self.folder}/xdg")
        self.assertEqual((found["fail_on"][0][0], found["sbatch"][0][0]), ("warning", "home/bin/sbatch"))

    def test_isolated_reads_none(self):
        for name in ("site.yaml", USER, ".sbgen.yaml"):
            self.write(name, "not: [valid")
        self.assertEqual(json.loads(self.run_config("--isolated").stdout)["files"], [])

    def test_the_profile_is_relative_to_its_file_and_site_replaces_it(self):
        self.write("project/cluster/profile.yaml", "version: 1\ncluster: {slurm_version: 24.11}\n")
        self.write("project/.sbgen.yaml", "profile: cluster\n")
        found = self.settings("project")
        self.assertEqual(found["profile"], [("project/cluster/profile.yaml", "project/.sbgen.yaml:1")])
        self.assertEqual(found["slurm_version"], [("24.11", "project/cluster/profile.yaml")])
        self.write(USER, "slurm_version: 23.02\n")
        self.assertEqual(self.settings("project")["slurm_version"][0][0], "23.02")
        self.assertEqual(self.settings("--site", "project/cluster")["slurm_version"][0][0], "24.11")
        found = self.settings("project", "--site", CLUSTERS / "cryo")
        self.assertEqual((found["profile"][0][0], found["slurm_conf"][0][1]), (None, "--site"))

    def test_a_pattern_is_relative_to_a_folder_of_any_name(self):
        self.write("a[1]/.sbgen.yaml", "path_ignores:\n  old/: [syntax]\n")
        for folder, status in (("old", 0), ("new", 1)):
            path = self.write(f"a[1]/{folder}/job.sh", "#!/bin/bash\n#SBATCH --time=2h\n./run\n")
            self.assertEqual(sbgen("lint", path, env={}).returncode, status)

    def test_mistakes_have_line_and_key(self):
        for text, said in (
                ("\nfail-on: error", "2: unknown key 'fail-on'; did you mean 'fail_on'?"),
                ("fail_on: never", "1: fail_on: unknown value 'never'; expected note, warning or error"),
                ("defaults:\n  acount: x", "2: defaults.acount: unknown sbatch option 'acount'; did you"),
                ("defaults: [account]", "1: defaults: expected 'key: value' lines, not a list"),
                ("severities:\n  fit:", "2: severities.fit: unknown value ''"),
                ("slurm_version: new", "1: slurm_version: expected a release such as 24.05"),
                ("version: 2", "1: version: this sbgen does not know format version 2")):
            with self.subTest(text):
                self.write(".sbgen.yaml", text)
                done = self.run_config()
                self.assertEqual(done.returncode, 2)
                self.assertIn(".sbgen.yaml:" + said, done.stderr)

    def test_a_project_cannot_run_a_program_or_write_elsewhere(self):
        (self.folder / "project").mkdir()
        (self.folder / "project/link").symlink_to(self.folder)
        for text in ("sbatch: ./run-me", "submit_log: ~/.bashrc", "defaults: {wrap: id}",
                     "defaults: {-D: /}", "defaults: {export_file: x}",
                     "defaults: {export: BASH_ENV=x}", "defaults: {output: /tmp/%j}",
                     "defaults: {-o: ../%j}", "defaults: {error: link/.bashrc}",
                     "templates: ..", "templates: [link]", "messages: ../project-2/x.yaml"):
            with self.subTest(text):
                self.write("project/.sbgen.yaml", text)
                done = self.run_config("project")
                self.assertEqual(done.returncode, 2)
                self.assertIn("project's file", done.stderr)
                self.write(USER, text)
                self.assertEqual(self.run_config().returncode, 0)
                self.write(USER, "")

    def test_a_project_may_keep_logs_and_templates_of_its_own(self):
        self.write(".sbgen.yaml", "defaults: {output: logs/%x-%j.out}\ntemplates: ./mine\n")
        found = self.settings()
        self.assertEqual((found["defaults.output"][0][0], found["templates"][0][0]),
                         ("logs/%x-%j.out", "mine"))

    @unittest.skipUnless(os.geteuid() == 0, "only root can make another user's file")
    def test_a_strangers_file_in_a_public_folder_is_passed_over(self):
        os.chown(self.write("public/.sbgen.yaml", "fail_on: note\n"), 12345, 12345)
        self.assertEqual(self.settings("public")["fail_on"][0][0], "note")
        os.chmod("public", 0o1777)
        self.assertEqual(self.settings("public")["fail_on"][0][0], "warning")


if __name__ == "__main__":
    unittest.main()
