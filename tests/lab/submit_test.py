"""The drop-in on real Slurm, called as workflow tools call sbatch, and by Snakemake itself."""
import os
import re
import shutil
import subprocess
from pathlib import Path

from harness import CLUSTERS, SBGEN, FolderTest, main_in_lab, text_of, wait_for

BODY = "echo ran $SLURM_JOB_NAME $* > ran.$SLURM_JOB_ID\n"


def script(*directives):
    return "#!/bin/bash\n" + "".join(f"#SBATCH {line}\n" for line in directives) + BODY


def id_of_cryosparc(output):
    numbers = re.findall(r"\d+", output)
    return numbers[0] if len(numbers) == 1 else output.split()[-1]


# For each tool: its shell command, the script, whether it merges stderr into stdout, and how it
# reads the id. TIME is the job's time limit.
CALLS = {
    "cryoSPARC": (
        "sbatch $PWD/job.sh",
        script("--job-name cryosparc_P1_J2", "-n 4", "--gres=gpu:0", "--mem=24000MB", "--time=TIME"),
        True, id_of_cryosparc),
    "Snakemake": (
        "sbatch --parsable --job-name 1f0c --output \"%j.log\" --export=ALL --comment rule_a "
        f"-t TIME --mem 1000 --ntasks=1 --cpus-per-task=1 -D $PWD --wrap='{BODY}'",
        "", False, lambda output: output.strip().split(";")[0]),
    "Snakemake, long command": (
        "cat job.sh | sbatch --parsable --job-name 1f0c -t TIME --mem 1000 /dev/stdin",
        script(), False, lambda output: output.strip().split(";")[0]),
    "Nextflow": (
        "sbatch job.sh",
        script("-J nf-align_(1)", "-o .command.log", "--no-requeue", "--signal B:USR2@30", "-c 2",
               "-t 00:TIME:00", "--mem 2048M"),
        True, lambda output: re.fullmatch(r"Submitted batch job (\d+)\n", output)[1]),
    "Nextflow with Fusion": (
        "cat job.sh | sbatch", script("-J nf-a", "--no-requeue", "-t 00:TIME:00"),
        True, lambda output: re.fullmatch(r"Submitted batch job (\d+)\n", output)[1]),
    "submitit": (
        "sbatch $PWD/job.sh && mv job.sh 1_submission.sh",
        script("--error=%j_0_log.err", "--job-name=submitit", "--mem=2GB", "--nodes=1",
               "--open-mode=append", "--output=%j_0_log.out", "--signal=USR2@90", "--time=TIME",
               "--wckey=submitit"),
        False, lambda output: re.search(r"job (\d+)", output)[1]),
    "dask-jobqueue": (
        "sbatch $PWD/job.sh && rm job.sh",
        script("-J dask-worker", "-e dask-worker-%J.err", "-n 1", "--cpus-per-task=2", "--mem=2G",
               "-t 00:TIME:00"),
        False, lambda output: re.search(r"\d+", output)[0]),
    "Open OnDemand": (
        "cat job.sh | sbatch -D $PWD -J sys/dashboard/jupyter -o output.log -t 00:TIME:00 "
        "--export NONE -N 1 --parsable",
        script(), False, lambda output: output.strip().split(";")[0]),
}

SNAKEFILE = """
rule second:
    input: "first.txt"
    output: "second.txt"
    resources: runtime=5, mem_mb=500
    shell: "cat {input} > {output}; echo $SLURM_JOB_ID >> {output}"

rule first:
    output: "first.txt"
    resources: runtime=config["minutes"], mem_mb=500
    shell: "echo $SLURM_JOB_ID > {output}"
"""


