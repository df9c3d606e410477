"""The CPU time of each command through the CLI, C and Python, on a small and a large input.

    tests/benchmark/interfaces.py [COMMAND...]

The CLI starts and reads the cluster each time; C and Python keep a context. Python's target is twice C's time, plus 20
microseconds. tests/benchmark/run prints this table too. Alone, it needs neither root nor a folder of scripts.
"""
import contextlib
import copy
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections import namedtuple
from pathlib import Path

sys.dont_write_bytecode = True
sys.path[:0] = [str(Path(__file__).resolve().parents[1] / name) for name in ("support", "python")]
import inputs
from harness import ROOT, SBGEN
from history import runs, table

sys.path.insert(0, str(SBGEN.parent / "python"))
from package import CAMPUS, history, sbgen

ROUNDS = 5
ROUND_S = 0.05
FAKE_SBATCH = {"PATH": "./fake"}
# `function` is api_loop's name for the call. `call` takes a context and the text of `file`.
Case = namedtuple("Case", "name input function words call site file has_target", defaults=[CAMPUS["site"], "job.sh", True])


def script_cases(centre):
    faults = "#!/bin/bash\n#SBATCH -N1\n" + "".join(f"srun -N{nodes} ./a\n" for nodes in range(2, 1002))
    incident = ROOT / "examples/incident.sh"
    scripts = {"20 lines": {"file": "job.sh"}, "the incident": {"file": incident},
               "20,000 lines": {"file": inputs.script(10)}, "1,000 faulty lines": {"file": inputs.write("faults.sh", faults)},
               "10,000 nodes": {"file": inputs.write("plain.sh", "#!/bin/bash\n#SBATCH -c4 --mem=8G -t60\nsrun ./a\n"),
                                "site": centre}}
    for name, words in ("lint", ["lint"]), ("fix", ["lint", "--diff"]), ("show", ["show"]):
        for size, where in scripts.items():
            yield Case(name, size, name, [*words, where["file"]], getattr(sbgen.Context, name), **where)
    yield Case("lint", "the incident, without a context", "open_and_lint", ["lint", incident],
               lambda _, text: sbgen.lint(text, **CAMPUS), file=incident)
    for size in "20 lines", "20,000 lines":
        file = scripts[size]["file"]
        yield Case("submit", size, "submit", ["submit", file],
                   lambda context, text: context.submit(text, environ=FAKE_SBATCH), file=file)
    for size, log in ("40 lines", inputs.write("job.log", inputs.LOG)), ("200,000 lines", inputs.log(1)):
        yield Case("why", size, "why", ["why", log], sbgen.Context.why, file=log)


def cluster_cases(centre):
    for size, site in ("10 nodes", CAMPUS["site"]), ("10,000 nodes", centre):
        yield Case("new", size, "new", ["new", "--gpus=2", "--", "python", "train.py"],
                   lambda context, _: context.new(gpus=2, command=["python", "train.py"]), site)
        yield Case("cluster show", size, "cluster", ["cluster", "show"], lambda context, _: context.cluster(), site)
        yield Case("cluster show", size + ", and Python reads every member", "cluster", ["cluster", "show"],
                   lambda context, _: copy.copy(context.cluster()), site, has_target=False)
        for name in "cluster check", "cluster import", "config":
            yield Case(name, size, name.replace(" ", "_"), name.split(), None, site)
    sheet, command = inputs.sheet(10), ["fastqc", "{reads}"]
    yield Case("new", "100,000 samples", "sweep", ["new", "--samples", sheet, "--", *command],
               lambda context, _: context.new(samples=sheet, command=command), file=sheet)
    yield Case("explain", "one rule", "explain", ["explain", "idle-gpus"], lambda context, _: context.explain("idle-gpus"))
    yield Case("explain", "all rules", "rules", ["explain"], lambda context, _: context.rules())


def history_cases():
    few = inputs.write("few.txt", history(os.getcwd()))
    many = inputs.write("many.txt", table(runs(33_333, first=9, state="OUT_OF_MEMORY", WorkDir=os.getcwd(),
                                               SubmitLine="sbatch job.sh")))
    for size, rows in ("17 rows", few), ("100,000 rows", many):
        yield Case("usage", size, "usage", ["usage", rows], lambda context, _: context.usage(history=rows), file=rows)
        yield Case("tune", size, "tune", ["tune", "--history", rows, "job.sh"],
                   lambda context, _: context.tune(Path("job.sh"), history=rows), file=rows)
        yield Case("retry", size, "retry", ["retry", "--history", rows, "--script=job.sh", "9"],
                   lambda context, _: context.retry(9, script="job.sh", history=rows), file=rows)


def seconds_in_cli(case):
    at = 2 if case.words[0] == "cluster" else 1
    words = [SBGEN, *case.words[:at], "--isolated", f"--site={case.site}", *case.words[at:]]
    with open("output", "w") as output:
        child = subprocess.Popen(words, stdout=output, stderr=output, env=FAKE_SBATCH)
        _, status, used = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode not in (0, 1):
        sys.exit(f"failed: {words}\n{Path('output').read_text()}")
    return used.ru_utime + used.ru_stime


def seconds_in_c(case, count):
    return float(subprocess.check_output([SBGEN.parent / "tests/api_loop", case.site, case.file, str(count), case.function]))


def cpu_seconds():
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def seconds_in_python(call, arguments, count):
    start = cpu_seconds()
    for _ in range(count):
        call(*arguments)
    return (cpu_seconds() - start) / count


def print_row(case):
    """The three take turns, and the least time of each counts."""
    arguments = sbgen.Context(site=case.site, isolated=True), Path(case.file).read_text()
    count = int(ROUND_S / max(seconds_in_c(case, 3), seconds_in_python(case.call, arguments, 3) if case.call else 0)) + 1
    rounds = [(seconds_in_cli(case), seconds_in_c(case, count),
               seconds_in_python(case.call, arguments, count) if case.call else 0) for _ in range(ROUNDS)]
    cli, c, python = (min(column) * 1e6 for column in zip(*rounds))
    # Python's submit runs the CLI and so sbatch, while C's only decides.
    ratio = python / (2 * (cli if case.name == "submit" else c) + 20)
    outcome = "" if not case.has_target else "met" if ratio <= 1 else "MISSED"
    judged = f"{python:,.0f} | {ratio:.2f}x | {outcome}" if case.call else "| |"
    print(f"| `{case.name}` | {case.input} | {cli:,.0f} | {c:,.0f} | {judged} |", flush=True)


def print_table(names=()):
    print("| command | input | CLI, \u00b5s | C, \u00b5s | Python, \u00b5s | of its target | |\n" + "|---" * 7 + "|")
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        inputs.write("job.sh", inputs.JOB)
        Path("fake").mkdir()
        Path("fake/sbatch").symlink_to("/bin/true")
        centre, _ = inputs.national_centre(1)
        for cases in script_cases(centre), cluster_cases(centre), history_cases():
            for case in cases:
                if not names or case.name in names:
                    print_row(case)


if __name__ == "__main__":
    print_table(sys.argv[1:])
