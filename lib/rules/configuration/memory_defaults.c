/* What a job gets when it does not say. */
#include "rules/configuration/files.h"

typedef struct {
    Item per_cpu, per_node;
} MemoryPair;

/* A partition that sets either of the two replaces both of the cluster's. */
static MemoryPair pair_of(const SlurmFiles *files, const PartitionDefinition *partition,
                          const char *per_cpu, const char *per_node)
{
    MemoryPair own = {definition_item(&partition->definition, per_cpu),
                      definition_item(&partition->definition, per_node)};
    if (own.per_cpu.entry || own.per_node.entry)
        return own;
    return (MemoryPair){files_setting(files, per_cpu), files_setting(files, per_node)};
}

static MemoryPair defaults_of(const SlurmFiles *files, const PartitionDefinition *partition)
{
    return pair_of(files, partition, "DefMemPerCPU", "DefMemPerNode");
}

static MemoryPair limits_of(const SlurmFiles *files, const PartitionDefinition *partition)
{
    return pair_of(files, partition, "MaxMemPerCPU", "MaxMemPerNode");
}

static bool is_set(MemoryPair pair)
{
    return (pair.per_cpu.entry && item_number(pair.per_cpu, 1)) ||
           (pair.per_node.entry && item_number(pair.per_node, 1));
}

static bool lacks_default(const SlurmFiles *files, const PartitionDefinition *partition)
{
    return partition->nodes.count && partition->nodes.items[0]->hardware.memory_mib > 1 &&
           !is_set(defaults_of(files, partition)) && !is_set(limits_of(files, partition)) &&
           !partition_item(files, partition, "DefMemPerGPU").entry &&
           !exclusive_item(partition).entry;
}

static void check_missing(Lint *lint)
{
    const SlurmFiles *files = lint->slurm_files;
    StrList names = {0};
    const PartitionDefinition *first = NULL;
    int64_t share = INT64_MAX;
    VEC_EACH (partition, files->partitions) {
        if (!lacks_default(files, partition))
            continue;
        first = first ? first : partition;
        VEC_PUSH(lint->arena, names, item_text(partition->definition.name));
        VEC_EACH (node, partition->nodes)
            share = number_min(share, (*node)->hardware.memory_mib / (*node)->hardware.cpus);
    }
    if (!first || !files->is_complete || !tracks_memory(lint) || gives_whole_nodes(lint))
        return;
    Buf list = buf_new(lint->arena);
    buf_join(&list, &names, "and");
    Finding *finding = report_item(
        lint, first->definition.name,
        "in partition%s %.200s, a job that names no memory takes all of its node's, and "
        "other jobs wait beside idle CPUs",
        plural((int64_t)names.count), buf_str(&list).ptr);
    finding_help(finding, "add `DefMemPerCPU=%" PRId64 "`", number_max(share, 1));
    if (files_setting(files, "JobSubmitPlugins").entry)
        finding->severity = SBGEN_NOTE;
}

#define SHARED_NODE                                                                                \
    "SelectType=select/cons_tres\nNodeName=n1 CPUs=32 RealMemory=128000\n"                         \
    "PartitionName=main Nodes=n1\n"

const Rule memory_default_unset_rule = {
    .name = "memory-default-unset",
    .summary = "memory is allocated, but has no default",
    .explanation =
        "Without DefMemPerCPU or DefMemPerNode, the default is the whole node. Where a submit "
        "filter may supply one, this is a note.",
    .severity = SBGEN_WARNING,
    .example = {.bad = SHARED_NODE, .good = SHARED_NODE "DefMemPerCPU=4000\n"},
    .check = check_missing,
};

/* The most that a node of the partition can give; 0 when that is not known. */
static int64_t most_memory(const PartitionDefinition *partition)
{
    int64_t most = 0;
    VEC_EACH (node, partition->nodes)
        most = number_max(most, node_usable_memory(&(*node)->hardware));
    return most > 1 ? most : 0;
}

