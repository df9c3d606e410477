/* Numbers that Slurm takes, but that were surely meant in another unit. */
#include "rules/configuration/files.h"

enum {
    LEAST_LIKELY_MIB_PER_CPU = 64,
    MOST_LIKELY_MIB = 64 * 1024 * 1024,
    LEAST_NOMINAL_MIB = 16 * 1024,
};

static void check_memory_unit(Lint *lint)
{
    VEC_EACH (node, lint->slurm_files->nodes) {
        Item memory = definition_item(&node->definition, "RealMemory");
        int64_t size = item_number(memory, -1);
        bool is_small = size >= 0 && size <= 2048 &&
                        size < number_times(node->hardware.cpus, LEAST_LIKELY_MIB_PER_CPU);
        if (is_small || size > MOST_LIKELY_MIB)
            finding_help(report_item(lint, memory, "RealMemory is in megabytes, so this is %s",
                                     is_small ? "too little for any ordinary job"
                                              : "more than the node has, and it will be drained"),
                         "write a little less than `slurmd -C` prints on the node");
    }
}

const Rule node_memory_unit_rule = {
    .name = "node-memory-unit",
    .summary = "RealMemory seems to be in gigabytes or kilobytes",
    .explanation =
        "RealMemory is in megabytes. With too little, jobs are refused; with too much, the "
        "node is drained for \"Low RealMemory\".",
    .severity = SBGEN_WARNING,
    .example = {.bad = "NodeName=n1 CPUs=32 RealMemory=256\n",
                .good = "NodeName=n1 CPUs=32 RealMemory=256000\n"},
    .check = check_memory_unit,
};

/* Memory is fitted in sizes such as 128, 192 and 256 GiB. */
static bool is_nominal(int64_t mebibytes)
{
    int64_t part = mebibytes % 3 ? mebibytes : mebibytes / 3;
    return mebibytes >= LEAST_NOMINAL_MIB && mebibytes <= MOST_LIKELY_MIB &&
           (part & (part - 1)) == 0;
}

static void check_nominal(Lint *lint)
{
    if (item_has(files_setting(lint->slurm_files, "SlurmdParameters"), "config_overrides"))
        return;
    VEC_EACH (node, lint->slurm_files->nodes) {
        Item memory = definition_item(&node->definition, "RealMemory");
        int64_t size = item_number(memory, 0);
        if (is_nominal(size))
            finding_help(
                report_item(
                    lint, memory,
                    "this is exactly %" PRId64
                    " GiB; a node fitted with that much reports less, and is drained for \"Low RealMemory\"",
                    size / 1024),
                "write a little less than `slurmd -C` prints on the node");
    }
}

const Rule node_memory_nominal_rule = {
    .name = "node-memory-nominal",
    .summary = "RealMemory is the size of the memory modules",
    .explanation =
        "The firmware and the kernel keep a few percent, and a node must report at least its RealMemory.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "NodeName=n1 RealMemory=262144\n",
                .good = "NodeName=n1 RealMemory=250000\n"},
    .check = check_nominal,
};

static void check_default_unit(Lint *lint)
{
    VEC_EACH (item, lint->slurm_files->items) {
        Str key = item->entry->key;
        if (!str_starts_nocase(key, "DefMemPer") && !str_starts_nocase(key, "MaxMemPer"))
            continue;
        int64_t size = item_number(*item, 0);
        if (size > 0 && size <= LEAST_LIKELY_MIB_PER_CPU)
            finding_help(report_item(lint, *item,
                                     "this is %" PRId64 " MB, too little for any ordinary job",
                                     size),
                         "for gigabytes, write `%.*s=%" PRId64 "`", STR_ARG(key), size * 1024);
    }
}

const Rule memory_default_unit_rule = {
    .name = "memory-default-unit",
    .summary = "a memory default or limit seems to be in gigabytes",
    .explanation =
        "All memory in slurm.conf is in megabytes. Where memory is fenced, a job with a few of them is killed at once.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "DefMemPerCPU=4\n", .good = "DefMemPerCPU=4096\n"},
    .check = check_default_unit,
};

static void check_time_unit(Lint *lint)
{
    static const char *const like_hours[] = {"12:00", "24:00", "36:00",  "48:00",
                                             "72:00", "96:00", "168:00", NULL};
    VEC_EACH (item, lint->slurm_files->items) {
        Str key = item->entry->key, text = item_text(*item);
        if (item->section != SECTION_PARTITION || !str_is_any(text, like_hours) ||
            !(str_is_nocase(key, "MaxTime") || str_is_nocase(key, "DefaultTime")))
            continue;
        finding_help(report_item(lint, *item, "Slurm reads this as minutes and seconds"),
                     "for hours, write `%.*s=%.*s:00`", ITEM_ARG(*item));
    }
}

const Rule partition_time_unit_rule = {
    .name = "partition-time-unit",
    .summary = "a partition's time seems to be in hours, but is read as minutes",
    .explanation = "With one colon, a time is minutes and seconds. Hours need two.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "PartitionName=main MaxTime=48:00\n",
                .good = "PartitionName=main MaxTime=48:00:00\n"},
    .check = check_time_unit,
};
