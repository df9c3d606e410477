"""--fix and --diff: the user's file is the old one or the new one, whole."""
import os
import random
import resource
import signal
import subprocess
import unittest

from harness import SBGEN, FolderTest, sbgen

FAULTY = "#!/bin/bash\n# keep me\n#SBATCH --mem=24.0G   # and me\n./simulate \udcff\n"
FIXED = FAULTY.replace("24.0G", "24G")


def encode(text):
    return text.encode(errors="surrogateescape")


def fix(*words, **options):
    return sbgen("lint", "--isolated", "--fix", *words, **options)


class Fix(FolderTest):
    def setUp(self):
        super().setUp()
        self.job = self.write("job.sh", FAULTY)

    def assert_untouched(self, done, reason):
        self.assertEqual(done.returncode, 2)
        self.assertIn(reason, done.stderr)
        self.assertEqual(self.job.read_bytes(), encode(FAULTY))
        self.assertEqual(os.listdir(), ["job.sh"])

    def test_only_the_fault_changes_and_a_second_run_changes_nothing(self):
        self.job.chmod(0o751)
        self.assertEqual(fix("job.sh").returncode, 0)
        self.assertEqual(self.job.read_bytes(), encode(FIXED))
        first = self.job.stat()
        self.assertEqual(first.st_mode & 0o777, 0o751)
        self.assertEqual(fix("job.sh").stderr, "")
        self.assertEqual(self.job.stat().st_ino, first.st_ino)

    def test_a_link_is_followed(self):
        os.symlink("job.sh", "link.sh")
        fix("link.sh", "job.sh")
        self.assertTrue(os.path.islink("link.sh"))
        self.assertEqual(self.job.read_bytes(), encode(FIXED))

    def test_standard_input_goes_to_standard_output(self):
        self.assertEqual(fix("-", stdin=FAULTY).stdout, FIXED)
        left = fix("-", stdin="#!/bin/bash\n#SBATCH --nodes=many\ntrue\n")
        self.assertEqual((left.returncode, left.stdout), (1, "#!/bin/bash\n#SBATCH --nodes=many\ntrue\n"))
        self.assertIn("error[", left.stderr)

    def test_a_diff_patches_to_the_fixed_text(self):
        rng = random.Random(7)
        lines = ["# comment\n", "\n", "#SBATCH --mem=24.0G\n", "#SBATCH --time=2h\n", "# same\n" * 9]
        for ending in ["\n", "\r\n"] * 8:
            text = "#!/bin/bash\n" + "".join(rng.choices(lines, k=rng.randint(3, 40)))
            text = (text + "#SBATCH --tmp=1.0G\ntrue").replace("\n", ending).encode()
            patched, fixed = self.write("my job.sh", text), self.write("fixed.sh", text)
            diff = subprocess.run([SBGEN, "lint", "--isolated", "--diff", patched.name], capture_output=True)
            self.assertEqual((diff.returncode, patched.read_bytes()), (1, text))
            subprocess.run(["patch", "-s", "-p0", "--binary", "--fuzz=0"], input=diff.stdout, check=True)
            fix(fixed)
            self.assertEqual(patched.read_bytes(), fixed.read_bytes())

    def test_a_read_only_file_is_left_alone(self):
        self.job.chmod(0o444)
        self.assert_untouched(fix("job.sh"), "cannot write job.sh")

    def test_a_read_only_folder_is_left_alone(self):
        self.job.chmod(0o666)
        self.folder.chmod(0o555)
        self.addCleanup(self.folder.chmod, 0o755)
        powerless = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
        done = subprocess.run([*powerless, SBGEN, "lint", "--isolated", "--fix", "job.sh"],
                              capture_output=True, text=True)
        self.assert_untouched(done, "Permission denied")

    def test_a_write_that_stops_half_way_loses_nothing(self):
        def fill_disk():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))
        self.assert_untouched(fix("job.sh", preexec_fn=fill_disk), "cannot write job.sh")

    def test_being_killed_half_way_loses_nothing(self):
        def die_on_write():
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))
        self.assertEqual(fix("job.sh", preexec_fn=die_on_write).returncode, -signal.SIGXFSZ)
        self.assertEqual(self.job.read_bytes(), encode(FAULTY))

    def test_a_program_that_writes_scripts_is_never_touched(self):
        programs = {
            "make.sh": "#!/bin/bash\ncat > j.sh <<EOF\n#!/bin/bash\n#SBATCH --time=2h\nEOF\nsbatch j.sh\n",
            "make.py": '#!/usr/bin/env python3\r\nTEXT = """#!/bin/bash\r\n#SBATCH --time=2h\r\n"""\r\n',
            "make.slurm": "sbatch <<EOF\n#!/bin/bash\n#SBATCH --time=2h\nEOF\n",
        }
        for name, text in programs.items():
            self.write(name, text)
        self.assertEqual(fix("--unsafe-fixes", ".").returncode, 0)
        self.assertEqual(self.job.read_bytes(), encode(FIXED))
        for name, text in programs.items():
            self.assertEqual((self.folder / name).read_bytes(), text.encode())


if __name__ == "__main__":
    unittest.main()
