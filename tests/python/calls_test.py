"""Each function gives what the command gives, as data."""
import copy
import dataclasses
import os
import pickle
import subprocess
import sys
import unittest
from pathlib import Path

import harness
from harness import CLUSTERS, ROOT, SPANNING, FolderTest, report
from package import CAMPUS, CENTRE, as_options, history, sbgen

FAULTY = "#!/bin/bash\n# caf\u00e9\n#SBATCH -J caf\u00e9 --time=2h\n#SBATCH --gpus=2 -n 1\nset -e\n#SBATCH --mem=1G\nsrun a\n"
PLACE = ("line", "column", "end_line", "end_column")


def pairs(ours, theirs):
    assert len(ours) == len(theirs), (ours, theirs)
    return zip(ours, theirs)


class Lint(FolderTest):
    def test_findings_are_those_of_the_command(self):
        for settings in CAMPUS, {"isolated": True}, {"isolated": True, "slurm_version": "24.05"}:
            ours = sbgen.lint(FAULTY, **settings)
            theirs = report("lint", "--format=json", *as_options(settings), "-", stdin=FAULTY)["files"][0]
            self.assertEqual(ours.verdict, theirs["verdict"])
            self.assertGreater(len(ours.findings), 1)
            for finding, wanted in pairs(ours.findings, theirs["findings"]):
                for key in "rule", "severity", "message", "help", *PLACE:
                    self.assertEqual(getattr(finding, key), wanted[key])
                fix = wanted["fix"]
                self.assertEqual(finding.fix, fix and ("safe" if fix["safe"] else "unsafe"))
                self.assertEqual([(edit.start_offset, edit.end_offset, edit.replacement) for edit in finding.edits],
                                 [(edit["start"], edit["end"], edit["replacement"]) for edit in fix["edits"]] if fix else [])

    def test_a_clean_script(self):
        self.assertEqual(sbgen.lint("#!/bin/bash\n#SBATCH -t 5\ntrue\n", **CAMPUS), sbgen.Report("ok", []))

    def test_repeats(self):
        script = "#!/bin/bash\n#SBATCH -N1\n" + "srun -N2 a\n" * 3
        (finding,) = sbgen.lint(script, isolated=True).findings
        self.assertEqual([finding.line, *(place.line for place in finding.repeats)], [3, 4, 5])

    def test_a_string_is_never_a_file(self):
        self.write("job.sh", SPANNING)
        self.assertNotIn("gpus-may-span-nodes", [each.rule for each in sbgen.lint("job.sh", **CAMPUS).findings])
        self.assertEqual(sbgen.lint(Path("job.sh"), **CAMPUS), sbgen.lint(SPANNING, name="job.sh", **CAMPUS))
        self.assertEqual(sbgen.lint(SPANNING.encode(), **CAMPUS), sbgen.lint(SPANNING, **CAMPUS))
        self.write("-", SPANNING)
        self.assertEqual(sbgen.lint(Path("-"), **CAMPUS).findings[0].path, "./-")

    def test_a_file_has_the_configuration_beside_it(self):
        job = self.write("project/job.sh", SPANNING)
        self.write("project/.sbgen.yaml", "ignore: [gpus-may-span-nodes]\n")
        for script, is_found in (job, False), (SPANNING, True):
            rules = [each.rule for each in sbgen.lint(script, site=CAMPUS["site"]).findings]
            self.assertEqual("gpus-may-span-nodes" in rules, is_found)

    def test_settings(self):
        def rules(**settings):
            return [each.rule for each in sbgen.lint(SPANNING, site=CAMPUS["site"], **settings).findings]
        self.assertEqual(rules(select=["gpus-may-span-nodes", "unknown-partition"]), ["gpus-may-span-nodes"])
        self.assertNotIn("gpus-may-span-nodes", rules(ignore="gpus-may-span-nodes"))
        self.assertIn("unknown-partition", rules(sbatch_arguments=["-p", "nowhere"]))
        self.assertIn("unknown-partition", rules(environ={"SBATCH_PARTITION": "nowhere"}))
        os.environ["SBATCH_PARTITION"] = "nowhere"
        self.assertIn("unknown-partition", rules())
        self.assertNotIn("unknown-partition", rules(environ={}) + rules(isolated=True))

    def test_fix(self):
        job = self.write("job.sh", FAULTY)
        results = set()
        for unsafe, option in (False, "--fix"), (True, "--unsafe-fixes"):
            wanted = harness.sbgen("lint", "--isolated", "--fix", option, "-", stdin=FAULTY).stdout
            self.assertEqual(sbgen.fix(FAULTY, unsafe=unsafe, isolated=True), wanted)
            self.assertEqual(sbgen.fix(job, unsafe=unsafe, isolated=True), wanted)
            results.add(wanted)
        self.assertEqual(len(results - {job.read_text()}), 2)

    def test_fix_loses_no_byte(self):
        script = b"#!/bin/bash\n#SBATCH -t 2h\necho \xff\xfe\n"
        self.assertEqual(os.fsencode(sbgen.fix(script, isolated=True)), script.replace(b"2h", b"02:00:00"))


