/* A node's State is skipped: it says only how the node starts out, and a job that waits for a node
 * that is down is no mistake. */
#include "cluster/conf/slurm_conf.h"

#include "cluster/conf/values.h"

typedef struct {
    Arena *arena;
    SlurmConf *slurm;
    Map node_sets, by_feature; /* of Hostlists; the second is filled for the first NodeSet */
    size_t ranges_copied;
} SlurmConfReader;

static bool has_known_keys(const ConfLine *line)
{
    VEC_EACH (entry, line->entries)
        if (!entry->known)
            return false;
    return true;
}

static void read_nodes(Arena *arena, SlurmConf *slurm)
{
    bool knows_defaults = true;
    VEC_EACH (line, slurm->conf.lines) {
        if (line->section != SECTION_NODE)
            continue;
        if (conf_line_is_default(line)) {
            knows_defaults &= has_known_keys(line);
            continue;
        }
        bool is_sound;
        NodeClass nodes = hardware_read(arena, slurm->builder, line, &is_sound);
        hosts_read(arena, slurm->builder, line->entries.items, &nodes.hosts);
        VEC_PUSH(arena, slurm->nodes,
                 (NodeLine){line, builder_add_nodes(arena, slurm->builder, nodes),
                            is_sound && knows_defaults && has_known_keys(line)});
    }
    builder_index_nodes(arena, slurm->builder);
}

static void copy_hosts(SlurmConfReader *reader, Hostlist *hosts, const Hostlist *more)
{
    cluster_count_ranges(reader->arena, &reader->ranges_copied, more);
    hostlist_append(reader->arena, hosts, more);
}

/* False at the first name that is no NodeSet's. */
static bool add_node_sets(SlurmConfReader *reader, const HostRange *names, Hostlist *hosts)
{
    for (int64_t number = names->first; number <= names->last; number++) {
        const Hostlist *set = map_get(&reader->node_sets, host_name(reader->arena, names, number));
        if (!set)
            return false;
        copy_hosts(reader, hosts, set);
    }
    return true;
}

/* The set that a Nodes value stands for: hosts, NodeSets or ALL. `entry` may be NULL. */
static Hostlist resolve_nodes(SlurmConfReader *reader, const ConfEntry *entry)
{
    Arena *arena = reader->arena;
    ClusterBuilder *builder = reader->slurm->builder;
    Hostlist written = {0}, unknown = {0}, *all = &builder->cluster.hosts;
    if (str_is_nocase(entry_value(entry), "ALL"))
        return *all;
    hosts_read(arena, builder, entry, &written);
    hostlist_sort(&written);
    Hostlist others = hostlist_subtract(arena, &written, all);
    if (!others.count)
        return written;
    cluster_count_ranges(arena, &reader->ranges_copied, &others);
    Hostlist hosts = hostlist_intersect(arena, &written, all);
    VEC_EACH (names, others)
        if (!add_node_sets(reader, names, &hosts))
            VEC_PUSH(arena, unknown, *names);
    if (unknown.count && !builder->max_node_count)
        VEC_PUSH(arena, reader->slurm->unknown_nodes, (UnknownNodes){entry, unknown});
    hostlist_sort(&hosts);
    return hosts;
}

static Hostlist *hostlist_in(Arena *arena, Map *map, Str name)
{
    return map_ensure(arena, map, name, sizeof(Hostlist));
}

static void read_node_set(SlurmConfReader *reader, const ConfLine *line)
{
    Arena *arena = reader->arena;
    if (!reader->node_sets.count)
        VEC_EACH (node, reader->slurm->nodes)
            VEC_EACH (feature, node->hardware->features)
                copy_hosts(reader, hostlist_in(arena, &reader->by_feature, *feature),
                           &node->hardware->hosts);
    Hostlist listed = resolve_nodes(reader, conf_entry(line, "Nodes"));
    Hostlist *set = hostlist_in(arena, &reader->node_sets, conf_line_name(line));
    copy_hosts(reader, set, &listed);
    copy_hosts(reader, set, hostlist_in(arena, &reader->by_feature, conf_value(line, "Feature")));
    hostlist_sort(set);
}

SlurmConf slurm_conf_read(Arena *arena, ConfFile file, ConfDetail detail)
{
    SlurmConf slurm = {conf_parse(arena, file, SECTION_SETTING, detail),
                       .builder = builder_new(arena)};
    SlurmConfReader reader = {arena, .slurm = &slurm};
    settings_read(arena, slurm.builder, &slurm.conf.settings);
    slurm.builder->cluster.name = str_lower(arena, slurm.builder->cluster.name);
    slurm.builder->controller =
        entry_value(entry_or(conf_entry(&slurm.conf.settings, "SlurmctldHost"),
                             conf_entry(&slurm.conf.settings, "ControlMachine")));
    VEC_EACH (each, slurm.conf.files)
        VEC_PUSH(arena, slurm.builder->files, str_of((*each)->path));
    read_nodes(arena, &slurm);
    VEC_EACH (line, slurm.conf.lines) {
        if (line->section == SECTION_NODE_SET)
            read_node_set(&reader, line);
        if (line->section == SECTION_PARTITION && !conf_line_is_default(line))
            VEC_PUSH(arena, slurm.partitions, line);
    }
    VEC_EACH (line, slurm.partitions) {
        Partition partition = partition_read(arena, slurm.builder, *line);
        partition.hosts = resolve_nodes(&reader, conf_entry(*line, "Nodes"));
        builder_add_partition(arena, slurm.builder, &partition);
    }
    return slurm;
}

NodeGroups slurm_conf_groups(Arena *arena, const SlurmConf *slurm, const Hostlists *sets)
{
    Hostlists all = *sets;
    all.capacity = 0;
    VEC_EACH (node, slurm->nodes)
        VEC_PUSH(arena, all, node->hardware->hosts);
    HostGroups found = hostlist_groups(arena, all.items, all.count);
    NodeGroups groups = {0};
    VEC_EACH (each, found) {
        NodeGroup group = {NULL, each->hosts, each->members};
        while (group.members.count && *VEC_LAST(group.members) >= sets->count)
            group.node =
                &slurm->nodes.items[group.members.items[--group.members.count] - sets->count];
        VEC_PUSH(arena, groups, group);
    }
    return groups;
}
