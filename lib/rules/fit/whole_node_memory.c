#include "rules/fit/fit_rules.h"

static void check(Lint *lint, const Request *request)
{
    const Fit *fit = lint_fit(lint, request);
    const Allocation *allocation = &fit->allocation;
    if (!fit->placed || allocation->memory_source != SOURCE_WHOLE_NODE || allocation->whole_nodes ||
        allocation->memory_mib <= allocation->nodes /* RealMemory is unset */ ||
        lint->cluster->has_submit_filter)
        return;
    const Placement *placement = allocation->placements.items;
    const NodeClass *class = placement->class;
    int64_t cpus = node_usable_cpus(class), gpus = node_gpus(class);
    if (placement->cpus > cpus / 2 || (gpus && placement->gpus == gpus))
        return;
    int64_t share = number_times(placement->memory_mib / cpus, placement->cpus);
    Finding *finding = fit_report(
        lint, request, OPT_MEM,
        str_format(
            lint->arena,
            "the job will take all %.*s of a node's memory for %" PRId64 " of its %" PRId64
            " CPUs, because it asks for "
            "none and partition %.*s has no default; it waits for an empty node, and keeps other jobs off it",
            STR_ARG(memory_print(lint->arena, placement->memory_mib)), placement->cpus, cpus,
            STR_ARG(fit->partition->name)));
    finding_help(finding, "ask for what it needs; its %s share of the node is about --mem=%s",
                 placement->cpus == 1 ? "CPU's" : "CPUs'", about_memory(lint->arena, share).ptr);
}

const Rule whole_node_memory_rule = {
    .name = "whole-node-memory",
    .summary = "a small job takes a whole node's memory by default",
    .explanation =
        "Where Slurm allocates memory and the site sets no default, a job without --mem or "
        "--mem-per-cpu is given all the memory of each of its nodes. It cannot start beside "
        "another job, and none can start beside it, so the tasks of an array run one to a node.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "#SBATCH --partition=plain\n./solve\n",
                .good = "#SBATCH --partition=plain\n#SBATCH --mem=4G\n./solve\n",
                .cluster = EXAMPLE_CLUSTER "PartitionName=plain Nodes=cpu[1-4]\n"},
    .check_request = check,
};
