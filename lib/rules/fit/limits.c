/* The states and limits of partitions, and of QOS. */
#include "rules/fit/fit_rules.h"

const Rule partition_unavailable_rule = {
    .name = "partition-unavailable",
    .summary = "the partition is down, draining or inactive",
    .explanation = "An inactive or draining partition refuses jobs. One that is down queues them "
                   "and starts none, until the site brings it up.",
    .severity = SBGEN_ERROR,
    .verdict = SBGEN_VERDICT_REJECTED,
    .example = {.bad = "#SBATCH --partition=old\n./solve\n",
                .good = "#SBATCH --partition=main\n./solve\n",
                .cluster = EXAMPLE_CLUSTER "PartitionName=old Nodes=cpu1 State=INACTIVE\n"},
};

const Rule partition_access_rule = {
    .name = "partition-access",
    .summary = "the partition does not admit the job's QOS or account, or needs a reservation",
    .explanation = "A partition can be limited to certain QOS or accounts, or to jobs within a "
                   "reservation. Depending on EnforcePartLimits, other jobs are refused or wait "
                   "forever.",
    .severity = SBGEN_ERROR,
    .verdict = SBGEN_VERDICT_NEVER_STARTS,
    .example = {.bad = "#SBATCH --partition=owners\n#SBATCH --qos=normal\n./solve\n",
                .good = "#SBATCH --partition=main\n#SBATCH --qos=normal\n./solve\n",
                .cluster = EXAMPLE_CLUSTER "PartitionName=owners Nodes=cpu1 AllowQos=owner\n"},
};

const Rule partition_time_limit_rule = {
    .name = "partition-time-limit",
    .summary = "--time is above the partition's MaxTime",
    .explanation = "Unless the site sets EnforcePartLimits, Slurm accepts such a job, and "
                   "`sbatch --test-only` passes it. It then waits forever with the reason "
                   "PartitionTimeLimit. --time=0 asks for unlimited time, and meets the same "
                   "end.",
    .severity = SBGEN_ERROR,
    .verdict = SBGEN_VERDICT_NEVER_STARTS,
    .fix = SBGEN_FIX_UNSAFE,
    .example = {.bad = "#SBATCH --time=1-00:00:00\n./solve\n",
                .good = "#SBATCH --time=12:00:00\n./solve\n",
                .cluster = EXAMPLE_CLUSTER},
};

const Rule partition_node_limit_rule = {
    .name = "partition-node-limit",
    .summary = "the node count is outside the partition's MinNodes and MaxNodes",
    .explanation = "The upper end of a range counts too: --nodes=1-4 is over a MaxNodes of 2. "
                   "Slurm 26.05 takes the task count of a job without --nodes as that upper end. "
                   "Depending on EnforcePartLimits the job is refused, or waits forever with the "
                   "reason PartitionNodeLimit.",
    .severity = SBGEN_ERROR,
    .verdict = SBGEN_VERDICT_NEVER_STARTS,
    .fix = SBGEN_FIX_UNSAFE,
    .example = {.bad = "#SBATCH --partition=small\n#SBATCH --nodes=2\n./solve\n",
                .good = "#SBATCH --partition=small\n#SBATCH --nodes=1\n./solve\n",
                .cluster = EXAMPLE_CLUSTER
                "PartitionName=small Nodes=cpu[1-4] MaxNodes=1 DefMemPerCPU=2000\n"},
};

const Rule memory_above_ceiling_rule = {
    .name = "memory-above-ceiling",
    .summary = "the job's memory on a node is above MaxMemPerNode",
    .explanation = "A site can cap the memory of a job on each node below what the node has. "
                   "Memory per CPU counts for all of the job's CPUs there, and --mem=0, or no "
                   "memory option where there is no default, counts as the whole node.",
    .severity = SBGEN_ERROR,
    .verdict = SBGEN_VERDICT_NEVER_STARTS,
    .example = {.bad = "#SBATCH --partition=capped\n#SBATCH --mem=100G\n./solve\n",
                .good = "#SBATCH --partition=capped\n#SBATCH --mem=60G\n./solve\n",
                .cluster =
                    EXAMPLE_CLUSTER "PartitionName=capped Nodes=cpu[1-4] MaxMemPerNode=64000\n"},
};

const Rule qos_limit_rule = {
    .name = "qos-limit",
    .summary = "the job by itself is over a limit of its QOS",
    .explanation = "The QOS of the job and that of its partition limit time, CPUs, memory, nodes "
                   "and GPUs. With the flag DenyOnLimit a job over a limit is refused; without "
                   "it, it waits forever. At the start, whole cores and nodes are counted. "
                   "Each task of an array counts against MaxSubmitJobs. Only this job is "
                   "counted, not your others.",
    .severity = SBGEN_ERROR,
    .verdict = SBGEN_VERDICT_NEVER_STARTS,
    .fix = SBGEN_FIX_UNSAFE,
    .example = {.bad = "#SBATCH --qos=quick\n#SBATCH --time=6:00:00\n./solve\n",
                .good = "#SBATCH --qos=quick\n#SBATCH --time=2:00:00\n./solve\n",
                .profile = EXAMPLE_QOS_PROFILE},
};