class New(FolderTest):
    def check(self, words, *source, **keywords):
        done = harness.sbgen("new", *as_options(CAMPUS), *words)
        job = sbgen.new(*source, **keywords, **CAMPUS)
        self.assertEqual(job.script, done.stdout, done.stderr)
        for text in [change.reason for change in job.changes if not change.is_routine] + job.notes:
            self.assertIn(text, done.stderr)
        return job

    def test_options(self):
        job = self.check(["--gpus=2", "--vram=25G", "--", "python", "a b.py", "3"],
                         gpus=2, vram="25G", command=["python", Path("a b.py"), 3])
        added = {change.option: change for change in job.changes}["partition"]
        self.assertEqual(added.old_value, None)
        self.assertIn(f"--partition={added.new_value}\n", job.script)
        self.check(["-c4", "--time=2h", "--exclusive", "--mail-type=END,FAIL", "--", "a"], arguments=["-c4"],
                   time="2h", exclusive=True, requeue=False, mem=None, mail_type=["END", "FAIL"], command=["a"])

    def test_the_body(self):
        self.check(["--template=mpi,checkpoint", "--set=mpi=pmix", "--module=gcc", "--env=A=b c", "--venv=v",
                    "--setup=ulimit -s unlimited", "--setup=date", "-n4", "--", "a"],
                   template=["mpi", "checkpoint"], parameters={"mpi": "pmix"}, modules="gcc", env={"A": "b c"},
                   venv=Path("v"), setup=["ulimit -s unlimited", "date"], ntasks=4, command=["a"])
        self.check(["--conda=ml", "--interactive", "-c2"], conda="ml", interactive=True, cpus_per_task=2)

    def test_sweeps(self):
        self.write("sheet.csv", "name\nx\ny\n")
        self.check(["--sweep=lr=0.1,0.2", "--sweep=seed=1..3", "--samples=sheet.csv", "--", "a", "{lr}{seed}{name}"],
                   sweep={"lr": [0.1, 0.2], "seed": "1..3"}, samples="sheet.csv", command=["a", "{lr}{seed}{name}"])

    def test_sources(self):
        for name in "job.yaml", "torque.pbs":
            path = ROOT / "examples" / name
            self.check(["--from", path], path)
        self.check(["-t5", "--", "a"], {"time": 5, "command": ["a"]})
        self.check(["-t5", "--", "a"], "time: 5\ncommand: [a]\n")

    def test_a_pipeline_is_written_only_when_asked(self):
        spec = {"jobs": {"a": {"command": ["a"]}, "b": {"after": "a", "command": ["b"]}}}
        job = sbgen.new(spec, **CAMPUS)
        self.assertEqual((len(job.files), os.listdir()), (2, []))
        self.assertEqual(sbgen.new(spec, write="out", **CAMPUS).script, Path("out/submit.sh").read_text())
        self.assertEqual([Path("out", file.path).read_text() for file in job.files], [file.text for file in job.files])

    def test_a_file_is_not_replaced_unasked(self):
        kept = self.write("job.sh", "mine")
        with self.assertRaises(sbgen.Error):
            sbgen.new(command=["a"], write=kept, **CAMPUS)
        self.assertEqual(kept.read_text(), "mine")
        self.assertEqual(sbgen.new(command=["a"], write=kept, overwrite=True, **CAMPUS).script, kept.read_text())

    def test_a_lane(self):
        job = sbgen.new(template="cryosparc", write="lane", **CAMPUS)
        self.assertIn("{{ run_cmd }}", job.script)
        self.assertEqual({file.path: file.text for file in job.files},
                         {path.name: path.read_text() for path in Path("lane").iterdir()})

    def test_templates(self):
        templates = {each.name: each for each in sbgen.templates(isolated=True)}
        self.assertEqual((templates["torchrun"].layout, templates["apptainer"].layout), ("task-per-node", None))
        self.assertEqual([(each.name, each.default, each.is_required) for each in templates["apptainer"].parameters][:3],
                         [("image", None, True), ("bind", None, False), ("runtime", "apptainer", False)])


