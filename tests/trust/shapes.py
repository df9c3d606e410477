"""Inputs that grow in one way each. In a text, <<...>> is written once for each number up to the
size, with @ as that number and ^ as the one before."""
import contextlib
import json
import re
import tempfile
from pathlib import Path

from harness import CLUSTERS
from usage import capped

HEAD = "#!/bin/bash\n#SBATCH -N2 -n4 --gpus-per-node=2 -a 1-4 --signal=B:USR1@60\n"
CONF = "ClusterName=c\nSlurmctldHost=c\nSelectType=select/cons_tres\nGresTypes=gpu\n"
ALL = "PartitionName=all Nodes=ALL Default=YES\n"
CAMPUS = f"--site {CLUSTERS / 'campus'}"

BODIES = {
    "commands": "<<./a @\n>>",
    "variables": "<<v@=$v^\n>>srun -n $v1 a\n",
    "exports": "<<export V@=1\n>><<srun a $V@\n>>",
    "unexported variables": "<<V@=1\n>><<srun bash -c 'a $V@'\n>>",
    "a growing variable": '<<v="$v $x@"\n>>srun a $v\n',
    "an array": "a=(<<@ >>)\n<<srun b ${a[@]}\n>>",
    "functions": "<<f@() { srun a; }\n>><<f@\n>>",
    "a chain of calls": "<<f@() { f^; f^; }\nf@\n>>",
    "steps in the background": "<<srun -n1 a @ &\n>>",
    "waits": "<<srun -n1 a &\nwait $!\n>>",
    "faulty steps": "<<srun -n9 --gpus=9 --mem=2x a > out\n>>",
    "launchers": "<<mpirun -np 9 a\ntorchrun --nproc_per_node=9 a.py\nCUDA_VISIBLE_DEVICES=7 a\n>>",
    "branches": "<<v@=1\n>><<if a; then v@=2; else srun a; fi\n>>",
    "one long if": "if a; then b\n<<elif a; then v@=1\n>>fi\n",
    "one long case": "case $SLURM_ARRAY_TASK_ID in\n<<@) v@=1; srun a;;\n>>esac\n",
    "loops": "<<for i in 1 2 3; do v@=$i; srun a & done\n>>",
    "loops over input": "<<while read x; do srun a $x; done < list\n>>",
    "paths beside the script": "<<a $(dirname $0)/x@\n>>",
    "traps": "<<trap 'f@' USR1\nf@() { a; }\na\n>>",
    "here-documents": "<<cat <\0<E\n#SBATCH -n@\nE\n>>",
    "unset variables": "<<a $SLURM_ARRAY_TASKID $PBS_JOBID $SLURM_CPUS_PER_TASK $SLURM_X@\n>>",
    "chained submissions": "<<j@=$(sbatch a)\nsbatch -d afterok:$j@ b\n>>",
    "calls in a step": "f() { a; }\nsrun bash -c '<<f\n>>'\n",
    "guards": "<<[ $SLURM_ARRAY_TASK_ID = @ ] && exit\nfor n in 1 2; do srun -n $n a > o; done\n>>",
    "scratch files": "<<cd $TMPDIR\ncp a $TMPDIR/@\nrm -r @\n>>",
    "a long line": "<<srun -n9 é; >>\n",
    "a long pipeline": "<<srun a | >>b\n",
    "a long list": "<<srun a && >>b\n",
    "a long command": "srun <<-n1 --x@ >>a <<$v@ >>\n",
    "a long word": "a <<$v@'x'\"y\">>\n",
    "brackets left open": "<<$(( ${ [[ ` (( \n>>",
    "syntax errors": "<<done ) fi }\n>>",
    "late directives": "a\n<<#SBATCH --mem=@G\n>>",
    "suppressions": "<<# sbgen: ignore=steps\nsrun -n9 a\n>>",
    "CRLF": "<<a\r\n>>",
}
HEADERS = {
    "comments": "<<# a @\n>>",
    "repeated directives": "<<#SBATCH -t 2h\n>>",
    "unknown options": "<<#SBATCH --option@\n>>",
    "indented directives": "<< #SBATCH -J @\n>>",
    "misspelt directives": "<<#SBTACH -J @\n>>",
    "directives of PBS": "<<#PBS -l nodes=@:ppn=2\n>>",
    "chunks of PBS": "#PBS -l select=<<1:ncpus=@+>>1 -v <<V@=1,>>A\n<<a $PBS_X@\n>>",
    "directives of Grid Engine": "<<#$ -l r@=1 -hold_jid @\n>>",
    "requirements of LSF": "#BSUB -R <<rusage[mem=@]>> -w <<done(@)&&>>1\n",
    "launchers of LSF": "#BSUB -nnodes 2\n<<jsrun -n @ -b none a $LSB_JOBID $LSB_HOSTS; >>\n",
    "typographic dashes": "#SBATCH -J <<–\u00a0>>\n",
    "features": "#SBATCH -C <<f@|>>ib\n",
    "counted features": "#SBATCH -C [<<f@*1&>>ib*1]\n",
    "GRES": "#SBATCH --gres=<<g@:1,>>gpu:1\n",
    "partitions": "#SBATCH -p <<p@,cpu,>>cpu\n",
    "hosts": "#SBATCH -w <<h@x,>>cpu01 -x <<@h,>>cpu02\n",
    "indices": "#SBATCH -a <<@-3999999:@,>>1\n",
    "dependencies": "#SBATCH -d <<afterok:@,>>singleton\n",
    "licences": "#SBATCH -L <<l@:1,>>l\n",
    "exported names": "#SBATCH --export=<<V@=1,>>X\n<<srun a $V@\n>>",
    "patterns in a file name": "#SBATCH -o <<%j$v%q/>>\n",
}
SITES = {
    "nodes": ("<<NodeName=n@ CPUs=8 RealMemory=9000\n>>" + ALL, ""),
    "scattered nodes": ("NodeName=n[<<@0,>>1] CPUs=8\n" + ALL, ""),
    "node classes": ("<<NodeName=n@ CPUs=8 RealMemory=@ Gres=gpu:t@:2\n>>" + ALL,
                     "<<NodeName=n@ Name=gpu Type=t@ File=/dev/nvidia[0-1]\n>>"),
    "partitions": ("<<NodeName=n@ CPUs=8 RealMemory=@\nPartitionName=p@ Nodes=n@ Default=YES\n>>", ""),
    "partitions of all nodes": ("NodeName=n[1-9]\n<<PartitionName=p@ Nodes=ALL\n>>" + ALL, ""),
    "features": ("<<NodeName=n@ Features=f@,ib\n>>" + ALL, ""),
    "features of one node": ("NodeName=n Features=<<f@,>>ib\n" + ALL, ""),
    "node sets": ("<<NodeName=n@ Features=f@\nNodeSet=s@ Feature=f@\n>>" + ALL, ""),
    "repeated nodes": ("<<NodeName=n1\n>>" + ALL, ""),
    "unknown nodes": ("<<NodeName=n@x\nPartitionName=p@ Nodes=m@\n>>", ""),
    "repeated keys": ("NodeName=n\n" + ALL + "<<MaxArraySize=@\nWaitTime=@\n>>", ""),
    "unknown keys": ("NodeName=n\n<<Key@=1\n>>" + ALL, ""),
    "licences": ("NodeName=n\nLicenses=<<l@:1,>>l\n" + ALL, ""),
    "a long line": ("NodeName=n <<CPUs=@ \\\n>>\n" + ALL, ""),
}
LOGS = {
    "lines": "<<epoch @ loss 0.5\n>>",
    "messages": "<<srun: error: n@: task @: Out Of Memory\n>>",
    "one line": "<<error: oom-kill DUE TO >>",
    "records": "<<JobId=@ JobState=PENDING Reason=Resources Partition=cpu NumNodes=@\n\n>>",
    "rows": "JobID|State|ExitCode|NodeList\n<<@|FAILED|1:0|n@\n@.0|FAILED|0:9|n@\n>>",
    "a queue": "JOBID PARTITION NAME USER ST TIME NODES NODELIST(REASON)\n"
               "<<@ cpu a u PD 0:00 1 (Reason@)\n>>",
}
JOB = "#!/bin/bash\n#SBATCH -N3 -c9 --gres=gpu:3 --mem=99G -C 'ib|x'\nsrun a\n"
PROFILE = "version: 1\nnodes:\n- {names: n, cpus: 4, memory: 4G}\npartitions:\n- {name: p, nodes: n, default: true}\n"
HISTORY = "JobID|JobName|State|Elapsed|ReqMem|MaxRSS|SubmitLine\n"
HISTORIES = {
    "runs": "<<@|job.sh|COMPLETED|01:00|9G|@K|sbatch job.sh @\n>>",
    "arrays": "<<@_1|a@|FAILED|01:00|9G|1G|\n>>",
    "tasks": "<<1_@0|job.sh|TIMEOUT|01:00|9G||sbatch job.sh\n>>",
    "steps": "1|job.sh|FAILED|01:00|9G||\n<<1.@|a|FAILED|01:00||@K|\n>>",
    "a submit line": "1|job.sh|FAILED|01:00|9G||sbatch<< -J a@ b>> job.sh<< @>>\n",
    "broken rows": "1|job.sh|FAILED|01:00|9G||\n<<@|a\nb|c\n>>",
}
OTHERS = {
    "fences": ({"a.md": "<<```sh\n#SBATCH -t 2h\n```\n>>"}, ["lint a.md", "lint --diff a.md"]),
    "one fence": ({"a.md": "  ```sh\n  #SBATCH -n1\n<<  srun -n9 a\n>>  ```\n"}, ["lint a.md"]),
    "scontrol's nodes": ({"saved": "SLURM_VERSION = 24.05.8\n\n<<NodeName=n@ CPUTot=8 Sockets=1 CoresPerSocket=8 ThreadsPerCore=1 RealMemory=@ Partitions=p@\n\n"
                                   "PartitionName=p@ Nodes=n@ TotalNodes=1 State=UP\n\n>>"},
                         ["cluster import saved", "cluster check saved", "why saved"]),
    "steps and node classes": ({"slurm.conf": CONF + SITES["features"][0], "job.sh":
                                "#!/bin/sh\n#SBATCH -n2\n<<srun -n@ --mem=@ a\n>>"}, ["lint --site . job.sh"]),
    "hosts and node classes": ({"slurm.conf": CONF + "<<NodeName=n@x RealMemory=@\n>>" + ALL, "job.sh":
                                "#!/bin/sh\n#SBATCH -N1 -w <<n@x,>>n1x -x <<m@x,>>n2x\na\n"},
                               ["lint --site . job.sh", "lint --site . job.sh -- -x n2x"]),
    "partitions on both sides": ({"slurm.conf": CONF + SITES["partitions"][0], "job.sh":
                                  "#!/bin/sh\n#SBATCH -c9 -p <<p@,>>p1\na\n"}, ["lint --site . job.sh"]),
    "GPU types": ({"slurm.conf": CONF + "<<NodeName=n@ CPUs=8 RealMemory=9@ Gres=gpu:a100_@:2 Features=h@\n>>" + ALL,
                   "job.sh": "#!/bin/sh\n#SBATCH --gres=gpu:a100_1:3\na\n"},
                  ["lint --site . job.sh", "new --site . --gpus=1 --vram 20G"]),
    "partitions with GPUs": ({"slurm.conf": CONF + "<<NodeName=n@ RealMemory=9@ Gres=gpu:a100:2\n"
                                                   "PartitionName=p@ Nodes=n@\n>>"},
                             ["new --site . --gpus=1 --vram 20G", "new --site . --gpus=1 --vram 200G"]),
    "licences on both sides": ({"slurm.conf": CONF + SITES["licences"][0], "job.sh":
                                "#!/bin/sh\n#SBATCH -L <<l@:2,m@,>>l\na\n"}, ["lint --site . job.sh"]),
    "features on both sides": ({"slurm.conf": CONF + SITES["features"][0], "job.sh":
                                "#!/bin/sh\n#SBATCH -N2 -C [<<f@|>>f1]\na\n"}, ["lint --site . job.sh"]),
    "GRES names and devices": ({"slurm.conf": CONF + "GresTypes=<<g@,>>gpu\n<<NodeName=n@ Gres=g@:1\n>>" + ALL,
                                "gres.conf": "<<NodeName=n@ Name=g@ File=/dev/card@\n>>",
                                "cgroup_allowed_devices_file.conf": "<</dev/other@\n>>"}, ["cluster check ."]),
    "QOS": ({"slurm.conf": CONF + "NodeName=n\n" + ALL, "qos.txt": "Name|MaxWall\n<<q@|@\n>>"},
            ["cluster import .", "lint --site . job.sh -- -q none"]),
    "users and accounts": ({"slurm.conf": CONF + "AccountingStorageEnforce=limits,qos\nNodeName=n\n" + ALL,
                            "qos.txt": "Name|Flags|MaxWall\nnormal||\n", "users.txt": "User|Def Acct\n<<u@|a@\n>>",
                            "assoc.txt": "Account|ParentName|User|QOS|MaxWall\nroot|||normal|\n<<a@|root|||\na@||u@||1\na@||me||1\n>>"},
                           ["cluster import --all-users .", "cluster show --site . --user me", "lint --site . job.sh -- -t 5",
                            "lint --site . --user u1 job.sh -- -A none"]),
    "reservations": ({"slurm.conf": CONF + "<<NodeName=n@\n>>" + ALL, "reservations.txt":
                      "<<ReservationName=r@ StartTime=2020-01-01T00:00:00 EndTime=2020-01-02T00:00:00 Nodes=n@\n>>"},
                     ["cluster import .", "lint --site . job.sh", "lint --site . job.sh -- --reservation=none"]),
    "a profile's nodes": ({"profile.yaml": "version: 1\nnodes:\n<<- {names: n@, cpus: 4, memory: @}\n>>"
                                           "partitions:\n<<- {name: p@, nodes: n@}\n>>"},
                          ["cluster show --site .", "lint --site . job.sh"]),
    "a policy": ({"profile.yaml": PROFILE + "policy:\n  patterns:\n"
                                            "<<  - {option: mem, pattern: a@}\n>>"
                                            "  spank:\n<<  - {option: o@}\n>>"},
                 ["lint --site . job.sh"]),
    "settings": ({".sbgen.yaml": "ignore: [<<idle,>>]\npath_ignores:\n<<  d@/: fit\n>>"},
                 ["config", "lint job.sh", "new"]),
    "excluded hosts and named partitions": (
        {"slurm.conf": CONF + "NodeName=n[1-100000]\n<<PartitionName=p@ Nodes=n@ MaxTime=5\n>>",
         "job.sh": "#!/bin/sh\n#SBATCH -t 9 -p <<p@,>>p1\n#SBATCH -x <<n@0,>>n1\na\n"},
        ["new --site . --from job.sh"]),
    "a sheet's rows": ({"s.csv": 'id,v\n<<s@,"a ""@"""\n# note\n>>'},
                       [f"new {CAMPUS} --samples s.csv -- a {{id}} {{v}}", "new --template array --set list=s.csv --array=1"]),
    "a sheet's columns": ({"s.csv": "<<c@,>>\n<<@,>>\n<<@,>>\n"}, ["new --samples s.csv -- a {c1} {c99}"]),
    "a sweep's values and uses": ({"a.yaml": "sweep:\n  v: <<(@,>>\ncommand: a <<{v} '{v}' >>\n"}, ["new --from a.yaml"]),
    "a catalogue": ({".sbgen.yaml": "messages: m.yaml\n", "log": "<<@-@ fault\n>>",
                     "m.yaml": "<<- {name: m@, text: [@-@ fault], summary: s, cause: c, change: [c],"
                               " waiting: futile}\n>>"}, ["why log"]),
    "a spec": ({"a.yaml": "environment:\n<<  V@: 1\n>>modules: [<<m@,>>]\ncommand: [<<w@,>>]\n"},
               ["new --from a.yaml"]),
    "a template": ({"t.j2": "<<{% set v@ = 1 %}echo {{ v@ }}\n>>"}, ["new --template ./t.j2"]),
    "a template's lookups": ({"t.j2": "<<{% set v@ = 1 %}echo {{ tasks }}\n>>"}, ["new --template ./t.j2"]),
    "parameters": ({"t.j2": "{#\n<<parameter: p@=1 a\n>>#}\na\n",
                    "a.yaml": "template: ./t.j2\nparameters:\n<<  p@: 2\n>>"}, ["new --from a.yaml"]),
    "a line of RELION's tokens": ({"a.sh": "#!/bin/sh\n#SBATCH -n1\na <<XXXxXXX >>\nXXXcommandXXX\n"}, ["lint a.sh"]),
    "a lane": ({"a.sh": "#!/bin/sh\n#SBATCH -n1\n<<a {{v@}}\n>>{{ run_cmd }}\n"}, ["lint a.sh"]),
    "a lane's findings": ({"a.sh": "#!/bin/sh\n#SBATCH -n1\n<<srun -n9 a\n>>{{ run_cmd }}\n"},
                          ["lint a.sh"]),
    "a lane for RELION": ({"a.sh": "#!/bin/sh\n#SBATCH -n1\n<<a XXXx@XXX\n>>XXXcommandXXX\n"},
                          ["lint a.sh"]),
    "a lane's keys": ({"cluster_info.json": '{<<"k@":1,>>"name":"a"}'}, ["lint cluster_info.json"]),
}


