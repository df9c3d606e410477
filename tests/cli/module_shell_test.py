"""module-without-setup looks at what sh is, but only on the cluster itself."""
import os
import tempfile
import unittest
from pathlib import Path

from harness import CLUSTERS, loud, report

CONF = CLUSTERS / "campus/slurm.conf"


class ModuleShell(unittest.TestCase):
    def warns(self, shell, *words):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            (folder / shell).touch()
            (folder / "sh").symlink_to(shell)
            (folder / "job.sh").write_text(f"#!{folder}/sh\n#SBATCH -n1\nmodule load gcc\n./solve\n")
            env = {**os.environ, "HOME": name, "SLURM_CONF": str(CONF)}
            file = report("lint", "--format=json", *words, "job.sh", cwd=folder, env=env)["files"][0]
        return "module-without-setup" in loud(file)

    def test_sh_is_dash(self):
        self.assertTrue(self.warns("dash"))

    def test_sh_is_bash(self):
        self.assertFalse(self.warns("bash"))

    def test_this_machine_may_not_be_the_cluster(self):
        self.assertFalse(self.warns("dash", "--site", CONF))
        self.assertFalse(self.warns("dash", "--isolated"))


if __name__ == "__main__":
    unittest.main()
