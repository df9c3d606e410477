"""Scripts for a cluster that hands out whole nodes, and takes GPUs only through --gres.

Slurm names no GPU to such a job here, so only the processes are counted."""
import harness
from jobs import JobTest


class WholeNodes(JobTest):
    cluster = "cryo"

    def layout(self, options, *command):
        processes = self.run_new(options, *command or ["probe"])
        return len(processes), len({process["SLURMD_NODENAME"] for process in processes})

    def test_one_task(self):
        self.assertEqual(self.layout("--gpus 2 --vram 20G"), (1, 1))

    def test_ranks(self):
        self.assertEqual(self.layout("-n8 --gpus 8"), (8, 2))

    def test_a_task_for_each_gpu(self):
        self.assertEqual(self.layout("--template lightning -N2 --gpus 4"), (4, 2))

    def test_a_launcher_that_states_its_own_counts(self):
        self.assertEqual(self.layout("", "srun", "torchrun", "--nnodes=2", "--nproc_per_node=2", "train.py"), (4, 2))

    def test_the_other_launchers(self):
        for name in "accelerate", "deepspeed":
            self.assertEqual(self.layout(f"--template {name} -N2 --gpus 4"), (4, 2))

    def test_steps_see_the_scripts_variables_when_the_job_exports_none(self):
        processes = self.run_new("-n2 --export=PATH,REPORT --env A=1", "probe")
        self.assertEqual([process.get("A") for process in processes], ["1", "1"])


if __name__ == "__main__":
    harness.main_in_lab(harness.CLUSTERS / WholeNodes.cluster)