static void check_against(Lint *lint, const PartitionDefinition *partition, Item usual, Item limit)
{
    int64_t size = item_number(usual, 0), allowed = item_number(limit, 0),
            most = most_memory(partition);
    Str name = item_text(partition->definition.name);
    if (most && size > most && lint->slurm_files->is_complete)
        finding_help(report_item(lint, usual,
                                 "no node of partition %.*s has more than %" PRId64
                                 " MB, so a job that takes this default cannot run",
                                 STR_ARG(name), most),
                     "lower it; it is in megabytes");
    else if (allowed && size > allowed)
        finding_help(report_item(lint, usual, "in partition %.*s this default is above %.*s=%.*s",
                                 STR_ARG(name), ITEM_ARG(limit)),
                     "lower it to %" PRId64, allowed);
}

static void check_too_large(Lint *lint)
{
    const SlurmFiles *files = lint->slurm_files;
    VEC_EACH (partition, files->partitions) {
        MemoryPair usual = defaults_of(files, partition), limit = limits_of(files, partition);
        check_against(lint, partition, usual.per_cpu,
                      limit.per_cpu.entry ? limit.per_cpu : limit.per_node);
        check_against(lint, partition, usual.per_node, limit.per_node);
        check_against(lint, partition, partition_item(files, partition, "DefMemPerGPU"),
                      limit.per_node);
    }
}

const Rule memory_default_too_large_rule = {
    .name = "memory-default-too-large",
    .summary = "the default memory is above what a job can have",
    .explanation =
        "A default above the nodes' memory or the partition's limit hits every job that does "
        "not name its own.",
    .severity = SBGEN_WARNING,
    .example = {.bad = SHARED_NODE "DefMemPerNode=256000\n",
                .good = SHARED_NODE "DefMemPerNode=16000\n"},
    .check = check_too_large,
};

/* A default amount of one thing that a node has, for each of another. */
typedef struct {
    int64_t (*supply)(const NodeClass *hardware), (*units)(const NodeClass *hardware);
    const char *supply_name, *supply_key, *unit_name;
} Ration;

static int64_t cpus_of(const NodeClass *hardware)
{
    return hardware->cpus;
}

static int64_t memory_of(const NodeClass *hardware)
{
    return hardware->memory_mib;
}

static const Ration cpus_per_gpu = {cpus_of, node_gpus, "CPUs", "CPUs", "GPU"};
static const Ration memory_per_cpu = {memory_of, cpus_of, "memory", "RealMemory", "CPU"};
static const Ration memory_per_gpu = {memory_of, node_gpus, "memory", "RealMemory", "GPU"};

/* Reports a default of which no node of the partition can give one to each of its units. */
static void check_share(Lint *lint, const PartitionDefinition *partition, Item usual,
                        const Ration *ration)
{
    int64_t each = item_number(usual, 0), best_served = 0, best_units = 0;
    if (each == 0)
        return;
    VEC_EACH (node, partition->nodes) {
        int64_t units = ration->units(&(*node)->hardware);
        int64_t served = ration->supply(&(*node)->hardware) / each;
        /* More memory than the node has is memory-default-too-large. */
        if (units && (served >= units || (served == 0 && ration->supply == memory_of)))
            return;
        if (units && served >= best_served) {
            best_served = served;
            best_units = units;
        }
    }
    if (!best_units)
        return;
    Finding *finding =
        report_item(lint, usual,
                    "at this default, a node of partition %.*s runs out of %s with %" PRId64
                    " of its %" PRId64 " %s%s in use",
                    STR_ARG(item_text(partition->definition.name)), ration->supply_name,
                    best_served, best_units, ration->unit_name, plural(best_units));
    finding_help(finding, "divide the node's %s by its %ss", ration->supply_key, ration->unit_name);
}

