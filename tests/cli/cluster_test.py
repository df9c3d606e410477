"""A cluster's three sources, its discovery, `cluster show` and `cluster import`."""
import itertools
import json
import shutil
import unittest

import harness
from clusters import comparable, imported, model
from harness import CLUSTERS, FIXTURES, sbgen

CAPTURES = FIXTURES / "captures"
QOS = ("Name|Priority|Flags|GrpTRES|MaxTRES|MaxWall|MaxTRESPU|MinTRES\n"
       "normal|0||||||\n"
       "gpu|5|DenyOnLimit,NoDecay|node=8|cpu=64,mem=187.50G|1-00:00:00|gres/gpu:a100=2|gres/gpu=1\n")
SMALL = "NodeName=n[1-4] CPUs=8 RealMemory=16000\nPartitionName=main Nodes=ALL Default=YES\n"
TOO_BIG = "#!/bin/bash\n#SBATCH --cpus-per-task=500\n./run\n"


class Sources(harness.FolderTest):
    maxDiff = None

    def test_a_profile_keeps_the_whole_model(self):
        for site in [*CLUSTERS.iterdir(), FIXTURES / "quirks"]:
            with self.subTest(site.name):
                self.assertEqual(model(self.write("p.yaml", imported(site))), model(site))

    def test_a_profile_opens_again_however_large(self):
        self.write("slurm.conf", "NodeName=DEFAULT CPUs=8 RealMemory=9000 Features=" + "f" * 150 + ",a,b,c,d\n" +
                   "".join(f"NodeName=n{i} Weight={i}\n" for i in range(2, 40002)) + "PartitionName=p Nodes=ALL\n")
        profile = self.write("p.yaml", imported("slurm.conf"))
        self.assertGreater(profile.stat().st_size, 10_000_000)
        self.assertIn("n[2-40001]  40000", sbgen("cluster", "show", "--isolated", profile).stdout)

    def test_saved_output_gives_the_same_model(self):
        newest = CAPTURES / "26.05"
        one_line = [newest / f"scontrol-{name}.txt"
                    for name in ("oneliner-node", "show-partition", "show-config")]
        pasted = "".join(f"$ a prompt\r\n{path.read_text()}" for path in one_line)
        for profile in (imported(CAPTURES / "22.05"), imported(newest), imported(*one_line),
                        imported("-", stdin=pasted.replace("\n", "\r\n"))):
            self.assertEqual(comparable(self.write("p.yaml", profile)),
                             comparable(CLUSTERS / "campus"))

    def test_all_three_give_the_same_findings(self):
        for number, options in enumerate(itertools.product(
                ["", "-p shared-gpu", "-p public-gpu,shared-cpu", "-p shared"],
                ["", "-N2", "-n 70", "-c 24", "-w gpu04"],
                ["", "--gres=gpu:a100:3", "--gpus=2 --gres=VramPerGpu:25G"],
                ["", "--mem=300G", "-t 1-0", "-C ib -L matlab:5"])):
            self.write(f"jobs/{number}.sh", f"#!/bin/bash\n#SBATCH -J x {' '.join(options)}\nsrun a\n")
        sites = [CLUSTERS / "campus", self.write("conf.yaml", imported(CLUSTERS / "campus")),
                 self.write("saved.yaml", imported(CAPTURES / "26.05"))]
        reports = [json.loads(sbgen("lint", "--isolated", "--format=json", "--slurm-version=24.05",
                                    "--site", site, "jobs").stdout)["files"] for site in sites]
        self.assertLessEqual({"ok", "rejected", "never-starts"},
                             {report["verdict"] for report in reports[0]})
        self.assertEqual(reports[1], reports[0])
        self.assertEqual(reports[2], reports[0])

    def test_qos_comes_with_any_source(self):
        shutil.copytree(CLUSTERS / "campus", "site")
        table = self.write("site/qos.txt", QOS)
        qos = model("site")["qos"]
        self.assertEqual(qos[1]["max_per_job"],
                         [{"name": "cpu", "count": 64}, {"name": "mem", "count": 192000}])
        self.assertEqual([each["max_time_minutes"] for each in qos], [None, 1440])
        for words in (["site"], [CLUSTERS / "campus", table], [CAPTURES / "26.05", table]):
            self.assertEqual(model(self.write("p.yaml", imported(*words)))["qos"], qos)

    def test_lines_that_end_in_cr_alone_are_refused(self):
        def with_cr(name, text):
            return self.write(name, text.replace("\n", "\r"))
        for words in ([CLUSTERS / "campus", with_cr("qos.txt", QOS)],
                      [with_cr("nodes.txt", (CAPTURES / "26.05/scontrol-show-node.txt").read_text())],
                      [with_cr("site/slurm.conf", (CLUSTERS / "campus/slurm.conf").read_text())]):
            done = sbgen("cluster", "import", *words)
            self.assertEqual((done.returncode, done.stdout), (2, ""))
            self.assertIn("its lines end in CR alone", done.stderr)

    def test_a_table_of_qos_in_utf_16_is_refused(self):
        shutil.copytree(CLUSTERS / "campus", "site")
        table = self.folder / "site/qos.txt"
        table.write_text(QOS, encoding="utf-16")
        for words in (["site"], [CLUSTERS / "campus", table]):
            done = sbgen("cluster", "import", *words)
            self.assertEqual((done.returncode, done.stdout), (2, ""))
            self.assertIn("qos.txt is in UTF-16", done.stderr)

    def test_a_value_with_zeroed_bytes_is_refused(self):
        self.write("site/slurm.conf", "ClusterName=c\nNodeName=a Gres=gpu:\0\0:2\nPartitionName=p Nodes=a\n")
        done = sbgen("cluster", "import", "site")
        self.assertEqual((done.returncode, done.stdout), (2, ""))
        self.assertIn("slurm.conf:2:", done.stderr)

    def test_output_that_is_incomplete_is_refused(self):
        nodes = CAPTURES / "26.05/scontrol-show-node.txt"
        for text, said in ((nodes.read_text(), "`scontrol show partition` is missing"),
                           ("  Name  MaxWall\n------ --------\n", "with -P"),
                           (nodes.read_text()[:200], "the record of big01 has no RealMemory")):
            done = sbgen("cluster", "import", "-", stdin=text)
            self.assertEqual((done.returncode, done.stdout), (2, ""))
            self.assertIn(said, done.stderr)

    def test_a_node_with_two_records_is_refused_unless_they_have_one_name(self):
        saved = "".join(path.read_text() for path in sorted((CAPTURES / "26.05").glob("scontrol-show-*.txt")))
        record = "\nNodeName={} CPUTot=8 RealMemory=9000 ThreadsPerCore=1\n"
        self.assertEqual(sbgen("cluster", "import", "-", stdin=saved + record.format("big01")).returncode, 0)
        done = sbgen("cluster", "import", "-", stdin=saved + record.format("big[01-02]"))
        self.assertEqual((done.returncode, done.stdout), (2, ""))
        self.assertIn("big01 in two different records", done.stderr)

    def test_a_live_import_reads_qos_or_says_why_not(self):
        saved = CAPTURES / "26.05"
        self.program("bin/scontrol", f"#!/bin/sh\nfor last; do :; done\nsed 's|^AccountingStorageType.*"
                     f"|AccountingStorageType = accounting_storage/slurmdbd|' "
                     f"{saved}/scontrol-show-$last.txt\n")
        env = {"PATH": f"{self.folder}/bin:/usr/bin:/bin"}
        self.program("bin/sacctmgr", f"#!/bin/sh\ncat <<END\n{QOS}END\n")
        self.assertIn("  - name: gpu\n    flags: [DenyOnLimit, NoDecay]\n", imported(env=env))
        self.write("bin/sacctmgr", "#!/bin/sh\necho no database >&2; exit 1\n")
        self.assertIn("no QOS limits, because sacctmgr failed: no database", imported(env=env))


