"""Real sbatch reads a header the same with and without sbgen's comments."""
from harness import CLUSTERS, FolderTest, lint, loud, main_in_lab
from jobs import options_read

HEADER = "#!/bin/bash\n{above}#SBATCH --mem=64{beside}\n#SBATCH --job-name=last\ntrue\n"


class Suppression(FolderTest):
    def test_every_form_is_ignored_by_sbatch_and_heeded_by_sbgen(self):
        plain = HEADER.format(above="", beside="")
        rule, = loud(lint(plain))
        expected = options_read(plain)
        self.assertEqual(expected["job-name"], "last")
        for above, beside in ((f"# sbgen: ignore={rule}\n", ""), (f"#sbgen: ignore-file={rule}\n", ""),
                              ("", f"  # sbgen: ignore={rule}, syntax it's meant")):
            script = HEADER.format(above=above, beside=beside)
            self.assertEqual(options_read(script), expected)
            self.assertEqual(loud(lint(script)), [])


if __name__ == "__main__":
    main_in_lab(CLUSTERS / "campus")