def grown(text, size):
    def repeat(match):
        return "".join(match[1].replace("@", str(number)).replace("^", str(number - 1))
                       for number in range(1, size + 1))
    return re.sub(r"<<(.*?)>>", repeat, text, flags=re.S).replace("\0", "")


def frame(body):
    return f"Content-Length: {len(body)}\r\n\r\n{body}"


def editor_session(script):
    """What an editor sends to open a script and ask about its end."""
    document = {"uri": "untitled:job"}
    end = {"line": script.count("\n") - 1, "character": 9}
    whole = {"start": {"line": 0, "character": 0}, "end": end}
    messages = [{"id": 1, "method": "initialize"},
                {"method": "textDocument/didOpen", "params": {"textDocument": {**document, "text": script}}},
                *({"id": 2, "method": f"textDocument/{method}",
                   "params": {"textDocument": document, "position": end, "range": whole}}
                  for method in ("hover", "completion", "codeAction")),
                {"id": 3, "method": "shutdown"}]
    return "".join(frame(json.dumps(message)) for message in messages)


def shapes():
    """(name, files, commands). A command `lsp` is given a session on job.sh."""
    scripts = {**{name: HEAD + body for name, body in BODIES.items()},
               **{name: "#!/bin/bash\n" + header + "a\n" for name, header in HEADERS.items()}}
    for name, script in scripts.items():
        yield f"script: {name}", {"job.sh": script}, [
            f"lint {CAMPUS} job.sh", "lint --diff --unsafe-fixes job.sh", f"show {CAMPUS} job.sh",
            "new --from job.sh", "lsp"]
    for name, (slurm_conf, gres_conf) in SITES.items():
        yield f"cluster: {name}", {"slurm.conf": CONF + slurm_conf, "gres.conf": gres_conf, "job.sh": JOB}, [
            "lint --site . job.sh", "new --site . --gpus=3 --vram 20G", "new --site . -n 64",
            "cluster show --site .", "cluster import .", "cluster check ."]
    for name, log in LOGS.items():
        yield f"log: {name}", {"log": log}, [f"why {CAMPUS} log"]
    for name, rows in HISTORIES.items():
        yield f"history: {name}", {"saved": HISTORY + rows, "job.sh": JOB}, [
            "usage --by job saved", "usage --format json saved", "tune --history saved job.sh",
            "retry --history saved --script job.sh 1"]
    for name, (files, commands) in OTHERS.items():
        yield name, {"job.sh": JOB, **files}, commands


def run_grown(files, commands, size):
    """Runs each command, under caps, in a scratch folder that holds the files at this size."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, text in files.items():
            Path(name).write_bytes(grown(text, size).encode())
        Path("session").write_bytes(editor_session(grown(files.get("job.sh", ""), size)).encode())
        return [capped(*command.split(), stdin="session") for command in commands]