class SlurmConf(harness.FolderTest):
    def load(self, text):
        return model(self.write("slurm.conf", text))

    def test_it_reads_the_same_however_it_is_saved(self):
        text = (CLUSTERS / "strict/slurm.conf").read_text()
        for variant in ("\ufeff" + text.replace("\n", "\r\n"), text.replace(" Max", " \\\n\tmax"),
                        text.replace("NodeName=", "  nodename = ") + "SlurmdLogFile=\nProlog=a b\n"):
            self.assertEqual(self.load(variant), model(CLUSTERS / "strict"))

    def test_includes_are_found_in_a_copy_of_the_folder(self):
        self.write("conf.d/demo-nodes.conf", "NodeName=n1 CPUs=4\nInclude parts.conf\n")
        self.write("parts.conf", "PartitionName=p Nodes=n1\n")
        found = self.load("ClusterName=Demo\nInclude /nonexistent/slurm/conf.d/%c-nodes.conf\n")
        self.assertEqual(found["partitions"][0]["nodes"], "n1")

    def test_settings(self):
        for line, key, value in (
                ("", "tracks_memory", True),
                ("SelectType=select/linear", "tracks_memory", False),
                ("SelectType=select/linear\nSelectTypeParameters=CR_Memory", "tracks_memory", True),
                ("SelectTypeParameters=CR_CPU,CR_LLN", "tracks_memory", False),
                ("JobSubmitPlugins=lua", "submit_filter", True),
                ("CliFilterPlugins=cli_filter/none", "submit_filter", False),
                ("PlugStackConfig=/x", "spank_plugins", True),
                ("MaxNodeCount=4", "dynamic_nodes", False),
                ("FastSchedule=0", "nodes_report_hardware", True),
                ("MaxNodeCount=5", "dynamic_nodes", True),
                ("AccountingStorageType=accounting_storage/none", "accounting", False),
                ("AccountingStorageEnforce=associations,safe", "ignores_qos_limits", False),
                ("PreemptMode=REQUEUE", "preemption_off", False),
                ("DefMemPerCPU=100\nDefMemPerNode=200", "default_memory_per_cpu_mib", None),
                ("SchedulerParameters=defer,Ignore_Prefer_Validation", "ignores_prefer_validation", True),
                ("SchedulerParameters=ignore_prefer_validation", "ignores_constraint_validation", False),
                ("SchedulerParameters=ignore_constraint_validation", "ignores_constraint_validation", True),
                ("SchedulerParameters=allow_zero_lic", "accepts_excess_licenses", True),
                ("LicenseParameters=RemoteFuzzyMatch", "matches_remote_licenses", True),
                ("AllowSpecResourcesUsage=YES", "allows_reserved_cores", True),
                ("AllowSpecResourcesUsage=0", "allows_reserved_cores", False),
                ("SelectTypeParameters=CR_Core,MULTIPLE_SHARING_GRES_PJ", "shards_may_span_gpus", True),
                ("MaxMemPerNode=UNLIMITED", "max_memory_per_node_mib", None),
                ("MaxArraySize=10k", "max_array_size", 10240)):
            with self.subTest(line):
                self.assertEqual(self.load(f"{line}\n{SMALL}")["cluster"][key], value)

    def test_a_partition_lifts_or_inherits_the_ceiling_of_memory(self):
        for own, ceiling in (("", 2000), ("MaxMemPerNode=0", 2000), ("MaxMemPerNode=UNLIMITED", None),
                             ("MaxMemPerCPU=UNLIMITED", None), ("MaxMemPerCPU=0", None),
                             ("MaxMemPerNode=0 MaxMemPerCPU=9000", 2000)):
            with self.subTest(own):
                found = self.load(f"MaxMemPerNode=2000\n{SMALL.strip()} {own}\n")
                partition = found["partitions"][0]
                self.assertEqual((partition["max_memory_per_node_mib"], partition["max_memory_per_cpu_mib"]),
                                 (ceiling, None))
                self.assertEqual(model(self.write("p.yaml", imported("slurm.conf"))), found)

    def test_a_relative_qos_is_in_percent(self):
        self.write("slurm.conf", SMALL + "PartitionName=half Nodes=n[1-2] QOS=part\nAccountingStorageEnforce=limits\n")
        self.write("qos.txt", "Name|Flags|MaxTRES\npart|Relative,DenyOnLimit|cpu=25\nall|Relative,DenyOnLimit|node=50\n")
        for options, verdict in (("-p half -n 4", "ok"), ("-p half -n 5", "rejected"),
                                 ("--qos=all -N 2", "ok"), ("--qos=all -N 3", "rejected")):
            self.assertEqual(harness.lint(f"#!/bin/bash\n#SBATCH {options}\nsrun a\n", "--site", ".")["verdict"],
                             verdict, options)

    def test_a_gres_conf_of_one_node_ties_no_other_node_to_its_sockets(self):
        nodes = "GresTypes=gpu\nNodeName=DEFAULT Sockets=2 CoresPerSocket=8\nNodeName=a Gres=gpu:1\nNodeName=b Gres=gpu:4\n"
        self.write("gres.conf", "Name=gpu File=/dev/nvidia0 Cores=0-7\n")
        for setting, sockets in (("", [[0], []]), ("SlurmctldParameters=enable_configless\n", [[0], [0]])):
            found = self.load(nodes + setting)["node_classes"]
            self.assertEqual([each["gres"][0]["sockets"] for each in found], sockets)

    def test_a_key_from_a_later_release_loses_no_node(self):
        self.write("gres.conf", "NodeName=a Name=gpu File=/dev/nvidia0 Cores=4-7\n")
        found = self.load("GresTypes=gpu\nNodeName=a Sockets=2 CoresPerSocket=4 Gres=gpu:1 Wattage=300\n")
        self.assertEqual([each["gres"][0]["sockets"] for each in found["node_classes"]], [[1]])

    def test_a_plugstack_conf_beside_it_means_spank(self):
        self.write("plugstack.conf", "")
        self.assertTrue(self.load(SMALL)["cluster"]["spank_plugins"])

    def test_reserved_cores(self):
        nodes = self.load("NodeName=DEFAULT Sockets=2 CoresPerSocket=4 ThreadsPerCore=2\n"
                          "NodeName=a CoreSpecCount=2\nNodeName=b CoreSpecCount=2 CpuSpecList=0-4\n"
                          "NodeName=c CoreSpecCount=8\n")["node_classes"]
        self.assertEqual([each["reserved_cores"] for each in nodes], [2, 3, 1])

    def test_a_huge_cluster_is_a_few_classes(self):
        found = self.load("NodeName=n[1-900000000] CPUs=8\nPartitionName=a Nodes=n[5-10,20]\n"
                          "PartitionName=b Nodes=ALL\n")
        self.assertEqual([(each["names"], each["count"]) for each in found["node_classes"]],
                         [("n[1-4,11-19,21-900000000]", 899999993), ("n[5-10,20]", 7)])

    def test_a_node_on_each_line_is_one_class(self):
        lines = "".join(f"NodeName=n{i} NodeAddr=a{i} CPUs=8\n" for i in range(20000, 0, -1))
        self.assertEqual([each["names"] for each in self.load(lines)["node_classes"]], ["n[1-20000]"])

    def test_nodes_that_differ_only_in_weight_share_a_row(self):
        self.write("slurm.conf", "".join(f"NodeName=n{i} CPUs={8 + i // 9} Weight={i}\n" for i in range(1, 10)))
        rows = sbgen("cluster", "show", "--isolated", ".").stdout.splitlines()[-2:]
        self.assertEqual([row.split()[:3] for row in rows], [["n[1-8]", "8", "8"], ["n9", "1", "9"]])

    def test_lists_past_the_limit_are_refused(self):
        partitions = "".join(f"PartitionName=p{i} Nodes=ALL\n" for i in range(30))
        done = sbgen("cluster", "show", self.write("x", "NodeName=r[1-40000]n1\n" + partitions))
        self.assertIn("more than the limit of 1000000 ranges", done.stderr)

    def test_a_malformed_one_gives_no_verdict(self):
        for line, said in (
                ("NodeName=m[1-4 CPUs=8", "slurm.conf:3: in 'm[1-4', a [ is not closed"),
                ("NodeName=m CPUs=many", "'many' is not a value that CPUs takes"),
                ("NodeName=m Memory=1000", "did you mean RealMemory?"),
                ("NodeName=m CPUs 500", "'CPUs' is not of the form Key=Value"),
                ("NodeName=m\n  CPUs=500", "CPUs is not on a NodeName or PartitionName line"),
                ("NodeName=n4 CPUs=500", "n4 is on more than one NodeName line"),
                ("NodeName=n4 CPUs=8 RealMemory=16000", "slurm.conf:3: n4 is on more than one"),
                ("NodeName=m[1 CPUs=8 RealMemory=16000", "slurm.conf:3: in 'm[1'"),
                ("PartitionName=main Nodes=n1", "partition main is already defined"),
                ("PartitionName=p Node=n1", "did you mean Nodes?"),
                ("PartitionName=p Nodes=n[1-6]", "no NodeName line defines n[5-6]"),
                ("PartitionName=p MaxTime=2h", "'2h' is not a value that MaxTime takes"),
                ("NodeName=m Feature=a\u00a0CPUs=500", "the value of Feature runs on into the next key"),
                ("Include /dev/stdin", "not a regular file"),
                ("Include more.conf", "more.conf: No such file"),
                ("Include *.conf", "no wildcard")):
            with self.subTest(line):
                self.write("slurm.conf", SMALL + line)
                report = harness.lint(TOO_BIG, "--site", ".")
                self.assertEqual((report["verdict"], harness.loud(report)), ("ok", ["malformed-site"]))
                done = sbgen("cluster", "show", ".")
                self.assertEqual(done.returncode, 1)
                self.assertIn(said, done.stderr)


