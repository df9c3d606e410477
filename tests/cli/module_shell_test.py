"""module-without-setup looks at what sh is, but only on the cluster itself."""
import unittest

from harness import CLUSTERS, FolderTest, loud, report

CONF = CLUSTERS / "campus/slurm.conf"


class ModuleShell(FolderTest):
    def warns(self, shell, *words):
        link = self.folder / "sh"
        link.unlink(missing_ok=True)
        link.symlink_to(self.write(shell, ""))
        self.write("job.sh", f"#!{link}\n#SBATCH -n1\nmodule load gcc\n./solve\n")
        file, = report("lint", "--format=json", *words, "job.sh", env={"SLURM_CONF": str(CONF)})["files"]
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
