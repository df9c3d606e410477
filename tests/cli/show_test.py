"""`sbgen show`."""
import json
import unittest

from harness import CLUSTERS, FolderTest, sbgen

CAMPUS = ("--site", CLUSTERS / "campus")
GPU_ARRAY = """#SBATCH -p shared-gpu -N2 --ntasks-per-node=2
#SBATCH --gres=gpu:2,VramPerGpu:25G
#SBATCH -c 8 --mem=50G --array=1-19:2 -t 90"""


def show(header, *words):
    return sbgen("show", "--isolated", "-", *words, stdin=f"#!/bin/bash\n{header}\nsrun ./simulate\n")


def components(header, *words):
    return json.loads(show(header, "--format=json", *words).stdout)["components"]


class Show(FolderTest):
    def test_totals_origins_and_hours(self):
        for site in (), CAMPUS:
            job, = components(GPU_ARRAY, *site)
            self.assertEqual([job[key]["most"] for key in ("nodes", "tasks", "cpus", "gpus", "memory_mib", "minutes")],
                             [2, 4, 32, 4, 102400, 90])
            self.assertEqual((job["cpu_hours"], job["gpu_hours"]), (480, 60))
            self.assertEqual(job["gpus"]["origin"], "--gres (line 3)")
            self.assertEqual(job["qualifying_nodes"], "gpu[03-05]" if site else None)

    def test_equal_nodes_are_drawn_once(self):
        text = show(GPU_ARRAY, *CAMPUS).stdout
        self.assertIn("each of 2 nodes among gpu[03-04]", text)
        self.assertRegex(text, "CPUs +\u2588{8}\u2591{24} +16 of 64")
        self.assertIn("1 hour 30 minutes", text)
        self.assertEqual(len({len(line) for line in text.splitlines() if line[2:3] in set("\u250c\u2502\u2514")}), 1)

    def test_defaults_name_their_source(self):
        job, = components("", *CAMPUS)
        self.assertEqual(job["partition"], {"name": "debug-cpu", "origin": "the cluster's default"})
        self.assertEqual(job["minutes"], {"least": 15, "most": 15, "origin": "the partition's MaxTime"})
        self.assertEqual(job["memory_mib"]["most"], 3000)

    def test_an_array_of_one_task(self):
        self.assertIn("1 copy of all this", show("#SBATCH --array=7").stdout)

    def test_what_cannot_be_known_is_null(self):
        job, = components("#SBATCH -n 8")
        self.assertEqual((job["nodes"]["least"], job["nodes"]["most"]), (1, 8))
        self.assertEqual((job["memory_mib"]["most"], job["cpu_hours"], job["placements"]), (None, None, []))

    def test_the_command_line_beats_the_environment_beats_the_script(self):
        self.write("job.sh", "#!/bin/bash\n#SBATCH -t 5 -J a -A a\ntrue\n")
        done = sbgen("show", "--format=json", *CAMPUS, "job.sh", "--", "-A", "c",
                     env={"SBATCH_JOB_NAME": "b", "SBATCH_ACCOUNT": "b"})
        options = json.loads(done.stdout)["components"][0]["options"]
        self.assertEqual({name: (option["value"], option["origin"]) for name, option in options.items()},
                         {"time": ("5", "line 2"), "job-name": ("b", "$SBATCH_JOB_NAME"), "account": ("c", "command line")})

    def test_each_component_of_a_heterogeneous_job(self):
        jobs = components("#SBATCH -n1 -c4\n#SBATCH hetjob\n#SBATCH -n2")
        self.assertEqual([job["cpus"]["most"] for job in jobs], [4, 2])

    def test_a_job_that_cannot_run_says_why(self):
        done = show("#SBATCH -p nowhere", *CAMPUS)
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stdout, "error: .*nowhere")


if __name__ == "__main__":
    unittest.main()
