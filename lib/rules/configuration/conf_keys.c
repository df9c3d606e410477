/* Keys that are unknown, repeated or missing. */
#include "rules/configuration/files.h"

static const char *const homes[] = {
    [SECTION_SETTING] = "on a line of its own in slurm.conf",
    [SECTION_NODE] = "on a NodeName line of slurm.conf",
    [SECTION_PARTITION] = "on a PartitionName line of slurm.conf",
    [SECTION_NODE_SET] = "on a NodeSet line",
    [SECTION_DOWN_NODES] = "on a DownNodes line",
    [SECTION_GRES] = "in gres.conf",
    [SECTION_CGROUP] = "in cgroup.conf",
};

static void advise(Finding *finding, Item item)
{
    Str key = item.entry->key;
    Suggestion nearest = key_nearest(item.section, key);
    for (Section other = 0; other < SECTION_UNCHECKED; other++) {
        if (!key_find(other, key) || (nearest.best.len && nearest.distance <= 1))
            continue;
        bool may_continue = item.section == SECTION_SETTING && other <= SECTION_PARTITION;
        finding_help(finding, "%.*s belongs %s%s", STR_ARG(key), homes[other],
                     may_continue ? "; to continue such a line, end it with a backslash" : "");
        return;
    }
    if (!nearest.best.len) {
        finding_help(finding, "remove it, or check its spelling in `man %s.conf`",
                     item.section == SECTION_GRES     ? "gres"
                     : item.section == SECTION_CGROUP ? "cgroup"
                                                      : "slurm");
        return;
    }
    finding_help(finding, "did you mean %.*s?", STR_ARG(nearest.best));
    if (!nearest.tied)
        finding_edit(finding, nearest.distance <= 1 ? SBGEN_FIX_SAFE : SBGEN_FIX_UNSAFE,
                     item.entry->key_span, nearest.best);
}

static void check_unknown(Lint *lint)
{
    const ConfLine *lost_line = NULL;
    VEC_EACH (item, lint->slurm_files->items) {
        if (item->line == lost_line || key_find(item->section, item->entry->key))
            continue;
        /* The first key says which others may follow. */
        if (item->entry == item->line->entries.items)
            lost_line = item->line;
        Finding *finding =
            report_item(lint, *item, "%.*s is not a key that Slurm takes %s; %s will not start",
                        STR_ARG(item->entry->key), homes[item->section],
                        item->section == SECTION_GRES ? "slurmd" : "its daemons");
        advise(finding, *item);
        if (release_has(lint->release, FACT_NEWER_THAN_KNOWN))
            finding->severity = SBGEN_WARNING;
    }
}

const Rule conf_unknown_key_rule = {
    .name = "conf-unknown-key",
    .summary = "a key is misspelt, or in the wrong file or line",
    .explanation = "Slurm does not skip a key that it does not know: it refuses the whole file.",
    .severity = SBGEN_ERROR,
    .fix = SBGEN_FIX_SAFE,
    .example = {.bad = "GresType=gpu\n", .good = "GresTypes=gpu\n"},
    .check = check_unknown,
};

/* Notes the last entry of each of the line's keys, by its name in the table. */
static void note_last_entries(Arena *arena, Map *last, const ConfLine *line, Section section)
{
    VEC_EACH (entry, line->entries) {
        const Key *key = key_find(section, entry->key);
        if (key)
            *map_slot(arena, last, key->name) = entry;
    }
}

static void check_repeated(Lint *lint)
{
    const SlurmFiles *files = lint->slurm_files;
    Map last_on_line = {0};
    VEC_EACH (item, files->items) {
        if (item->entry == item->line->entries.items)
            note_last_entries(lint->arena, &last_on_line, item->line, item->section);
        const Key *key = key_find(item->section, item->entry->key);
        if (!key || key->holds == HOLDS_REPEATED_TEXT ||
            section_of(item->line) == SECTION_UNCHECKED)
            continue;
        Item last = item->section == SECTION_SETTING ? files_setting(files, key->name.ptr)
                    : item->section == SECTION_CGROUP
                        ? files_cgroup(files, key->name.ptr)
                        : (Item){item->line, map_get(&last_on_line, key->name), item->section};
        if (str_equal_nocase(item_text(last), item_text(*item)))
            continue;
        Finding *finding =
            report_item(lint, *item, "this has no effect, because `%.*s=%.*s` comes later, at %s",
                        ITEM_ARG(last), place_text(lint, last.line->file, last.entry->key_span));
        finding_help(finding, "keep one; where the key takes a list, join the values with commas");
    }
}

const Rule conf_repeated_key_rule = {
    .name = "conf-repeated-key",
    .summary = "a key is given twice, with different values",
    .explanation =
        "Slurm keeps only the last value. Lists such as GresTypes or a node's Gres do not "
        "add up.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "GresTypes=gpu\nGresTypes=shard\n", .good = "GresTypes=gpu,shard\n"},
    .check = check_repeated,
};

static void check_missing(Lint *lint)
{
    const SlurmFiles *files = lint->slurm_files;
    if (!files->is_complete)
        return;
    StrList missing = {0};
    if (!files_setting(files, "ClusterName").entry &&
        release_has(lint->release, FACT_CLUSTER_NAME_REQUIRED))
        VEC_PUSH(lint->arena, missing, STR("ClusterName"));
    if (!files_setting(files, "SlurmctldHost").entry &&
        !files_setting(files, "ControlMachine").entry)
        VEC_PUSH(lint->arena, missing, STR("SlurmctldHost"));
    if (!missing.count && !files->partitions.count &&
        release_has(lint->release, FACT_PARTITION_REQUIRED))
        VEC_PUSH(lint->arena, missing, STR("PartitionName"));
    if (!missing.count)
        return;
    Buf keys = buf_new(lint->arena);
    buf_join(&keys, &missing, "and");
    Str message =
        str_format(lint->arena, "slurmctld will not start without %s", buf_str(&keys).ptr);
    finding_help(report_span(lint, files->slurm.files.items[0], (Span){0, 0}, message),
                 "add a line such as `%s=NAME`%s", missing.items[0].ptr,
                 str_is(missing.items[0], "PartitionName")
                     ? "; one named DEFAULT, in any case, only sets defaults"
                     : "");
}

const Rule conf_missing_key_rule = {
    .name = "conf-missing-key",
    .summary = "slurm.conf lacks a setting that Slurm cannot do without",
    .explanation =
        "Every slurm.conf needs the cluster's name and the host of its controller. Up to "
        "22.05 it also needs a partition.",
    .severity = SBGEN_ERROR,
    .example = {.bad = "ClusterName=lab\nPartitionName=main\n",
                .good = "ClusterName=lab\nSlurmctldHost=head\nPartitionName=main\n"},
    .check = check_missing,
};
