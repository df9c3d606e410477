"""Trying an input on both sides of a limit."""
import os
import re

from harness import FolderTest
from usage import capped, stated

# Patterns for an outcome, which is "status N" and then what was printed.
FINE, FOUND, ANSWERED = r"\Astatus 0", r"\Astatus 1", r"\Astatus [01]"


def refused(text):
    return rf"\Astatus 2.*{text}"


def lacks(text):
    return rf"{ANSWERED}(?!.*{text})"


def padded(start, size, filler="#"):
    return start + filler * (size - len(start) - 1) + "\n"


class LimitTest(FolderTest):
    options = {}  # for `capped`

    def expect(self, pattern, files, *commands):
        """Standard input is the file `in`, where there is one."""
        for name, text in files.items():
            self.write(name, text).chmod(0o755)
        for command in commands:
            run = capped(*command.split(), stdin="in" if "in" in files else os.devnull, **self.options)
            if not re.search(pattern, f"status {run.status}\n{run.said}", re.S):
                self.fail(f"{command}: expected {pattern}, but: status {run.status}\n{run.said[:600]}")
        for name in files:
            os.remove(name)

    def edge(self, limit, files, commands, within, past, margin=0):
        """`files(size)` gives the outcome `within` at the limit, and `past` at the next size. The
        limit is a number, or the words of docs/limits.md that state it. Where it is on something
        that the size only approaches, the two sizes lie `margin` to either side."""
        most = stated(limit) if isinstance(limit, str) else limit
        commands = [commands] if isinstance(commands, str) else commands
        for size, pattern in (int(most * (1 - margin)), within), (int(most * (1 + margin)) + 1, past):
            with self.subTest(limit, size=size):
                self.expect(pattern, files(size), *commands)
