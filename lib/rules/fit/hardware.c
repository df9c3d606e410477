/* Requests that the partition's nodes cannot hold. */
#include "rules/fit/fit_rules.h"

const Rule nodes_ruled_out_rule = {
    .name = "nodes-ruled-out",
    .summary = "--nodelist or --exclude leaves the job no node",
    .explanation = "A job gets the nodes of --nodelist, so they must be in its partition and not "
                   "excluded. --exclude must leave a node to run on.",
    .severity = SBGEN_ERROR,
    .verdict = SBGEN_VERDICT_REJECTED,
    .example = {.bad = "#SBATCH --nodelist=gpu1\n./solve\n",
                .good = "#SBATCH --nodelist=cpu1\n./solve\n",
                .cluster = EXAMPLE_CLUSTER},
};

const Rule constraint_unsatisfiable_rule = {
    .name = "constraint-unsatisfiable",
    .summary = "no node of the partition has the features together",
    .explanation = "The features exist, but not on one node of this partition. & and a comma "
                   "mean \"and\"; for either of two kinds of node write |.",
    .severity = SBGEN_ERROR,
    .verdict = SBGEN_VERDICT_REJECTED,
    .example = {.bad = "#SBATCH --constraint=skylake&ampere\n./solve\n",
                .good = "#SBATCH --constraint=skylake|ampere\n./solve\n",
                .cluster = EXAMPLE_CLUSTER},
};

const Rule gres_not_offered_rule = {
    .name = "gres-not-offered",
    .summary = "the partition has no node with the GPU or other GRES",
    .explanation = "The cluster has this resource, but not among the nodes that the job may use. "
                   "Most often the script asks for a GPU and names no partition, and the default "
                   "one has only CPUs. Slurm answers only that the requested node configuration "
                   "is not available.",
    .severity = SBGEN_ERROR,
    .verdict = SBGEN_VERDICT_REJECTED,
    .example = {.bad = "#SBATCH --gres=gpu:1\n./solve\n",
                .good = "#SBATCH --partition=gpu\n#SBATCH --gres=gpu:1\n./solve\n",
                .cluster = EXAMPLE_CLUSTER},
};

const Rule too_many_gpus_rule = {
    .name = "too-many-gpus",
    .summary = "the nodes have fewer GPUs, or less of a GRES, than the job needs",
    .explanation = "--gres and --gpus-per-node count for each node, not for the job, and one "
                   "task never spans nodes. Slurm answers only that the requested node "
                   "configuration is not available.",
    .severity = SBGEN_ERROR,
    .verdict = SBGEN_VERDICT_REJECTED,
    .example = {.bad =
                    "#SBATCH --partition=gpu\n#SBATCH --nodes=2\n#SBATCH --gres=gpu:8\n./solve\n",
                .good =
                    "#SBATCH --partition=gpu\n#SBATCH --nodes=2\n#SBATCH --gres=gpu:4\n./solve\n",
                .cluster = EXAMPLE_CLUSTER},
};

const Rule too_many_cpus_rule = {
    .name = "too-many-cpus",
    .summary = "the nodes have fewer CPUs than the job needs",
    .explanation = "All CPUs of a task lie on one node. A node offers fewer than it has when "
                   "cores are reserved for the system, when the job uses one thread of each "
                   "core, or under MaxCPUsPerNode. A job needs more than it asks for when "
                   "MaxMemPerCPU or DefCpuPerGPU adds CPUs.",
    .severity = SBGEN_ERROR,
    .verdict = SBGEN_VERDICT_REJECTED,
    .example = {.bad = "#SBATCH --cpus-per-task=64\n./solve\n",
                .good = "#SBATCH --cpus-per-task=32\n./solve\n",
                .cluster = EXAMPLE_CLUSTER},
};

const Rule too_much_memory_rule = {
    .name = "too-much-memory",
    .summary = "no node has the memory that the job needs on it",
    .explanation = "A node offers a little less than its nominal size: one sold as 128 GB may "
                   "offer 125G. Memory per CPU is multiplied by all the CPUs that the job gets "
                   "on the node, which with --exclusive is all of them.",
    .severity = SBGEN_ERROR,
    .verdict = SBGEN_VERDICT_REJECTED,
    .example = {.bad = "#SBATCH --mem=128G\n./solve\n",
                .good = "#SBATCH --mem=125G\n./solve\n",
                .cluster = EXAMPLE_CLUSTER},
};

const Rule node_layout_unavailable_rule = {
    .name = "node-layout-unavailable",
    .summary = "no node has the sockets, cores, threads or temporary disk that the job asks for",
    .explanation = "--sockets-per-node, --cores-per-socket, --threads-per-core and --tmp select "
                   "nodes that have at least so much, and --ntasks-per-socket limits the tasks "
                   "that a node can hold. Slurm answers only that the requested node "
                   "configuration is not available.",
    .severity = SBGEN_ERROR,
    .verdict = SBGEN_VERDICT_REJECTED,
    .example =
        {.bad =
             "#SBATCH --nodes=1\n#SBATCH --ntasks=4\n#SBATCH --ntasks-per-socket=1\nsrun ./solve\n",
         .good =
             "#SBATCH --nodes=1\n#SBATCH --ntasks=4\n#SBATCH --ntasks-per-socket=2\nsrun ./solve\n",
         .cluster = EXAMPLE_CLUSTER},
};

const Rule too_few_nodes_rule = {
    .name = "too-few-nodes",
    .summary = "the partition has fewer suitable nodes than the job needs",
    .explanation = "Only nodes that have the job's features, GPUs, CPUs and memory count. On "
                   "most releases a job with more nodes than the whole partition has is "
                   "accepted, and waits forever.",
    .severity = SBGEN_ERROR,
    .verdict = SBGEN_VERDICT_REJECTED,
    .example = {.bad = "#SBATCH --nodes=6\nsrun ./solve\n",
                .good = "#SBATCH --nodes=4\nsrun ./solve\n",
                .cluster = EXAMPLE_CLUSTER},
};

const Rule job_unplaceable_rule = {
    .name = "job-unplaceable",
    .summary = "Slurm's way of choosing nodes finds no layout for the job",
    .explanation = "The nodes have enough in total, but Slurm hands out a job's CPUs and GPUs "
                   "node by node, and with this mix of options runs out of one before it has "
                   "found the other. Stating the layout, with --nodes and counts per node, "
                   "avoids the search.",
    .severity = SBGEN_ERROR,
    .verdict = SBGEN_VERDICT_REJECTED,
    .example =
        {.bad =
             "#SBATCH --partition=gpu\n#SBATCH --gpus=2\n#SBATCH --ntasks-per-gpu=1\n#SBATCH --cpus-per-task=2\nsrun ./solve\n",
         .good =
             "#SBATCH --partition=gpu\n#SBATCH --nodes=1\n#SBATCH --gpus-per-node=2\n#SBATCH --ntasks-per-node=2\n#SBATCH --cpus-per-task=2\nsrun ./solve\n",
         .cluster = EXAMPLE_CLUSTER,
         .release = 2411},
};
