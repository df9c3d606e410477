"""The tests of failing allocations and of threads call every public function that can fail."""
import re
import unittest

from harness import ROOT


def names(pattern, *globs):
    return {name for each in globs for path in ROOT.glob(each) for name in re.findall(pattern, path.read_text())}


class Coverage(unittest.TestCase):
    def test_every_function_is_tried(self):
        declared = names(r"SBGEN_API sbgen_status\s+(\w+)", "lib/include/sbgen/*.h")
        tried = names(r"\bsbgen_\w+", "tests/trust/scenarios.c", "tests/fuzz/steps.c", "tests/fuzz/trial.c")
        self.assertIn("sbgen_lint_file", declared)
        self.assertEqual(declared - tried, set())


if __name__ == "__main__":
    unittest.main()
