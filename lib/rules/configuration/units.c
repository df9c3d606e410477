/* Numbers that Slurm takes, but that were surely meant in another unit. */
#include "rules/configuration/files.h"

enum {
    LEAST_LIKELY_MIB_PER_CPU = 64,
    MOST_LIKELY_MIB = 64 * 1024 * 1024,
    LEAST_SCALED_CPU_WEIGHT = 100,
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

/* Whether a weight without a unit is at least 0.1, which is over a hundred CPUs for each GiB. */
static bool is_large_for_a_megabyte(Str weight)
{
    int64_t whole = 0;
    if (!weight.len || !is_digit(weight.ptr[weight.len - 1]))
        return false;
    str_take_number(&weight, &whole);
    return whole > 0 || (str_take(&weight, ".") && !str_starts(weight, "0"));
}

static void check_billing_unit(Lint *lint)
{
    VEC_EACH (partition, lint->slurm_files->partitions) {
        Item weights = definition_item(&partition->definition, "TRESBillingWeights");
        Str memory = {0};
        int64_t per_cpu = 0;
        for (Str rest = item_text(weights), each, name, weight;
             str_next_field(&rest, ',', &each);) {
            str_cut(each, '=', &name, &weight);
            if (str_is_nocase(name, "mem"))
                memory = weight;
            else if (str_is_nocase(name, "cpu"))
                str_take_number(&weight, &per_cpu);
        }
        /* A site may scale all its weights up, to bill in whole numbers. */
        if (is_large_for_a_megabyte(memory) && per_cpu < LEAST_SCALED_CPU_WEIGHT)
            finding_help(report_item(lint, weights,
                                     "Mem=%.*s is billed for each megabyte, so memory outweighs "
                                     "all else",
                                     STR_ARG(memory)),
                         "for each gigabyte, write `Mem=%.*sG`", STR_ARG(memory));
    }
}

const Rule billing_weight_unit_rule = {
    .name = "billing-weight-unit",
    .summary = "memory's billing weight seems to be meant for a gigabyte",
    .explanation = "A weight without a suffix applies to each megabyte, so jobs are charged 1024 "
                   "times as much for their memory.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "PartitionName=main TRESBillingWeights=CPU=1.0,Mem=0.25\n",
                .good = "PartitionName=main TRESBillingWeights=CPU=1.0,Mem=0.25G\n"},
    .check = check_billing_unit,
};
