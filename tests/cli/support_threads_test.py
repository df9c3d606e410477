"""Problems after public support threads: each ends in one command with evidence and a next step."""
import unittest

from harness import CLUSTERS, ROOT, FolderTest, report

HEAD = "ClusterName=lab\nSlurmctldHost=head\n"


def why(text, *words):
    (cause,) = report("why", "--isolated", "--format", "json", *words, stdin=text)["causes"]
    assert cause["evidence"] and cause["changes"]
    return cause


def check(*words):
    files = report("cluster", "check", "--isolated", "--format", "json", ".", *words)["files"]
    findings = [each for file in files for each in file["findings"]]
    assert all(finding["help"] for finding in findings)
    return {finding["rule"]: finding for finding in findings}


class Threads(FolderTest):
    def assert_suspects(self, findings, *rules):
        """None of the first three threads settled its cause, so none may be called an error."""
        self.assertLessEqual(set(rules), set(findings))
        self.assertNotIn("error", [finding["severity"] for finding in findings.values()])

    def test_one_gpu_jobs_pend_while_nodes_idle(self):
        self.write("slurm.conf", HEAD + "#SelectType=select/cons_tres\nGresTypes=gpu\n"
                   "AccountingStorageType=accounting_storage/slurmdbd\n#AccountingStorageTRES=gres/gpu\n"
                   "TaskPlugin=task/cgroup\nNodeName=node[01-04] Sockets=2 CoresPerSocket=16 "
                   "ThreadsPerCore=2 RealMemory=257024 Gres=gpu:4\n"
                   "PartitionName=defq Default=YES Nodes=node[01-04]\n")
        self.write("cgroup.conf", "ConstrainCores=yes\nConstrainDevices=no\n")
        self.write("sinfo.txt", "NODELIST STATE GRES\nnode01 alloc gpu:4\n"
                   "node[02-03] idle gpu:4(S:0-1)\nnode04 down gpu:4(S:0-1)\n")
        self.write("job.sh", "#!/bin/bash\n#SBATCH --ntasks=2 --gres=gpu:1\n"
                   "export CUDA_VISIBLE_DEVICES=$(nvidia-smi --query-gpu=index,memory.used "
                   "--format=csv,noheader | sort -k2 -n | head -1 | cut -d, -f1)\n./refine\n")
        rules = ("gpus-need-cons-tres", "gpus-untracked", "gpus-unfenced", "running-binding-differs")
        self.assert_suspects(check("--slurm-version", "20.02"), *rules)

        cause = why("JobId=9 JobName=refine\n JobState=PENDING Reason=ReqNodeNotAvail,_UnavailableNodes:node04\n"
                    " Partition=defq\n\nNodeName=node04 State=DOWN*\n Reason=Not responding\n",
                    "--site", ".", "--script", "job.sh", "--slurm-version", "20.02")
        self.assertEqual((cause["name"], cause["waiting"]), ("nodes-unavailable", "may-help"))
        self.assertIn("node node04 is DOWN*: Not responding", cause["evidence"])
        for suspect in (*rules, "gpus-picked-by-nvidia-smi"):
            self.assertIn(suspect, "\n".join(cause["suspects"]))

    def test_srun_hangs_once_cgroups_are_on(self):
        self.write("slurm.conf", "ControlMachine=head\nGresTypes=gpu,mic\nTaskPlugin=task/cgroup\n"
                   "SelectType=select/cons_res\nSelectTypeParameters=CR_Core\n"
                   "NodeName=g1 Sockets=2 CoresPerSocket=8 RealMemory=64000 Gres=gpu:2\n"
                   "PartitionName=gpu Default=YES Nodes=g1\n")
        self.write("gres.conf", "Name=gpu File=/dev/nvidia0 CPUs=0-7\nName=gpu File=/dev/nvidia1 CPUs=8-15\n")
        self.write("cgroup.conf", "ConstrainCores=yes\nConstrainDevices=yes\n")
        self.write("cgroup_allowed_devices_file.conf", "/dev/null\n/dev/nvidia*\n")
        self.assert_suspects(check("--slurm-version", "16.05"), "gpus-in-allowed-devices",
                             "gres-declared-unused", "gres-bound-by-cpus")

    def test_the_controller_lacks_what_the_file_says(self):
        conf = (HEAD + "SelectType=select/cons_tres\nGresTypes=gpu\nDefMemPerCPU=1000\nTaskPlugin=task/cgroup\n"
                "NodeName=server1 CPUs=96 RealMemory=550000 Gres={}\nPartitionName=all Nodes=ALL Default=YES\n")
        self.write("slurm.conf", conf.format("gpu:nvidia_tesla_t4:4"))
        self.write("gres.conf", "AutoDetect=nvml\n")
        self.assertEqual(set(check()), {"gpus-untracked"})
        saved = self.write("sinfo.txt", "NODELIST GRES\nserver1 (null)\n")
        self.assert_suspects(check(), "running-gres-differs")
        cause = why("srun: error: Unable to allocate resources: Invalid generic resource (gres) specification",
                    "--site", ".")
        self.assertIn("for server1 it shows Gres=(null)", cause["suspects"][0])

        saved.unlink()
        self.write("slurm.conf", conf.format("gpu"))
        self.write("gres.conf", "Name=gpu File=/dev/nvidia[0-3]\n")
        self.assertIn("3 will be ignored", check()["gres-devices-ignored"]["message"])

    def test_gpus_on_two_nodes(self):
        log = (ROOT / "examples/why/incident.out").read_text()
        cause = why(log)
        self.assertEqual(cause["name"], "gpus-split-across-nodes")
        self.assertIn("--gpus-per-task=N", cause["changes"][0])

        self.write("job.sh", "#!/bin/bash\n#SBATCH --gpus=2\n#SBATCH --gres=VramPerGpu:25G\n#SBATCH --ntasks=1\n"
                   "#SBATCH --cpus-per-task 1\n#SBATCH --mem=30000\n#SBATCH -p shared-gpu\nsrun ./train\n")
        cause = why(log, "--script", "job.sh", "--site", CLUSTERS / "campus", "--slurm-version", "24.05")
        self.assertIn("job.sh:2: --gpus=2", cause["evidence"])
        for option in ("--gpus-per-task=2", "--cpus-per-task=2", "--mem=50G"):
            self.assertIn(option, "\n".join(cause["changes"]))

    def test_a_centres_faq(self):
        for message, name, change in (
            ("slurmstepd: error: Detected 1 oom-kill event(s) in step 12345.batch cgroup", "out-of-memory", "leak"),
            ("bash: fork: retry: Resource temporarily unavailable", "process-limit", "how many run"),
            ("srun: error: --mem and --mem-per-cpu are mutually exclusive", "memory-default-conflict", "Ignore it"),
            ("Unable to allocate resources: Invalid account or account/partition combination specified",
             "invalid-account", "set up your account"),
            ("Your installed CUDA driver is: not available", "conda-sees-no-cuda", "CONDA_OVERRIDE_CUDA"),
            ('RuntimeError: falseINTERNAL ASSERT FAILED at "../aten/src/ATen/MapAllocator.cpp":263',
             "pytorch-map-allocator", "before Python starts"),
            ("CUDA_VISIBLE_DEVICES=MIG-5c89852c\ntorch.cuda.device_count(): 0",
             "pytorch-counts-no-mig-device", "unset CUDA_VISIBLE_DEVICES"),
            ("UserWarning: Anomaly Detection has been enabled.", "autograd-anomaly-detection", "Remove"),
        ):
            cause = why(message)
            self.assertEqual(cause["name"], name)
            self.assertIn(change, " ".join(cause["changes"]))
        self.assertIn("MIG", " ".join(why("torch.cuda.device_count() is 0")["suspects"]))


if __name__ == "__main__":
    unittest.main()
