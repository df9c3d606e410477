/* GRES that name a card which the node cannot have. */
#include "rules/configuration/gres_tally.h"

static void check_shared_files(Lint *lint)
{
    if (!lint->slurm_files->gres_is_complete)
        return;
    VEC_EACH (view, lint->slurm_files->gres_views) {
        Hostlist cards = {0};
        VEC_EACH (gres, view->lines)
            if (item_has((*gres)->name, "gpu"))
                hostlist_append(lint->arena, &cards, &(*gres)->devices);
        if (view->detector.entry || !cards.count)
            continue;
        hostlist_sort(&cards);
        VEC_EACH (gres, view->lines) {
            if (!is_shared_gres(item_text((*gres)->name)))
                continue;
            Hostlist unknown = hostlist_subtract(lint->arena, &(*gres)->devices, &cards);
            if (unknown.count)
                finding_help(report_item(lint, (*gres)->file,
                                         "%s is no gpu of %s, so slurmd leaves this out",
                                         hosts_text(lint->arena, &unknown),
                                         hosts_text(lint->arena, &view->hosts)),
                             "name the File of a gpu line, or none to divide all cards evenly");
        }
    }
}

#define SHARDED                                                                                    \
    "GresTypes=gpu,shard\nNodeName=g1 Gres=gpu:1,shard:4\n--- gres.conf\n"                         \
    "Name=gpu File=/dev/nvidia0\n"

const Rule shared_gres_file_unknown_rule = {
    .name = "shared-gres-file-unknown",
    .summary = "a shard or mps line names a file that is none of the node's GPUs",
    .explanation = "Its File says which card is divided, so a gpu line must have the same one.",
    .severity = SBGEN_WARNING,
    .example = {.bad = SHARDED "Name=shard Count=4 File=/dev/nvidia1\n",
                .good = SHARDED "Name=shard Count=4 File=/dev/nvidia0\n"},
    .check = check_shared_files,
};

/* Such as 1g.10gb, perhaps after the card's name. */
static bool is_mig_profile(Str type)
{
    for (size_t at = 1; at < type.len; at++)
        if (is_digit(type.ptr[at - 1]) && str_starts(str_from(type, at), "g."))
            return true;
    return false;
}

static void check_detectable(Lint *lint)
{
    VEC_EACH (view, lint->slurm_files->gres_views) {
        if (!view->detector.entry || view->lines.count)
            continue;
        Item declared = definition_item(&view->node->definition, "Gres");
        VEC_EACH (gres, view->node->hardware.gres) {
            if (!str_is(gres->name, "gpu"))
                continue;
            if (str_has(gres->type, ' '))
                finding_help(report_item(lint, declared,
                                         "detected names have no spaces, so no card will match "
                                         "'%.*s'",
                                         STR_ARG(gres->type)),
                             "write it with underscores, as `slurmd -G` prints it");
            else if (is_mig_profile(gres->type) && item_has(view->detector, "nvidia"))
                finding_help(report_item(lint, view->detector,
                                         "this finds no MIG slices, so %s will lack %.*s",
                                         hosts_text(lint->arena, &view->hosts),
                                         STR_ARG(gres->type)),
                             "write `AutoDetect=nvml`, with a slurmd that was built for it");
        }
    }
}

#define SLICED "GresTypes=gpu\nNodeName=g1 Gres=gpu:1g.10gb:7\n--- gres.conf\n"

const Rule autodetect_cannot_match_rule = {
    .name = "autodetect-cannot-match",
    .summary = "slurm.conf gives a GPU type that AutoDetect never reports",
    .explanation = "The type must be part of the detected name, which has underscores for spaces. "
                   "Only nvml sees MIG slices. A node without a match is invalid.",
    .severity = SBGEN_WARNING,
    .example = {.bad = SLICED "AutoDetect=nvidia\n", .good = SLICED "AutoDetect=nvml\n"},
    .check = check_detectable,
};