static void check_stranded(Lint *lint)
{
    const SlurmFiles *files = lint->slurm_files;
    if (!files->is_complete)
        return;
    VEC_EACH (partition, files->partitions) {
        check_share(lint, partition, partition_item(files, partition, "DefCPUPerGPU"),
                    &cpus_per_gpu);
        if (!tracks_memory(lint))
            continue;
        check_share(lint, partition, defaults_of(files, partition).per_cpu, &memory_per_cpu);
        check_share(lint, partition, partition_item(files, partition, "DefMemPerGPU"),
                    &memory_per_gpu);
    }
}

const Rule default_strands_hardware_rule = {
    .name = "default-strands-hardware",
    .summary = "jobs that take the defaults cannot fill a node",
    .explanation =
        "If the default for each CPU or GPU is more than its share of the node, the last CPUs "
        "or GPUs stay idle, and a job that asks for all of them is refused.",
    .severity = SBGEN_WARNING,
    .example = {.bad = SHARED_NODE "DefMemPerCPU=8000\n",
                .good = SHARED_NODE "DefMemPerCPU=4000\n"},
    .check = check_stranded,
};

static void check_pair(Lint *lint, MemoryPair pair)
{
    if (pair.per_cpu.entry && pair.per_node.entry &&
        (pair.per_cpu.line == pair.per_node.line ||
         section_of(pair.per_cpu.line) == SECTION_SETTING))
        finding_help(
            report_item(lint, pair.per_node, "%.*s and %.*s exclude each other, and one is ignored",
                        STR_ARG(pair.per_cpu.entry->key), STR_ARG(pair.per_node.entry->key)),
            "keep one of the two");
}

static void check_both(Lint *lint)
{
    const SlurmFiles *files = lint->slurm_files;
    VEC_EACH (partition, files->partitions) {
        check_pair(lint, defaults_of(files, partition));
        check_pair(lint, limits_of(files, partition));
    }
}

const Rule memory_set_two_ways_rule = {
    .name = "memory-set-two-ways",
    .summary = "a memory default or limit is set both per CPU and per node",
    .explanation =
        "Slurm keeps one number for the default and one for the limit, each either per CPU or "
        "per node.",
    .severity = SBGEN_WARNING,
    .example = {.bad = SHARED_NODE "DefMemPerCPU=4000\nDefMemPerNode=8000\n",
                .good = SHARED_NODE "DefMemPerCPU=4000\n"},
    .check = check_both,
};

static void check_unallocated(Lint *lint)
{
    const SlurmFiles *files = lint->slurm_files;
    Item parameters = files_setting(files, "SelectTypeParameters");
    bool has_unit = item_has(parameters, "CR_Core") || item_has(parameters, "CR_CPU") ||
                    item_has(parameters, "CR_Socket");
    if (!files->is_complete || !has_unit || tracks_memory(lint) || gives_whole_nodes(lint))
        return;
    Finding *finding = report_item(
        lint, parameters,
        "memory is not allocated, so jobs that share a node can together ask for more than it has");
    finding_help(finding, "use CR_Core_Memory or CR_CPU_Memory, with RealMemory and DefMemPerCPU");
    /* A site that limits each job's memory surely means it to be counted. */
    if (item_is_yes(files_cgroup(files, "ConstrainRAMSpace")))
        finding->severity = SBGEN_WARNING;
}

const Rule memory_not_allocated_rule = {
    .name = "memory-not-allocated",
    .summary = "jobs share nodes, but their memory is not counted",
    .explanation =
        "With CR_Core or CR_CPU, Slurm fills a node by CPUs alone. When its memory runs out, the "
        "kernel kills whichever process it chooses.",
    .severity = SBGEN_NOTE,
    .example = {.bad = SHARED_NODE "SelectTypeParameters=CR_Core\n",
                .good = SHARED_NODE "SelectTypeParameters=CR_Core_Memory\n"},
    .check = check_unallocated,
};
