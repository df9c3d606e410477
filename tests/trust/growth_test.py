"""Ten times the input takes about ten times the time and memory, in whatever way it grows."""
import os
import unittest

from harness import FolderTest
from shapes import editor_session, grown, shapes
from usage import SANITIZED, capped

SIZE = 100 if SANITIZED else 1000
# Caches make time a little worse than linear, and a loaded machine is noisy. Quadratic work shows
# as a hundred times.
TIME_RATIO, TIME_SLACK_S = 25, 0.05
MEMORY_RATIO = 11
TRIES = 3
# What some of the inputs are meant to draw. Any other refusal would leave nothing to measure.
REFUSALS = "limit of|did not settle|no NodeName line defines|more than one NodeName line"


class Growth(FolderTest):
    def measure(self, files, commands, size):
        os.chdir(self.folder)
        for path in self.folder.iterdir():
            path.unlink()
        for name, text in files.items():
            self.write(name, grown(text, size))
        self.write("session", editor_session(grown(files.get("job.sh", ""), size)))
        runs = [capped(*command.split(), stdin="session") for command in commands]
        for command, run in zip(commands, runs):
            if run.status not in (0, 1):
                self.assertEqual(run.status, 2, (command, run))
                self.assertRegex(run.said, REFUSALS, command)
        return runs

    def too_steep(self, files, commands):
        small = self.measure(files, commands, SIZE)
        if SANITIZED:
            return {}
        large = self.measure(files, commands, 10 * SIZE)
        return {command: (a.cpu_s, b.cpu_s, a.memory_mib, b.memory_mib)
                for command, a, b in zip(commands, small, large)
                if b.cpu_s > TIME_RATIO * a.cpu_s + TIME_SLACK_S or
                b.memory_mib > MEMORY_RATIO * a.memory_mib}

    def test_growth_is_linear(self):
        for name, files, commands in shapes():
            with self.subTest(name):
                steep = commands
                for _ in range(TRIES):
                    steep = steep and self.too_steep(files, list(steep))
                self.assertFalse(steep)


if __name__ == "__main__":
    unittest.main()
