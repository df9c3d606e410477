"""What `sbgen lint` prints, in each format."""
import json
import unittest

from harness import FolderTest, lint, sbgen, shown_on_terminal

CLEAN = "#!/bin/bash\n#SBATCH --time=10\n./simulate\n"
FAULTY = "#!/bin/bash\n#SBATCH -J \u00e9t\u00e9 --time=2h\n./simulate\n"


def on_terminal(*words, **environment):
    return shown_on_terminal(lambda terminal: sbgen(*words, stdout=terminal, env=environment))[1]


def apply_edits(text, edits):
    """Edits are (start line, start column, end line, end column, text), in characters from 1."""
    starts = [0]
    for line in text.splitlines(keepends=True):
        starts.append(starts[-1] + len(line))
    for line, column, end_line, end_column, new in sorted(edits, reverse=True):
        text = text[:starts[line - 1] + column - 1] + new + text[starts[end_line - 1] + end_column - 1:]
    return text


class Formats(FolderTest):
    def run_lint(self, script, form, name="job.sh"):
        self.write(name, script)
        return sbgen("lint", "--isolated", "--format", form, name)

    def test_a_clean_script_prints_nothing(self):
        for form in "text", "gcc", "github":
            done = self.run_lint(CLEAN, form)
            self.assertEqual((done.returncode, done.stdout, done.stderr), (0, "", ""))

    def test_text_underlines_the_fault_and_shows_the_fix(self):
        done = self.run_lint(FAULTY, "text")
        lines = done.stdout.splitlines()
        self.assertEqual(done.returncode, 1)
        self.assertEqual(lines[2], "  2 | #SBATCH -J \u00e9t\u00e9 --time=2h")
        self.assertEqual(lines[3].rindex("^"), len(lines[2]) - 1)
        self.assertRegex(done.stdout, r"\n  2 - .*2h\n +\+ #SBATCH -J \u00e9t\u00e9 --time=0?2:00:00\n")
        self.assertEqual(lines[-3:], ["job.sh: Slurm will reject the job", "", "1 error; --fix repairs 1"])

    def test_a_long_line_is_cut_around_the_fault(self):
        done = self.run_lint(f"#!/bin/bash\n#SBATCH -J {'x' * 900} --time=2h\ntrue\n", "text")
        self.assertRegex(done.stdout, r"\| \.\.\.x+ --time=2h\n")
        self.assertLess(max(map(len, done.stdout.splitlines()[2:])), 300)

    def test_colour_only_on_a_terminal_without_no_color(self):
        self.write("job.sh", FAULTY)
        self.assertNotIn("\x1b", self.run_lint(FAULTY, "text").stdout)
        self.assertIn("\x1b[", on_terminal("lint", "--isolated", "job.sh"))
        self.assertNotIn("\x1b[", on_terminal("lint", "--isolated", "job.sh", NO_COLOR="1"))

    def test_gcc_and_github_give_one_line(self):
        self.assertRegex(self.run_lint(FAULTY, "gcc").stdout, r"\Ajob.sh:2:\d+: error: .* \[[a-z-]+\]\n\Z")
        self.assertRegex(self.run_lint(FAULTY, "github", "a,b:c\n::x.sh").stdout,
                         r"\A::error file=a%2Cb%3Ac%0A%3A%3Ax.sh,line=2,endLine=2,col=\d+,.*::.*\n\Z")

    def test_json_columns_count_characters_and_its_edits_are_the_fix(self):
        finding, = lint(FAULTY)["findings"]
        self.assertEqual(finding["end_column"], len(FAULTY.splitlines()[1]) + 1)
        edits = [(e["line"], e["column"], e["end_line"], e["end_column"], e["replacement"])
                 for e in finding["fix"]["edits"]]
        self.assertEqual(apply_edits(FAULTY, edits), sbgen("lint", "--isolated", "--fix", "-", stdin=FAULTY).stdout)

    def test_sarif_names_its_rules_and_carries_the_fix(self):
        log = json.loads(self.run_lint(FAULTY, "sarif", "my job.sh").stdout)
        run, = log["runs"]
        result, = run["results"]
        self.assertEqual((log["version"], result["level"]), ("2.1.0", "error"))
        self.assertEqual([rule["id"] for rule in run["tool"]["driver"]["rules"]], [result["ruleId"]])
        change, = result["fixes"][0]["artifactChanges"]
        self.assertEqual(change["artifactLocation"]["uri"], "my%20job.sh")
        edits = [(*(r["deletedRegion"][key] for key in ("startLine", "startColumn", "endLine", "endColumn")),
                  r["insertedContent"]["text"]) for r in change["replacements"]]
        self.assertEqual(lint(apply_edits(FAULTY, edits))["findings"], [])

    def test_sarif_doubles_the_braces_of_a_message(self):
        log = json.loads(self.run_lint("#!/bin/bash\n#SBATCH --time={0}\ntrue\n", "sarif").stdout)
        self.assertIn("{{0}}", log["runs"][0]["results"][0]["message"]["text"])

    def test_sarif_joins_files_with_and_without_findings(self):
        names = [self.write(f"{i}.sh", text) for i, text in enumerate([CLEAN, FAULTY, CLEAN, FAULTY, CLEAN])]
        log = json.loads(sbgen("lint", "--isolated", "--format=sarif", *names).stdout)
        self.assertEqual(len(log["runs"][0]["results"]), 2)

    def test_bad_usage_is_status_2(self):
        for words in (["lint", "--nonsense"], ["lint", "--format", "xml"], ["lint", "--site"], ["frobnicate"],
                      ["lint", "--slurm-version", "new", "-"], ["lint", "--fail-on", "all"], ["lint", "--fix"],
                      ["explain", "no-such-rule"], ["explain", "--format=sarif"], ["cluster"]):
            done = sbgen(*words)
            self.assertEqual((done.returncode, done.stdout), (2, ""), words)
            self.assertTrue(done.stderr.startswith("sbgen: "), words)


if __name__ == "__main__":
    unittest.main()
