"""slurm.conf, read by sbgen, gives the cluster that a real slurmctld makes of it."""
import os

import harness
from clusters import comparable, imported, model
from jobs import release

QUIRKS = harness.FIXTURES / "quirks"


class LiveImport(harness.FolderTest):
    def test_the_controller_and_the_file_agree(self):
        profile = self.write("live.yaml", imported())
        self.assertEqual(model(profile)["cluster"]["slurm_version"], release())
        expected = comparable(QUIRKS)
        if release() == "22.05":  # its scontrol does not show no_consume
            for gres in (gres for nodes in expected["node_classes"] for gres in nodes["gres"]):
                gres["no_consume"] = False
        self.maxDiff = None
        self.assertEqual(comparable(profile), expected)

    def test_the_cluster_and_its_release_are_found(self):
        settings = harness.report("config", "--format", "json")["settings"]
        values = {setting["key"]: setting["value"] for setting in settings}
        self.assertEqual(values["slurm_conf"], os.environ["SLURM_CONF"])
        self.assertEqual(values["slurm_version"], release())


if __name__ == "__main__":
    harness.main_in_lab(QUIRKS)