class Descriptions(FolderTest):
    def test_show(self):
        scripts = [SPANNING, "#!/bin/sh\n#SBATCH -N2-3 -a 1-4 -t 90\n#SBATCH hetjob\n#SBATCH -n3\na\n"]
        for script in scripts:
            for settings in CAMPUS, CENTRE, {"isolated": True}:
                ours = sbgen.show(script, **settings)
                theirs = report("show", "--format=json", *as_options(settings), "-", stdin=script)
                self.assertEqual(ours.verdict, theirs["verdict"])
                for component, wanted in pairs(ours.components, theirs["components"]):
                    self.check_component(dataclasses.asdict(component), wanted)

    def check_component(self, ours, theirs):
        for key in "partition", "account", "qos":
            ours[key]["name"] = ours[key]["value"]
        ours["options"] = {option["name"]: option for option in ours["options"]}
        self.check_within(theirs, ours)

    def check_within(self, part, whole):
        if isinstance(part, dict):
            for key in part:
                self.check_within(part[key], whole[key])
        elif isinstance(part, list):
            for pair in pairs(part, whole):
                self.check_within(*pair)
        else:
            self.assertAlmostEqual(part, whole)

    def test_show_has_what_a_drawing_needs(self):
        (placement,) = sbgen.show("#!/bin/sh\n#SBATCH -c2\na\n", **CAMPUS).components[0].placements
        self.assertEqual((placement.cpus, placement.gpus, placement.node_gpus), (2, 0, 0))
        self.assertGreater(placement.node_memory_mib, placement.memory_mib)

    def test_cluster(self):
        for settings in CAMPUS, CENTRE:
            ours = sbgen.cluster(**settings)
            theirs = report("cluster", "show", "--format=json", *as_options(settings))
            self.assertEqual(ours.name, theirs["cluster"]["name"])
            self.assertEqual([(each.name, each.node_count, each.max_minutes, each.allow_qos) for each in ours.partitions],
                             [(each["name"], each["node_count"], each["max_time_minutes"], each["allow_qos"])
                              for each in theirs["partitions"]])
            self.assertEqual([(each.names, each.count, each.features) for each in ours.node_classes],
                             [(each["names"], each["count"], each["features"]) for each in theirs["node_classes"]])
            self.assertEqual([(each.name, each.qos) for each in ours.accounts],
                             [(each["account"], each["qos"]) for each in theirs["associations"]])
            self.assertEqual([{each.name: each.count for each in qos.limits}.get("MaxWall") for qos in ours.qos],
                             [each["max_time_minutes"] for each in theirs["qos"]])
        self.assertTrue(ours.accounts and ours.qos)

    def test_a_cluster_is_a_whole_dataclass_before_any_member_is_read(self):
        with sbgen.Context(**CENTRE) as context:
            unread = [context.cluster() for _ in range(5)]
            whole = sbgen.Cluster(*(getattr(context.cluster(), each.name) for each in dataclasses.fields(sbgen.Cluster)))
        self.assertEqual(dataclasses.asdict(unread.pop()), dataclasses.asdict(whole))
        self.assertEqual(repr(unread.pop()), repr(whole))
        self.assertEqual(copy.deepcopy(unread.pop()), whole)
        self.assertEqual(dataclasses.replace(unread.pop(), name="other").partitions, whole.partitions)
        (cluster,) = unread
        cluster.partitions.clear()
        self.assertEqual(cluster.partitions, [])
        self.assertFalse(hasattr(cluster, "partition"))

    def test_a_partitions_gpus(self):
        self.write("slurm.conf", "ClusterName=c\nGresTypes=gpu\nNodeName=a CPUs=8 RealMemory=900 Gres=gpu:a100:2\n"
                   "NodeName=b CPUs=4 RealMemory=1000 MemSpecLimit=50 Gres=gpu:a100:4,gpu:odd:1\n"
                   "PartitionName=p Nodes=a,b Default=YES\n")
        (partition,) = sbgen.cluster(site="slurm.conf", isolated=True).partitions
        self.assertEqual(partition, sbgen.Partition(
            "p", True, True, False, 2, None, None, None, 8, 950,
            [sbgen.Gpu("a100", 4, 40 * 1024, 80 * 1024), sbgen.Gpu("odd", 1, None, None)], None, [], [], [], [], True))

    def test_rules(self):
        theirs = report("explain", "--format=json")["rules"]
        self.check_within(theirs, [{**dataclasses.asdict(rule), "fix": rule.fix or "none", "bad": rule.bad or "",
                                    "good": rule.good or "", "opt_in": rule.is_opt_in} for rule in sbgen.rules()])
        rule = sbgen.explain("gpus-may-span-nodes", **CAMPUS)
        self.assertEqual(list(sbgen.rules(rule.subject)), [each for each in sbgen.rules() if each.subject == rule.subject])

    def test_why(self):
        log = ROOT / "examples/why/torchrun.out"
        theirs = report("why", "--isolated", "--format=json", log)["causes"]
        self.assertTrue(theirs)
        for subject in log, log.read_text():
            self.assertEqual([(each.name, each.summary, each.changes) for each in sbgen.why(subject, isolated=True).causes],
                             [(each["name"], each["summary"], each["changes"]) for each in theirs])
        self.assertEqual(sbgen.why("", isolated=True).causes, [])

    def test_results_are_plain_data(self):
        for result in sbgen.lint(FAULTY, **CAMPUS), sbgen.new(gpus=1, **CAMPUS), sbgen.cluster(**CENTRE):
            self.assertEqual(pickle.loads(pickle.dumps(result)), result)


