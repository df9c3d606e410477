"""Real sbatch reads a header the same with and without sbgen's comments."""
import re
import subprocess

from harness import CLUSTERS, FolderTest, lint, loud, main_in_lab

HEADER = "#!/bin/bash\n{above}#SBATCH --mem=64{beside}\n#SBATCH --job-name=last\ntrue\n"


class Suppression(FolderTest):
    def options_read(self, script):
        done = subprocess.run(["sbatch", "-v", "--test-only", self.write("job.sh", script)],
                              capture_output=True, text=True, check=True)
        return re.findall(r"^sbatch: (\S+) +: (.*)$", done.stderr, re.M)

    def test_every_form_is_ignored_by_sbatch_and_heeded_by_sbgen(self):
        plain = HEADER.format(above="", beside="")
        rule, = loud(lint(plain))
        expected = self.options_read(plain)
        self.assertIn(("job-name", "last"), expected)
        for above, beside in ((f"# sbgen: ignore={rule}\n", ""), (f"#sbgen: ignore-file={rule}\n", ""),
                              ("", f"  # sbgen: ignore={rule}, syntax it's meant")):
            script = HEADER.format(above=above, beside=beside)
            self.assertEqual(self.options_read(script), expected)
            self.assertEqual(loud(lint(script)), [])


main_in_lab(CLUSTERS / "campus")
