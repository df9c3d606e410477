/* Keys and values that the release does not have, or no longer heeds. */
#include "rules/configuration/files.h"

typedef enum {
    STANDING_CURRENT,
    STANDING_TOO_NEW,
    STANDING_IGNORED,
    STANDING_REFUSED,
} Standing;

static const KeyHistory *history_of(Item item)
{
    for (const KeyHistory *row = key_histories; row->key; row++)
        if (row->section == item.section && str_is_nocase(item.entry->key, row->key) &&
            (!row->value || item_has(item, row->value)))
            return row;
    return NULL;
}

static Standing standing_of(const KeyHistory *history, Release *release)
{
    if (history->added && release_has(release, FACT_BEFORE(history->added)))
        return STANDING_TOO_NEW;
    if (history->refused && release_has(release, FACT_SINCE(history->refused)))
        return STANDING_REFUSED;
    if (history->ignored && release_has(release, FACT_SINCE(history->ignored)))
        return STANDING_IGNORED;
    return STANDING_CURRENT;
}

static void advise_removal(Finding *finding, Item item, const KeyHistory *history)
{
    if (history->renamed) {
        finding_help(finding, "write `%s=%s`", history->key, history->renamed);
        finding_edit(finding, SBGEN_FIX_SAFE, item.entry->value_span, str_of(history->renamed));
    } else if (history->instead) {
        finding_help(finding, "use %s instead", history->instead);
    } else {
        finding_help(finding, "remove it");
        bool is_all_of_line = item.line->entries.count == 1 && !str_has(item_text(item), ',') &&
                              !str_has(span_text(item.line->file->text, item.line->span), '\n');
        Span start = {item.entry->key_span.start, item.entry->key_span.start};
        if (is_all_of_line)
            finding_edit(finding,
                         finding->severity == SBGEN_ERROR ? SBGEN_FIX_UNSAFE : SBGEN_FIX_SAFE,
                         start, STR("#"));
    }
}

static void report_standing(Lint *lint, Standing wanted)
{
    Arena *arena = lint->arena;
    VEC_EACH (item, lint->slurm_files->items) {
        const KeyHistory *history = history_of(*item);
        if (!history || standing_of(history, lint->release) != wanted)
            continue;
        const char *what = history->value
                               ? str_format(arena, "%s=%s", history->key, history->value).ptr
                               : history->key;
        if (wanted == STANDING_TOO_NEW)
            finding_help(report_item(lint, *item,
                                     "%s came with Slurm %s, and earlier releases will not start",
                                     what, release_name(arena, history->added).ptr),
                         "remove it until the cluster is upgraded");
        else if (wanted == STANDING_REFUSED)
            advise_removal(
                report_item(lint, *item,
                            "%s was removed in Slurm %s, and stops the daemons from starting", what,
                            release_name(arena, history->refused).ptr),
                *item, history);
        else
            advise_removal(report_item(lint, *item, "%s has had no effect since Slurm %s", what,
                                       release_name(arena, history->ignored).ptr),
                           *item, history);
    }
}

static void check_removed(Lint *lint)
{
    report_standing(lint, STANDING_REFUSED);
}

const Rule conf_removed_key_rule = {
    .name = "conf-removed-key",
    .summary = "a key or value has been removed from Slurm",
    .explanation = "A file that worked before an upgrade can stop the daemons after it. Check with "
                   "--slurm-version set to the release that you are moving to.",
    .severity = SBGEN_ERROR,
    .fix = SBGEN_FIX_SAFE,
    .example = {.bad = "SelectType=select/cons_res\n",
                .good = "SelectType=select/cons_tres\n",
                .release = 2311},
    .check = check_removed,
};

static void check_obsolete(Lint *lint)
{
    report_standing(lint, STANDING_IGNORED);
}

const Rule conf_obsolete_key_rule = {
    .name = "conf-obsolete-key",
    .summary = "a key no longer has any effect",
    .explanation =
        "Slurm still starts, but complains of the key, and a later release may refuse it.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_SAFE,
    .example = {.bad = "FastSchedule=1\n", .good = "#FastSchedule=1\n"},
    .check = check_obsolete,
};

static void check_too_new(Lint *lint)
{
    report_standing(lint, STANDING_TOO_NEW);
}

const Rule conf_key_too_new_rule = {
    .name = "conf-key-too-new",
    .summary = "a key or value is from a later release",
    .explanation =
        "The manual on the web describes the newest Slurm. An older one refuses a file with "
        "a key that it does not know.",
    .severity = SBGEN_ERROR,
    .example = {.bad = "MaxBatchRequeue=3\n", .good = "JobRequeue=1\n", .release = 2205},
    .check = check_too_new,
};
