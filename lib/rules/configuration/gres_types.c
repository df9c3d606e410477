/* GresTypes, and the scheduler that GPUs need. */
#include "rules/configuration/files.h"

enum {
    LONGEST_LIST_REPEATED = 200
};

typedef struct {
    Item item;
    Map names, in_any_case;
} GresTypes;

static GresTypes gres_types_of(Arena *arena, const SlurmFiles *files)
{
    GresTypes types = {.item = files_setting(files, "GresTypes")};
    types.in_any_case = item_words(arena, types.item);
    for (Str rest = item_text(types.item), name; str_next_field(&rest, ',', &name);)
        map_add(arena, &types.names, name);
    return types;
}

static Finding *report_undeclared(Lint *lint, const GresTypes *types, Item place, Str name)
{
    Finding *finding = report_item(lint, place,
                                   "GresTypes does not list %.*s, so Slurm ignores it and "
                                   "refuses jobs that ask for it",
                                   STR_ARG(name));
    Str listed = item_text(types->item);
    if (words_have(lint->arena, &types->in_any_case, name) || str_is(name, "GPU"))
        finding_help(finding,
                     "letter case counts; spell it alike everywhere, and gpu in lower case");
    else if (listed.len > LONGEST_LIST_REPEATED)
        finding_help(finding, "add %.*s to GresTypes, and restart the daemons", STR_ARG(name));
    else if (types->item.entry)
        finding_help(finding, "write `GresTypes=%.*s,%.*s`, and restart the daemons",
                     STR_ARG(listed), STR_ARG(name));
    else
        finding_help(finding, "add `GresTypes=%.*s`, and restart the daemons", STR_ARG(name));
    return finding;
}

static void check_undeclared(Lint *lint)
{
    const SlurmFiles *files = lint->slurm_files;
    if (!files->is_complete)
        return;
    GresTypes types = gres_types_of(lint->arena, files);
    Map on_nodes = {0};
    VEC_EACH (node, files->nodes)
        VEC_EACH (gres, node->hardware.gres) {
            if (!map_add(lint->arena, &on_nodes, gres->name) || map_get(&types.names, gres->name))
                continue;
            Item place = definition_item(&node->definition, "Gres");
            Finding *finding = report_undeclared(lint, &types, place, gres->name);
            Span start = {place.line->span.start, place.line->span.start};
            if (!types.item.entry && str_is(gres->name, "gpu"))
                finding_edit(finding, SBGEN_FIX_SAFE, start, STR("GresTypes=gpu\n"));
        }
    VEC_EACH (gres, files->gres_lines) {
        Str name = item_text(gres->name);
        if (gres->name.entry && !map_get(&on_nodes, name) && !map_get(&types.names, name))
            report_undeclared(lint, &types, gres->name, name)->severity = SBGEN_WARNING;
    }
}

const Rule gres_not_declared_rule = {
    .name = "gres-not-declared",
    .summary = "a GRES is missing from GresTypes",
    .explanation =
        "Slurm manages only the generic resources that GresTypes names. Jobs that ask for another "
        "get \"Invalid generic resource (gres) specification\".",
    .severity = SBGEN_ERROR,
    .fix = SBGEN_FIX_SAFE,
    .example = {.bad = "NodeName=g1 Gres=gpu:4\n",
                .good = "GresTypes=gpu\nNodeName=g1 Gres=gpu:4\n"},
    .check = check_undeclared,
};

/* In lower case. False when a node's line cannot be read, and so may have any. */
static bool find_used_names(Arena *arena, const SlurmFiles *files, Map *names)
{
    VEC_EACH (node, files->nodes) {
        if (!node->is_sound)
            return false;
        VEC_EACH (gres, node->hardware.gres)
            map_add(arena, names, str_lower(arena, gres->name));
    }
    VEC_EACH (gres, files->gres_lines)
        map_add(arena, names, str_lower(arena, item_text(gres->name)));
    return true;
}

static void check_unused(Lint *lint)
{
    const SlurmFiles *files = lint->slurm_files;
    Item types = files_setting(files, "GresTypes");
    Map used = {0};
    if (!files->is_complete || files_setting(files, "MaxNodeCount").entry ||
        !find_used_names(lint->arena, files, &used))
        return;
    for (Str rest = item_text(types), name; str_next_field(&rest, ',', &name);) {
        if (!name.len || words_have(lint->arena, &used, name))
            continue;
        Finding *finding = report_item(
            lint, types, "GresTypes names %.*s, but no node has it and it has no device files",
            STR_ARG(name));
        finding_help(finding, "remove it, or give the nodes `Gres=%.*s:COUNT`", STR_ARG(name));
        /* Their plugins look for devices, and AutoDetect shows that cards are expected. */
        if (str_is(name, "mic") || str_is(name, "nic") ||
            (str_is(name, "gpu") && files->gres_lines.count))
            finding->severity = SBGEN_WARNING;
    }
}

