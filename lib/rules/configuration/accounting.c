/* What the accounting database tracks. */
#include "rules/configuration/files.h"

#define ADD_DATABASE "set up slurmdbd, and add `AccountingStorageType=accounting_storage/slurmdbd`"

/* Kinds of resource that Slurm tracks only when told to. */
static bool is_optional_tres(Str name)
{
    return str_starts_nocase(name, "gres/") || str_starts_nocase(name, "license/");
}

static void check_partition_qos(Lint *lint, const Definition *partition)
{
    static const char *const keys[] = {"QOS", "AllowQos", "DenyQos", NULL};
    LIST_EACH (key, keys) {
        Item item = definition_item(partition, *key);
        if (!item.entry || item_has(item, "ALL"))
            continue;
        bool is_fatal = release_has(lint->release, FACT_UNDEFINED_QOS_IS_FATAL);
        Finding *finding =
            report_item(lint, item, "without a database there is no QOS, so %s",
                        is_fatal ? "slurmctld will not start" : "this has no effect");
        finding->severity = is_fatal ? SBGEN_ERROR : SBGEN_WARNING;
        finding_help(finding, ADD_DATABASE);
    }
}

static void check_database(Lint *lint)
{
    const SlurmFiles *files = lint->slurm_files;
    if (!files->is_complete || uses_database(files))
        return;
    Item tres = files_setting(files, "AccountingStorageTRES");
    for (Str rest = item_text(tres), name; str_next_field(&rest, ',', &name);)
        if (is_optional_tres(name))
            finding_help(report_item(lint, tres,
                                     "slurmctld will not start: %.*s can be tracked only "
                                     "with a database",
                                     STR_ARG(name)),
                         ADD_DATABASE);
    Item enforce = files_setting(files, "AccountingStorageEnforce");
    if (enforce.entry && !item_has(enforce, "none") && !item_has(enforce, "0")) {
        Finding *finding = report_item(lint, enforce,
                                       "without a database there are no accounts or "
                                       "limits, so nothing is enforced");
        finding->severity = SBGEN_WARNING;
        finding_help(finding, ADD_DATABASE);
    }
    VEC_EACH (partition, files->partitions)
        check_partition_qos(lint, &partition->definition);
}

const Rule accounting_needs_database_rule = {
    .name = "accounting-needs-database",
    .summary = "a setting needs slurmdbd, which is not configured",
    .explanation =
        "Accounts, QOS, their limits and the tracking of GPUs all live in the database that "
        "slurmdbd keeps.",
    .severity = SBGEN_ERROR,
    .example =
        {.bad = "AccountingStorageTRES=gres/gpu\n",
         .good =
             "AccountingStorageType=accounting_storage/slurmdbd\nAccountingStorageTRES=gres/gpu\n"},
    .check = check_database,
};

static bool holds_weights(const SlurmFiles *files, Item item)
{
    return str_is_nocase(item.entry->key, "TRESBillingWeights") ||
           (str_is_nocase(item.entry->key, "PriorityWeightTRES") &&
            !item_has(files_setting(files, "PriorityType"), "basic"));
}

static void check_weights(Lint *lint)
{
    const SlurmFiles *files = lint->slurm_files;
    if (!files->is_complete)
        return;
    Map tracked = item_words(lint->arena, files_setting(files, "AccountingStorageTRES"));
    VEC_EACH (item, files->items) {
        if (!holds_weights(files, *item))
            continue;
        for (Str rest = item_text(*item), weight; str_next_field(&rest, ',', &weight);) {
            Str name = str_slice(weight, 0, str_index(weight, '='));
            if (is_optional_tres(name) && !words_have(lint->arena, &tracked, name))
                finding_help(report_item(lint, *item,
                                         "%.*s has a weight but is not tracked; slurmctld "
                                         "will not start",
                                         STR_ARG(name)),
                             "add %s to AccountingStorageTRES", str_lower(lint->arena, name).ptr);
        }
    }
}

const Rule weight_of_untracked_resource_rule = {
    .name = "weight-of-untracked-resource",
    .summary = "a billing or priority weight names a resource that is not tracked",
    .explanation =
        "A GRES or licence can have a weight only if AccountingStorageTRES lists it, with "
        "the same type.",
    .severity = SBGEN_ERROR,
    .example =
        {.bad = "PartitionName=gpu TRESBillingWeights=GRES/gpu=10\n",
         .good =
             "AccountingStorageTRES=gres/gpu\nPartitionName=gpu TRESBillingWeights=GRES/gpu=10\n"},
    .check = check_weights,
};

static void check_untracked(Lint *lint)
{
    const SlurmFiles *files = lint->slurm_files;
    Item tracked = files_setting(files, "AccountingStorageTRES");
    if (!files->is_complete || !files->first_gpu_node || item_has(tracked, "gres/gpu"))
        return;
    Item place = tracked.entry ? tracked
                 : uses_database(files)
                     ? files_setting(files, "AccountingStorageType")
                     : definition_item(&files->first_gpu_node->definition, "Gres");
    Finding *finding = report_item(lint, place,
                                   "gres/gpu is not tracked, so sacct does not show who "
                                   "used GPUs and no limit can be set on them");
    if (uses_database(files)) {
        finding_help(finding, "list gres/gpu in `AccountingStorageTRES=gres/gpu`");
        return;
    }
    finding->severity = SBGEN_NOTE;
    finding_help(finding, ADD_DATABASE " and `AccountingStorageTRES=gres/gpu`");
}

const Rule gpus_untracked_rule = {
    .name = "gpus-untracked",
    .summary = "GPUs are missing from AccountingStorageTRES",
    .explanation =
        "Slurm schedules GPUs either way, but records, bills and limits them only if they are "
        "listed there. A typed entry such as gres/gpu:a100 misses jobs that name no type.",
    .severity = SBGEN_WARNING,
    .example =
        {.bad = "AccountingStorageType=accounting_storage/slurmdbd\nNodeName=g1 Gres=gpu:4\n",
         .good =
             "AccountingStorageType=accounting_storage/slurmdbd\nAccountingStorageTRES=gres/gpu\n"
             "NodeName=g1 Gres=gpu:4\n"},
    .check = check_untracked,
};

static void check_unenforced(Lint *lint)
{
    const SlurmFiles *files = lint->slurm_files;
    Item enforce = files_setting(files, "AccountingStorageEnforce");
    if (!files->is_complete || !uses_database(files) || item_has(enforce, "safe") ||
        item_has(enforce, "all") || item_has(enforce, "2") ||
        str_contains(str_lower(lint->arena, item_text(enforce)), "limit"))
        return;
    VEC_EACH (partition, files->partitions) {
        Item qos = definition_item(&partition->definition, "QOS");
        if (qos.entry)
            finding_help(report_item(lint, qos, "the limits of this QOS are not enforced"),
                         "list limits in `AccountingStorageEnforce=associations,limits,qos`");
    }
}

const Rule qos_limits_unenforced_rule = {
    .name = "qos-limits-unenforced",
    .summary = "a partition has a QOS, but limits are not enforced",
    .explanation =
        "Slurm records the limits of a QOS but ignores them, unless AccountingStorageEnforce "
        "says otherwise.",
    .severity = SBGEN_WARNING,
    .example =
        {.bad =
             "AccountingStorageType=accounting_storage/slurmdbd\nPartitionName=short QOS=short\n",
         .good =
             "AccountingStorageType=accounting_storage/slurmdbd\nAccountingStorageEnforce=limits\n"
             "PartitionName=short QOS=short\n"},
    .check = check_unenforced,
};
