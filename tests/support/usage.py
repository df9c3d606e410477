"""Running the CLI under caps, and measuring what it used."""
import os
import resource
import subprocess
import tempfile
from dataclasses import dataclass

from harness import SBGEN

# A sanitizer reserves terabytes of address space, and has its own costs.
SANITIZED = b"__asan_init" in SBGEN.read_bytes()
MEMORY_CAP_MIB = 1024
CPU_CAP_S = 10
PATIENCE_S = 300


@dataclass
class Usage:
    status: int
    said: str  # the start of the output, and of the messages
    cpu_s: float
    memory_mib: float


def set_caps():
    if not SANITIZED:
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP_MIB << 20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_CAP_S,) * 2)


def capped(*words, stdin=os.devnull, **variables):
    """Runs the CLI with no configuration but that of the working folder and `variables`."""
    environment = {"HOME": os.getcwd(), "SBGEN_SITE_CONFIG": "absent", **variables}
    with open(stdin, "rb") as source, tempfile.TemporaryFile() as output, \
            tempfile.TemporaryFile() as messages, tempfile.NamedTemporaryFile("r") as peak:
        # GNU time gives the peak of the CLI alone; a child of Python would count Python's too.
        child = subprocess.Popen(["/usr/bin/timeout", str(PATIENCE_S), "/usr/bin/time", "-qf%M",
                                  "-o", peak.name, SBGEN, *map(str, words)], stdin=source,
                                 stdout=output, stderr=messages, env=environment,
                                 preexec_fn=set_caps)
        _, status, used = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        said = b"".join(os.pread(file.fileno(), 8192, 0) for file in (messages, output))
        return Usage(child.returncode, said.decode(errors="replace"),
                     used.ru_utime + used.ru_stime, int(peak.read() or 0) / 1024)