class History(FolderTest):
    def setUp(self):
        super().setUp()
        self.job = self.write("job.sh", "#!/bin/bash\n#SBATCH -p shared-cpu -t 10:00:00\n#SBATCH --mem=64G\n./solve\n")
        self.history = self.write("sacct.txt", history(self.folder))
        self.options = [*as_options(CAMPUS), "--format=json"]

    def test_usage(self):
        ours, theirs = sbgen.usage(history="sacct.txt", **CAMPUS), report("usage", *self.options, "sacct.txt")
        self.assertEqual(ours.warnings, theirs["warnings"])
        self.assertEqual((len(ours.jobs), len(ours.arrays), len(ours.warnings)), (8, 1, 1))
        for key in "jobs", "arrays", "workloads":
            for item, wanted in pairs(getattr(ours, key), theirs[key]):
                self.assertEqual(item.name, wanted["name"])
                for resource in "cpu", "memory", "time":
                    for name, value in wanted[resource].items():
                        self.assertAlmostEqual(getattr(getattr(item, resource), name), value, 3)

    def test_usage_of_some_jobs_from_memory(self):
        jobs = sbgen.usage(2, "9", history=self.history.read_bytes(), **CAMPUS).jobs
        self.assertEqual([job.id for job in jobs], ["2", "9_1", "9_2"])
        self.assertEqual((jobs[-1], jobs[:2]), (jobs[2], [jobs[0], jobs[1]]))
        self.assertEqual(pickle.loads(pickle.dumps(jobs)), jobs)
        with self.assertRaises(IndexError):
            jobs[3]

    def test_tune(self):
        theirs = report("tune", *self.options, "--history=sacct.txt", "job.sh")
        for script, name in (Path("job.sh"), "other"), (self.job.read_text(), "job.sh"):
            ours = sbgen.tune(script, name=name, history="sacct.txt", **CAMPUS)
            self.assertEqual((ours.script, ours.runs, ours.notes), (theirs["script"], 8, theirs["notes"]))
            self.assertEqual({change.option for change in ours.changes}, {"mem", "time"})
        self.assertEqual(sbgen.tune(self.job, jobs=[1, 2], history=self.history, **CAMPUS).runs, 2)

    def test_retry(self):
        ours = sbgen.retry(9, script="job.sh", history="sacct.txt", **CAMPUS)
        theirs = report("retry", *self.options, "--history=sacct.txt", "--script=job.sh", 9)
        self.assertEqual((ours.outcome, ours.tasks, ours.command), ("ready", "2", theirs["command"]))
        self.assertEqual([change.option for change in ours.changes], ["mem"])
        self.assertEqual(sbgen.retry(1, script="job.sh", history="sacct.txt", **CAMPUS).outcome, "needless")


