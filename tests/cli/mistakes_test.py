"""A mistyped command or option is answered with what was meant."""
import shlex
import unittest

import harness

MISTAKES = {
    "lnt job.sh": "`sbgen lint`",
    "check job.sh": "`sbgen lint`",
    "fix job.sh": "`sbgen lint --fix`",
    "job.sh": "`sbgen lint job.sh`",
    "cluster shw": "`sbgen cluster show`",
    "cluster refesh": "`sbgen cluster refresh`",
    "cluster": "show, import, refresh or check",
    "--isolated lint": "after the command",
    "frobnicate": "sbgen --help",
    "lint --fixx job.sh": "did you mean --fix?",
    "lint -fix job.sh": "did you mean --fix?",
    "lint --cluster=a job.sh": "did you mean --site?",
    "lint -p gpu job.sh": "go after --",
    "show --format sarif job.sh": "text|json",
    "new --isolated --templat mpi": "did you mean --template?",
    "new --isolated --modules=gcc": "did you mean --module?",
    "new --isolated --partiton a": "did you mean --partition?",
}


class Mistakes(harness.FolderTest):
    def test_each_is_explained(self):
        self.write("job.sh", "#!/bin/bash\n")
        for words, says in MISTAKES.items():
            with self.subTest(words):
                done = harness.sbgen(*shlex.split(words))
                self.assertEqual((done.returncode, done.stdout), (2, ""))
                self.assertIn(says, done.stderr)

    def test_words_after_two_dashes_are_not_lost(self):
        for words, says in (("explain -- sintax", "did you mean `syntax`"),
                            ("cluster show --isolated -- -absent", "-absent"),
                            ("why --isolated -- '-bash: conda: command not found'", "conda")):
            with self.subTest(words):
                done = harness.sbgen(*shlex.split(words))
                self.assertIn(says, done.stdout + done.stderr)


if __name__ == "__main__":
    unittest.main()
