/* What a NodeName line says of the machine. */
#include "rules/configuration/files.h"

#define ASK_SLURMD "`slurmd -C` on the node prints the line to use"

static Item cpus_item(const NodeDefinition *node)
{
    Item cpus = definition_item(&node->definition, "CPUs");
    return cpus.entry ? cpus : definition_item(&node->definition, "Procs");
}

/* With FastSchedule=0, the releases that have it go by what the nodes report. A login node, in no
 * partition, needs no hardware. */
static bool is_described_in_full(const SlurmFiles *files, const NodeDefinition *node)
{
    return files->is_complete && node->is_sound &&
           (node->is_in_partition || !files->partitions.count) &&
           item_number(files_setting(files, "FastSchedule"), 1) != 0;
}

static void check_topology(Lint *lint)
{
    VEC_EACH (node, lint->slurm_files->nodes) {
        const NodeClass *hardware = &node->hardware;
        Item cpus = cpus_item(node);
        int64_t written = item_number(cpus, 0);
        int64_t cores = node_cores(hardware);
        int64_t threads = number_times(cores, hardware->threads_per_core);
        if (!node->is_sound || !written || written == cores || written == threads)
            continue;
        Finding *finding = report_item(
            lint, cpus,
            "%" PRId64 " socket%s x %" PRId64 " core%s x %" PRId64 " thread%s is %" PRId64
            " CPU%s, not %" PRId64 "; Slurm will count %" PRId64 ", and drain %s if it has fewer",
            hardware->sockets, plural(hardware->sockets), hardware->cores_per_socket,
            plural(hardware->cores_per_socket), hardware->threads_per_core,
            plural(hardware->threads_per_core), threads, plural(threads), written, hardware->cpus,
            hosts_text(lint->arena, &node->definition.hosts));
        finding_help(finding, ASK_SLURMD "; to keep CPUs from jobs, use CoreSpecCount");
    }
}

const Rule node_topology_mismatch_rule = {
    .name = "node-topology-mismatch",
    .summary = "a node's CPUs are not its sockets times cores times threads",
    .explanation =
        "CPUs must be the number of threads, or of cores. Slurm replaces any other number by "
        "the product, so the node offers more or fewer CPUs than you wrote.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "NodeName=n1 CPUs=48 Sockets=2 CoresPerSocket=16 ThreadsPerCore=2\n",
                .good = "NodeName=n1 CPUs=64 Sockets=2 CoresPerSocket=16 ThreadsPerCore=2\n"},
    .check = check_topology,
};

static void check_cpus(Lint *lint)
{
    VEC_EACH (node, lint->slurm_files->nodes)
        if (is_described_in_full(lint->slurm_files, node) && node->hardware.cpus == 1 &&
            !cpus_item(node).entry && !definition_item(&node->definition, "CoresPerSocket").entry)
            finding_help(report_item(lint, node->definition.name,
                                     "with no CPUs or CoresPerSocket, Slurm gives %s one CPU",
                                     hosts_text(lint->arena, &node->definition.hosts)),
                         ASK_SLURMD);
}

const Rule node_cpus_unset_rule = {
    .name = "node-cpus-unset",
    .summary = "a node has no CPU count, and so counts as one CPU",
    .explanation = "Slurm schedules by slurm.conf, not by what the node reports.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "NodeName=n1 RealMemory=64000\n",
                .good = "NodeName=n1 CPUs=16 RealMemory=64000\n"},
    .check = check_cpus,
};

static void check_memory_unset(Lint *lint)
{
    VEC_EACH (node, lint->slurm_files->nodes)
        if (is_described_in_full(lint->slurm_files, node) &&
            !definition_item(&node->definition, "RealMemory").entry)
            finding_help(
                report_item(lint, node->definition.name,
                            "with no RealMemory, Slurm gives %s 1 MB, and refuses jobs that "
                            "ask for more",
                            hosts_text(lint->arena, &node->definition.hosts)),
                "add RealMemory, a little below what `slurmd -C` prints on the node");
}

const Rule node_memory_unset_rule = {
    .name = "node-memory-unset",
    .summary = "a node has no RealMemory, and so counts as 1 MB",
    .explanation =
        "Slurm schedules by slurm.conf, not by what the node reports. Even where memory is not "
        "allocated, a job's --mem is compared with RealMemory.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "NodeName=n1 CPUs=16\n", .good = "NodeName=n1 CPUs=16 RealMemory=64000\n"},
    .check = check_memory_unset,
};

/* The setting that leaves jobs nothing, or names CPUs that the node lacks; absent if none does. */
static Item excessive_reservation(const NodeDefinition *node)
{
    const Hostlist *listed = &node->written.reserved_cpus;
    Item memory = definition_item(&node->definition, "MemSpecLimit");
    Item cores = definition_item(&node->definition, "CoreSpecCount");
    if (item_number(memory, 0) >= node->hardware.memory_mib)
        return memory;
    if (item_number(cores, 0) >= node_cores(&node->hardware))
        return cores;
    if (listed->count && VEC_LAST(*listed)->last >= node->hardware.cpus)
        return definition_item(&node->definition, "CPUSpecList");
    return (Item){0};
}

static void check_reserved(Lint *lint)
{
    VEC_EACH (node, lint->slurm_files->nodes) {
        const NodeClass *hardware = &node->hardware;
        Item item = node->is_sound ? excessive_reservation(node) : (Item){0};
        if (!item.entry)
            continue;
        bool of_memory = str_is_nocase(item.entry->key, "MemSpecLimit");
        bool of_cores = str_is_nocase(item.entry->key, "CoreSpecCount");
        int64_t has = of_memory  ? hardware->memory_mib
                      : of_cores ? node_cores(hardware)
                                 : hardware->cpus;
        finding_help(report_item(lint, item,
                                 "Slurm will not use %.*s=%.*s on a node with %" PRId64 " %s%s",
                                 ITEM_ARG(item), has,
                                 of_memory  ? "MB"
                                 : of_cores ? "core"
                                            : "CPU",
                                 of_memory ? "" : plural(has)),
                     "give the part that is kept for the system, not the part left for jobs");
    }
}

const Rule node_reserves_too_much_rule = {
    .name = "node-reserves-too-much",
    .summary = "a node keeps all its cores or memory, or more, for the system",
    .explanation =
        "MemSpecLimit, CoreSpecCount and CpuSpecList set part of a node aside. Slurm logs an "
        "error and discards a value that leaves nothing.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "NodeName=n1 RealMemory=64000 MemSpecLimit=64000\n",
                .good = "NodeName=n1 RealMemory=64000 MemSpecLimit=2000\n"},
    .check = check_reserved,
};
