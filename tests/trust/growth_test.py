"""Ten times the input takes about ten times the memory, and stays under the cap on CPU time, in
whatever way it grows. The benchmark compares the times."""
import unittest

from harness import SANITIZED, FolderTest
from shapes import HEADERS, run_grown, shapes

SIZES = (100,) if SANITIZED else (1000, 10000)
MEMORY_RATIO = 11
# What some of the inputs are meant to draw. Any other refusal would leave nothing to measure.
REFUSALS = "limit of|did not settle|no NodeName line defines|more than one NodeName line"


class Growth(FolderTest):
    def test_growth_is_linear(self):
        for name, files, commands in shapes():
            for command, *runs in zip(commands, *(run_grown(files, commands, size) for size in SIZES)):
                with self.subTest(name, command=command):
                    for run in runs:
                        self.assertIn(run.status, (0, 1, 2), run)
                        if run.status == 2:
                            self.assertRegex(run.said, REFUSALS)
                    for small, large in zip(runs, runs[1:]):
                        self.assertLessEqual(large.memory_mib, MEMORY_RATIO * small.memory_mib)

    def test_many_findings_on_one_long_pbs_option(self):
        """Each chunk draws one, and they all point at the whole option."""
        files = {"job.sh": "#!/bin/bash\n" + HEADERS["chunks of PBS"]}
        run, = run_grown(files, ["lint --statistics job.sh"], SIZES[0] * 100)
        self.assertEqual(run.status, 1, run)


if __name__ == "__main__":
    unittest.main()