class OnSlurm(FolderTest):
    def setUp(self):
        super().setUp()
        Path("drop-in").mkdir()
        Path("drop-in/sbatch").symlink_to(SBGEN)
        self.write(".config/sbgen/config.yaml", f"submit_log: {self.folder}/log\n")
        self.environment = {**os.environ, "PATH": f"{self.folder}/drop-in:{os.environ['PATH']}",
                            "SBGEN": str(SBGEN), "REAL": shutil.which("sbatch")}
        self.addCleanup(self.shell, "scancel --me")

    def shell(self, line, merged=False):
        return subprocess.run(["bash", "-c", line], env=self.environment, text=True, timeout=600,
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT if merged else subprocess.PIPE)

    def jobs(self):
        return set(self.shell("squeue --noheader --states=all --format=%i").stdout.split())

    def output_of(self, job):
        return wait_for(lambda: text_of(f"ran.{job}"))

    def test_each_tool_gets_its_id_and_one_job_or_a_reason_and_none(self):
        submitted = []
        for tool, (line, text, merged, read_id) in CALLS.items():
            with self.subTest(tool):
                before = self.jobs()
                self.write("job.sh", text.replace("TIME", "59"))
                done = self.shell(line.replace("TIME", "59"), merged)
                self.assertEqual((done.returncode, self.jobs()), (1, before))
                self.assertIn("15 minutes", done.stdout if merged else done.stderr)

                self.write("job.sh", text.replace("TIME", "10"))
                done = self.shell(line.replace("TIME", "10"), merged)
                self.assertEqual((done.returncode, done.stderr or ""), (0, ""), done.stdout)
                self.assertEqual(self.jobs() - before, {read_id(done.stdout)})
                submitted.append(read_id(done.stdout))
        for job in submitted:
            self.assertIn("ran", self.output_of(job))

    def test_what_is_stopped_would_have_waited_for_ever(self):
        job = self.shell("SBGEN_FORCE=1 sbatch --parsable -t 59 --wrap=true").stdout.strip()
        self.assertTrue(wait_for(lambda: "PartitionTimeLimit" in self.shell(f"squeue -j {job} -o %r").stdout))

    def test_a_warning_leaves_the_id_alone(self):
        self.write("job.sh", script("-p shared-gpu", "--gpus=2"))
        self.assertRegex(self.shell("sbatch job.sh", merged=True).stdout,
                         r"\ASubmitted batch job \d+\n\Z")
        self.assertIn("gpus-may-span-nodes", Path("log").read_text())

    def test_answers_are_those_of_sbatch(self):
        self.write("fails.sh", "#!/bin/sh\nexit 9\n")
        for words in ("--help", "--usage", "-V", "missing.sh", "--time", "--wrap=true fails.sh",
                      "--quiet --wait fails.sh"):
            ours, theirs = self.shell(f"sbatch {words}"), self.shell(f"exec -a sbatch $REAL {words}")
            self.assertEqual((ours.returncode, ours.stdout, ours.stderr),
                             (theirs.returncode, theirs.stdout, theirs.stderr))

    def test_a_refusal_is_slurms_and_then_explained(self):
        for directive, advice in ("--time=2h", "2:00:00"), ("-p shared-gpus", "shared-gpu"):
            self.write("job.sh", script(directive))
            ours, theirs = self.shell("sbatch job.sh"), self.shell("$REAL job.sh")
            self.assertEqual((ours.returncode, ours.stdout), (theirs.returncode, ""))
            self.assertTrue(ours.stderr.startswith(theirs.stderr), ours.stderr)
            self.assertIn(advice, ours.stderr[len(theirs.stderr):])

    def test_a_fixed_copy_keeps_the_name_and_arguments(self):
        self.write("job.sh", script("--time=10m"))
        names = {"job.sh a --b": "job.sh a --b", "< job.sh": "sbatch", "-J x job.sh": "x",
                 "/dev/stdin a < <(cat job.sh)": "stdin a", "/dev/fd/9 9< <(cat job.sh)": "9"}
        jobs = [self.shell(f"$SBGEN submit --fix --parsable {words}").stdout.strip()
                for words in names]
        self.assertTrue(all(jobs), jobs)
        self.assertEqual([self.output_of(job) for job in jobs],
                         [f"ran {name}\n" for name in names.values()])
        self.assertEqual(Path("job.sh").read_text(), script("--time=10m"))

    def test_a_heterogeneous_job(self):
        self.write("job.sh", script())
        job = self.shell("sbatch --parsable --hold -n1 : -n2 job.sh").stdout.strip()
        self.assertLessEqual({f"{job}+0", f"{job}+1"}, self.jobs())

    def test_snakemake(self):
        self.write("Snakefile", SNAKEFILE)
        line = ("snakemake --jobs 2 --cluster 'sbatch --parsable -t {resources.runtime} "
                "--mem={resources.mem_mb}' --config minutes=")
        before = self.jobs()
        done = self.shell(line + "59", merged=True)
        self.assertEqual((done.returncode, self.jobs()), (1, before))
        self.assertIn("15 minutes", done.stdout)
        done = self.shell(line + "10", merged=True)
        self.assertEqual(done.returncode, 0, done.stdout)
        self.assertEqual(sorted(Path("second.txt").read_text().split()), sorted(self.jobs() - before))


if __name__ == "__main__":
    main_in_lab(CLUSTERS / "campus")