const Rule gres_declared_unused_rule = {
    .name = "gres-declared-unused",
    .summary = "GresTypes names a GRES that no node has",
    .explanation =
        "Either the name is left over, or the nodes lack their Gres: even with AutoDetect, a node "
        "offers only what slurm.conf gives it. A device plugin such as mic that is loaded without "
        "devices has been suspected of making steps hang once cgroups are on.",
    .severity = SBGEN_NOTE,
    .example = {.bad = "GresTypes=gpu,mic\nNodeName=g1 Gres=gpu:4\n",
                .good = "GresTypes=gpu\nNodeName=g1 Gres=gpu:4\n"},
    .check = check_unused,
};

static void check_scheduler(Lint *lint)
{
    const SlurmFiles *files = lint->slurm_files;
    Item select = files_setting(files, "SelectType");
    if (!files->is_complete || !files->first_gpu_node)
        return;
    Item place =
        select.entry ? select : definition_item(&files->first_gpu_node->definition, "Gres");
    Finding *finding = NULL;
    if (gives_whole_nodes(lint))
        finding = report_item(lint, place,
                              "%s gives each job whole nodes, so a one-GPU job holds every CPU "
                              "and card of its node, and --gpus does not work",
                              select.entry ? "select/linear" : "with no SelectType, select/linear");
    else if (item_has(select, "cons_res") &&
             release_has(lint->release, FACT_CONS_RES_BESIDE_CONS_TRES))
        finding = report_item(lint, place, "select/cons_res refuses --gpus and its relatives");
    if (finding)
        finding_help(finding,
                     "write `SelectType=select/%s` and `SelectTypeParameters=CR_Core_Memory`",
                     release_has(lint->release, FACT_CONS_TRES_EXISTS) ? "cons_tres" : "cons_res");
}

const Rule gpus_need_cons_tres_rule = {
    .name = "gpus-need-cons-tres",
    .summary = "the cluster has GPUs, but does not schedule them one by one",
    .explanation =
        "Only select/cons_tres lets several jobs share a node's GPUs and takes the --gpus options. "
        "Up to 23.02 the default is select/linear.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "SelectType=select/linear\nNodeName=g1 Gres=gpu:4\n",
                .good = "SelectType=select/cons_tres\nNodeName=g1 Gres=gpu:4\n"},
    .check = check_scheduler,
};

static void check_whole_nodes(Lint *lint)
{
    const SlurmFiles *files = lint->slurm_files;
    Item select = files_setting(files, "SelectType");
    if (!files->is_complete || !files->nodes.count || files->first_gpu_node ||
        !gives_whole_nodes(lint))
        return;
    finding_help(report_item(lint, select.entry ? select : files->nodes.items[0].definition.name,
                             "with %s, each job gets whole nodes, however little it asks for",
                             select.entry ? "select/linear" : "no SelectType"),
                 "unless that is meant, write `SelectType=select/cons_tres`");
}

const Rule nodes_never_shared_rule = {
    .name = "nodes-never-shared",
    .summary = "every job gets whole nodes",
    .explanation =
        "Under select/linear a one-CPU job holds its node. That is the default up to 23.02; from 23.11 it is select/cons_tres, so an upgrade can change how the cluster behaves.",
    .severity = SBGEN_NOTE,
    .example = {.bad = "NodeName=n1\n",
                .good = "SelectType=select/cons_tres\nNodeName=n1\n",
                .release = 2302},
    .check = check_whole_nodes,
};

static void check_shared(Lint *lint)
{
    const SlurmFiles *files = lint->slurm_files;
    Item types = files_setting(files, "GresTypes");
    if (files->is_complete && (item_has(types, "shard") || item_has(types, "mps"))) {
        if (!item_has(types, "gpu"))
            finding_help(
                report_item(
                    lint, types,
                    "shard and mps are parts of GPUs, and slurmctld will not start without gpu here"),
                "add gpu to the list");
        else if (gives_whole_nodes(lint) ||
                 item_has(files_setting(files, "SelectType"), "cons_res"))
            finding_help(
                report_item(lint, types,
                            "shard and mps need select/cons_tres; slurmctld will not start"),
                "write `SelectType=select/cons_tres`");
    }
    VEC_EACH (node, files->nodes) {
        const NodeClass *hardware = &node->hardware;
        if ((gres_total(hardware, STR("shard")) || gres_total(hardware, STR("mps"))) &&
            !node_gpus(hardware))
            finding_help(report_item(lint, definition_item(&node->definition, "Gres"),
                                     "shard and mps are parts of GPUs, and this node has no gpu; "
                                     "slurmd will not start"),
                         "list the cards too, as in `Gres=gpu:2,shard:8`");
    }
}

const Rule shared_gres_unsupported_rule = {
    .name = "shared-gres-unsupported",
    .summary = "shard or mps lacks the GPUs or the scheduler that it needs",
    .explanation =
        "These two GRES divide a node's GPUs among jobs. The node must list the GPUs as well, and "
        "only select/cons_tres can schedule them.",
    .severity = SBGEN_ERROR,
    .example = {.bad = "SelectType=select/cons_tres\nNodeName=g1 Gres=shard:8\n",
                .good = "SelectType=select/cons_tres\nNodeName=g1 Gres=gpu:2,shard:8\n"},
    .check = check_shared,
};
