/* GresTypes, and the scheduler that GPUs need. */
#include "rules/configuration/files.h"

static bool is_declared(const SlurmFiles *files, Str name)
{
    for (Str rest = item_text(files_setting(files, "GresTypes")), each;
         str_next_field(&rest, ',', &each);)
        if (str_equal(each, name))
            return true;
    return false;
}

static void report_undeclared(Lint *lint, Item place, Str name)
{
    Item types = files_setting(lint->slurm_files, "GresTypes");
    Finding *finding = report_item(lint, place,
                                   "GresTypes does not list %.*s, so Slurm ignores it and "
                                   "refuses jobs that ask for it",
                                   STR_ARG(name));
    if (item_has(types, str_cstring(lint->arena, name)) || str_is(name, "GPU")) {
        finding_help(finding,
                     "letter case counts; spell it alike everywhere, and gpu in lower case");
    } else if (types.entry) {
        finding_help(finding, "write `GresTypes=%.*s,%.*s`, and restart the daemons",
                     STR_ARG(item_text(types)), STR_ARG(name));
    } else {
        finding_help(finding, "add `GresTypes=%.*s`, and restart the daemons", STR_ARG(name));
        Span start = {place.line->span.start, place.line->span.start};
        if (str_is(name, "gpu") && section_of(place.line) == SECTION_NODE &&
            place.section != SECTION_GRES)
            finding_edit(finding, SBGEN_FIX_SAFE, start, STR("GresTypes=gpu\n"));
    }
}

static void check_undeclared(Lint *lint)
{
    const SlurmFiles *files = lint->slurm_files;
    Map reported = {0};
    if (!files->is_complete)
        return;
    VEC_EACH (node, files->nodes) {
        VEC_EACH (gres, node->hardware.gres) {
            void **seen = map_slot(lint->arena, &reported, gres->name);
            if (!*seen && !is_declared(files, gres->name))
                report_undeclared(lint, definition_item(&node->definition, "Gres"), gres->name);
            *seen = node;
        }
    }
    VEC_EACH (gres, files->gres_lines) {
        Item name = gres->name;
        name.section = SECTION_GRES;
        if (name.entry && !map_get(&reported, item_text(name)) &&
            !is_declared(files, item_text(name))) {
            report_undeclared(lint, name, item_text(name));
            (*VEC_LAST(lint->findings))->severity = SBGEN_WARNING;
        }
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

static bool is_used(const SlurmFiles *files, Str name)
{
    VEC_EACH (node, files->nodes) {
        if (!node->is_sound)
            return true;
        VEC_EACH (gres, node->hardware.gres)
            if (str_equal_nocase(gres->name, name))
                return true;
    }
    VEC_EACH (gres, files->gres_lines)
        if (str_equal_nocase(item_text(gres->name), name))
            return true;
    return false;
}

static void check_unused(Lint *lint)
{
    const SlurmFiles *files = lint->slurm_files;
    Item types = files_setting(files, "GresTypes");
    if (!files->is_complete || files_setting(files, "MaxNodeCount").entry)
        return;
    for (Str rest = item_text(types), name; str_next_field(&rest, ',', &name);) {
        if (!name.len || is_used(files, name))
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
        const NodeGresList *list = &node->hardware.gres;
        Item item = definition_item(&node->definition, "Gres");
        if ((gres_total(list, STR("shard")) || gres_total(list, STR("mps"))) &&
            !gres_total(list, STR("gpu")))
            finding_help(report_item(lint, item,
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