class Discovery(harness.FolderTest):
    def lint(self, *words, **env):
        return sbgen("lint", "-", *words, stdin=TOO_BIG, env=env)

    def test_slurm_conf_is_used_unless_isolated(self):
        path = str(self.write("x.conf", SMALL))
        self.assertEqual(self.lint(SLURM_CONF=path).returncode, 1)
        self.assertEqual(self.lint("--isolated", SLURM_CONF=path).returncode, 0)

    def test_it_is_found_under_the_installation(self):
        self.write("slurm/etc/slurm.conf", SMALL)
        self.program("slurm/bin/scontrol", "#!/bin/sh\ntouch ran\n")
        self.write("slurm/lib/slurm/sched_builtin.so", "\x7fELF, but not really")
        self.assertEqual(self.lint(PATH=f"{self.folder}/slurm/bin").returncode, 1)
        self.assertFalse((self.folder / "ran").exists())

    def test_one_that_cannot_be_used_gets_one_line(self):
        for path, said in ((self.folder / "absent", "No such file"),
                           (self.write("bad", "NodeName=["), "bad:1:"),
                           (self.write("stub", "SlurmctldHost=head"), "has no partition")):
            done = self.lint(SLURM_CONF=str(path))
            self.assertEqual((done.returncode, done.stderr.count("\n")), (0, 1))
            self.assertIn(said, done.stderr)

    def test_one_that_is_named_must_be_readable(self):
        done = self.lint("--site", "absent")
        self.assertEqual(done.returncode, 2)
        self.assertIn("cannot read absent", done.stderr)


if __name__ == "__main__":
    unittest.main()
