#include <fnmatch.h>

#include "rules/configuration/files.h"

/* The device files of gres.conf. */
typedef struct {
    Hostlist all;     /* a set */
    StrList examples; /* one of each range, to try wildcards on */
} Cards;

static Cards cards_of(Arena *arena, const SlurmFiles *files)
{
    Cards cards = {0};
    Map seen = {0};
    VEC_PUSH(arena, cards.all, host_range_of(STR("/dev/nvidia0")));
    VEC_EACH (gres, files->gres_lines)
        hostlist_append(arena, &cards.all, &gres->devices);
    VEC_EACH (range, cards.all) {
        Str first = host_name(arena, range, range->first);
        if (map_add(arena, &seen, first))
            VEC_PUSH(arena, cards.examples, first);
    }
    hostlist_sort(&cards.all);
    return cards;
}

static bool allows_card(Arena *arena, const Cards *cards, Str entry)
{
    const char *pattern = str_cstring(arena, entry);
    if (!strpbrk(pattern, "*?["))
        return hostlist_has(&cards->all, entry);
    VEC_EACH (example, cards->examples)
        if (fnmatch(pattern, example->ptr, FNM_PATHNAME) == 0)
            return true;
    return false;
}

static void check(Lint *lint)
{
    const ConfFile *file = lint->slurm_files->devices;
    if (!file)
        return;
    Cards cards = cards_of(lint->arena, lint->slurm_files);
    for (Str rest = str_without_bom(file->text), line; str_next_line(&rest, &line);) {
        line = str_trim(line);
        if (!str_starts(line, "/") || !allows_card(lint->arena, &cards, line))
            continue;
        Finding *finding =
            report_span(lint, file, span_of(file->text, line),
                        STR("up to Slurm 21.08 this opens the cards to every job, leaving "
                            "gres.conf alone to deny them again"));
        finding_help(finding, "list only what all cards share: /dev/nvidiactl and /dev/nvidia-uvm");
        if (!lint->release->assumed && !release_has(lint->release, FACT_ALLOWED_DEVICES_FILE))
            finding->severity = SBGEN_NOTE;
    }
}

#define DEVICES_FILE "\n--- cgroup_allowed_devices_file.conf\n"

const Rule gpus_in_allowed_devices_rule = {
    .name = "gpus-in-allowed-devices",
    .summary = "the allowed-devices file lists the GPUs",
    .explanation =
        "That file names what every job may use. Cards belong in gres.conf, which gives each to one "
        "job. From 22.05 the file is not read.",
    .severity = SBGEN_WARNING,
    .example = {.bad = DEVICES_FILE "/dev/nvidia*\n", .good = DEVICES_FILE "/dev/nvidiactl\n"},
    .check = check,
};
