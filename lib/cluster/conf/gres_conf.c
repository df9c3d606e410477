#include "cluster/conf/gres_conf.h"

#include "cluster/conf/values.h"
#include "cluster/node.h"
#include "slurm/values/tres.h"

enum {
    MOST_GRES_LINES = 1024 /* that apply to one node */
};

static const ConfEntry *cores_entry(const ConfLine *line)
{
    return entry_or(conf_entry(line, "Cores"), conf_entry(line, "CPUs"));
}

static GresLine read_line(Arena *arena, const ConfLine *line, bool *is_sound)
{
    const ConfEntry *files = entry_or(conf_entry(line, "File"), conf_entry(line, "Files"));
    GresLine gres = {line,
                     conf_entry(line, "NodeName"),
                     conf_entry(line, "Name"),
                     conf_entry(line, "Type"),
                     entry_or(files, conf_entry(line, "MultipleFiles")),
                     conf_entry(line, "Count"),
                     .cores = cores_entry(line)};
    /* A wildcard is no device, and what it was meant to count is not known. */
    *is_sound &= !hostlist_parse(arena, &gres.devices, entry_value(gres.file)) &&
                 !str_has(entry_value(gres.file), '*');
    gres.device_count = files ? hostlist_count(&gres.devices) : gres.file != NULL;
    gres.amount = gres.file ? gres.device_count : 1;
    *is_sound &= !gres.count || tres_count_parse(gres.count->value, &gres.amount);
    *is_sound &= entry_hosts(arena, gres.nodes, &gres.hosts);
    hostlist_sort(&gres.devices);
    hostlist_sort(&gres.hosts);
    if (gres.cores && !number_list_parse(arena, gres.cores->value, &gres.core_numbers))
        gres.core_numbers.count = 0;
    return gres;
}

static void add_line(Arena *arena, GresNodes *nodes, const GresLine *gres)
{
    const ConfEntry *detector = conf_entry(gres->line, "AutoDetect");
    if (detector)
        nodes->detector = entry_has(detector, "off") ? NULL : detector;
    if (!gres->name)
        return;
    if (nodes->lines.count == MOST_GRES_LINES)
        arena_fail(arena, SBGEN_ERROR_LIMIT,
                   "%s: more than the limit of %d lines apply to one node", gres->line->file->path,
                   MOST_GRES_LINES);
    VEC_PUSH(arena, nodes->lines, gres);
}

static void group_nodes(Arena *arena, GresConf *gres, const SlurmConf *slurm)
{
    GresNodes everywhere = {0};
    Hostlists sets = {0};
    VEC_EACH (line, gres->lines) {
        VEC_PUSH(arena, sets, line->hosts);
        if (!line->nodes)
            add_line(arena, &everywhere, line);
    }
    /* A push then copies the lines, which the groups otherwise share. */
    everywhere.lines.capacity = everywhere.lines.count;
    NodeGroups groups = slurm_conf_groups(arena, slurm, &sets);
    VEC_EACH (group, groups) {
        if (!group->node)
            continue;
        GresNodes nodes = everywhere;
        nodes.node = group->node;
        nodes.hosts = group->hosts;
        VEC_EACH (member, group->members)
            add_line(arena, &nodes, &gres->lines.items[*member]);
        gres_compare(arena, &nodes);
        VEC_PUSH(arena, gres->nodes, nodes);
    }
}

static bool is_configless(const SlurmConf *slurm)
{
    return entry_has(conf_entry(&slurm->conf.settings, "SlurmctldParameters"), "enable_configless");
}

GresConf gres_conf_read(Arena *arena, Conf conf, const SlurmConf *slurm)
{
    GresConf gres = {conf, .is_sound = true};
    size_t range_count = 0;
    VEC_EACH (line, conf.lines) {
        VEC_PUSH(arena, gres.lines, read_line(arena, line, &gres.is_sound));
        cluster_count_ranges(arena, &range_count, &VEC_LAST(gres.lines)->hosts);
        cluster_count_ranges(arena, &range_count, &VEC_LAST(gres.lines)->devices);
    }
    if (conf.files.count)
        group_nodes(arena, &gres, slurm);
    return gres;
}

void gres_conf_set_others_apart(Arena *arena, GresConf *gres, const SlurmConf *slurm)
{
    Hostlist named = {0};
    VEC_EACH (line, gres->lines)
        hostlist_append(arena, &named, &line->hosts);
    hostlist_sort(&named);
    if (hostlist_count(&named) > 1 || is_configless(slurm))
        return;
    GresNodesList suited = {0}, others = {0};
    bool has_owner = false;
    VEC_EACH (nodes, gres->nodes) {
        has_owner |= nodes->suits && !hostlist_subtract(arena, &named, &nodes->hosts).count;
        GresNodesList *list = nodes->suits ? &suited : &others;
        VEC_PUSH(arena, *list, *nodes);
    }
    gres->nodes = has_owner ? suited : gres->nodes;
    gres->other_nodes = has_owner ? others : gres->other_nodes;
}

static void bind(NodeClass *node, const GresLine *line)
{
    uint64_t present = node->sockets < 64 ? (UINT64_C(1) << node->sockets) - 1 : UINT64_MAX;
    VEC_EACH (gres, node->gres)
        if (str_equal(gres->name, line->name->value) &&
            (!gres->type.len || str_equal_nocase(gres->type, entry_value(line->type))))
            gres->sockets |=
                sockets_of_cores(&line->core_numbers, node->cores_per_socket) & present;
}

void gres_conf_bind(Arena *arena, ConfFile file, const SlurmConf *slurm)
{
    Conf conf = conf_parse(arena, file, SECTION_GRES, CONF_MERGE_REPEATS);
    bool has_cores = false;
    VEC_EACH (line, conf.lines)
        has_cores |= cores_entry(line) != NULL;
    if (!has_cores)
        return;
    GresConf gres = gres_conf_read(arena, conf, slurm);
    bool is_for_all = gres.nodes.count == 1 || is_configless(slurm);
    slurm->builder->nodes.count = 0;
    VEC_EACH (nodes, gres.nodes) {
        NodeClass bound = *nodes->node->hardware;
        bound.hosts = nodes->hosts;
        bound.gres = (NodeGresList){0};
        VEC_APPEND(arena, bound.gres, nodes->node->hardware->gres);
        VEC_EACH (line, nodes->lines)
            if ((*line)->nodes || nodes->suits || is_for_all)
                bind(&bound, *line);
        builder_add_nodes(arena, slurm->builder, bound);
    }
    builder_index_nodes(arena, slurm->builder);
}