class Failures(FolderTest):
    def test_each_has_its_exception(self):
        self.write("bad.yaml", "version: [\n")
        cases = [(sbgen.FileError, "missing.sh", lambda: sbgen.lint(Path("missing.sh"), isolated=True)),
                 (sbgen.InputError, "bad.yaml", lambda: sbgen.Context(site="bad.yaml", isolated=True)),
                 (sbgen.LimitError, "16 MiB", lambda: sbgen.lint("#" * (17 << 20), isolated=True)),
                 (sbgen.RefusedError, "GPUs", lambda: sbgen.new(gpus=99, command=["a"], **CAMPUS)),
                 (sbgen.UsageError, "soon", lambda: sbgen.new(time="soon", **CAMPUS)),
                 (sbgen.UsageError, "--gpus", lambda: sbgen.new(gpuss=1, **CAMPUS)),
                 (sbgen.UsageError, "list of words", lambda: sbgen.new(command="python a.py", **CAMPUS)),
                 (sbgen.UsageError, "NUL", lambda: sbgen.new(command=["rm", "a\0b"], **CAMPUS)),
                 (sbgen.UsageError, "no cluster", lambda: sbgen.cluster(isolated=True)),
                 (sbgen.UsageError, "gpus-may-span-nodes", lambda: sbgen.explain("gpus-may-span-node")),
                 (sbgen.UsageError, r"rules\(\)", lambda: sbgen.explain("fit")),
                 (sbgen.UsageError, "isolated", lambda: sbgen.why(7, isolated=True)),
                 (sbgen.UsageError, "isolated", lambda: sbgen.why("7_2", isolated=True)),
                 (TypeError, "sight", lambda: sbgen.lint("", sight="x", isolated=True)),
                 (TypeError, "NoneType", lambda: sbgen.new(command=["a", None], isolated=True)),
                 (TypeError, "NoneType", lambda: sbgen.lint(None, isolated=True))]
        for exception, words, call in cases:
            with self.subTest(words), self.assertRaisesRegex(exception, words):
                call()


class Contexts(FolderTest):
    def test_it_has_every_function(self):
        functions = {name for name in sbgen.__all__ if name.islower()}
        self.assertEqual(functions - set(vars(sbgen.Context)), set())

    def test_it_reads_the_cluster_once(self):
        conf = self.write("slurm.conf", (CLUSTERS / "campus/slurm.conf").read_text())
        with sbgen.Context(site=conf, isolated=True) as context:
            conf.unlink()
            self.assertEqual(context.lint(SPANNING), sbgen.lint(SPANNING, **CAMPUS))
            self.assertEqual(sbgen.cluster(context=context).name, "campus")
            self.assertIsNone(context.notice)
        with self.assertRaisesRegex(sbgen.UsageError, "closed"):
            context.lint(SPANNING)

    def test_a_call_may_override_a_setting(self):
        context = sbgen.Context(site=os.path.relpath(CAMPUS["site"]), isolated=True)
        os.chdir("/")
        self.assertEqual(context.cluster(slurm_version="24.05").slurm_version, "24.05")
        self.assertIsNone(context.cluster().slurm_version)

    def test_the_module_is_the_command(self):
        done = subprocess.run([sys.executable, "-Bm", "sbgen", "--version"], capture_output=True, text=True)
        self.assertEqual(done.stdout, f"sbgen {sbgen.__version__}\n")


if __name__ == "__main__":
    unittest.main()
