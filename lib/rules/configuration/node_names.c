/* Which nodes there are. */
#include "rules/configuration/files.h"

static void check_own_line(Lint *lint, const Definition *node)
{
    Hostlist written = {0};
    Str names = item_text(node->name);
    if (str_has(names, ',') && !hostlist_parse(lint->arena, &written, names) &&
        hostlist_count(&written) > hostlist_count(&node->hosts))
        finding_help(
            report_item(lint, node->name, "this names a node twice; slurmctld will not start"),
            "write `NodeName=%s`", hostlist_format(lint->arena, &node->hosts).ptr);
}

static void check_twice(Lint *lint)
{
    const SlurmFiles *files = lint->slurm_files;
    VEC_EACH (node, files->nodes)
        check_own_line(lint, &node->definition);
    HostSets sets = hosts_of_node_lines(lint->arena, files);
    HostGroups groups = hostlist_groups(lint->arena, sets.items, sets.count);
    VEC_EACH (group, groups) {
        if (group->members.count < 2)
            continue;
        Item first = files->nodes.items[group->members.items[0]].definition.name;
        Finding *finding =
            report_item(lint, files->nodes.items[group->members.items[1]].definition.name,
                        "%s is already defined at %s; slurmctld will not start",
                        hosts_text(lint->arena, &group->hosts),
                        place_text(lint, first.line->file, first.line->span));
        finding_help(finding, "give each node one line; NodeName=DEFAULT sets what several share");
    }
}

const Rule node_defined_twice_rule = {
    .name = "node-defined-twice",
    .summary = "a node is on two NodeName lines, or twice on one",
    .explanation = "A later line does not add to an earlier one. Often two ranges overlap.",
    .severity = SBGEN_ERROR,
    .example = {.bad = "NodeName=n[1-4] CPUs=8\nNodeName=n4 CPUs=16\n",
                .good = "NodeName=n[1-3] CPUs=8\nNodeName=n4 CPUs=16\n"},
    .check = check_twice,
};

static void check_addresses(Lint *lint)
{
    static const char *const keys[] = {"NodeAddr", "NodeHostname", NULL};
    VEC_EACH (node, lint->slurm_files->nodes) {
        LIST_EACH (key, keys) {
            Item item = line_item(node->definition.name.line, *key);
            Hostlist addresses = {0};
            if (!item.entry || hostlist_parse(lint->arena, &addresses, item_text(item)))
                continue;
            int64_t count = hostlist_count(&addresses),
                    nodes = hostlist_count(&node->definition.hosts);
            if (count > 1 && count < nodes)
                finding_help(report_item(lint, item,
                                         "%s lists %" PRId64 " for %" PRId64
                                         " nodes; slurmctld will not start",
                                         *key, count, nodes),
                             "list one for each node, in the same order");
        }
    }
}

const Rule node_address_count_rule = {
    .name = "node-address-count",
    .summary = "a line has fewer addresses than nodes",
    .explanation = "NodeAddr and NodeHostname are matched to the nodes of their line one by one.",
    .severity = SBGEN_ERROR,
    .example = {.bad = "NodeName=n[1-4] NodeAddr=10.0.0.[1-3]\n",
                .good = "NodeName=n[1-4] NodeAddr=10.0.0.[1-4]\n"},
    .check = check_addresses,
};

enum {
    MOST_FINDINGS_WITH_LOOKALIKES = 200 /* each takes a pass over all nodes */
};

/* The defined nodes whose names start like the first of `unknown`, in any letter case; or all. */
static const char *lookalikes(Arena *arena, const SlurmFiles *files, const Hostlist *unknown)
{
    Hostlist similar = {0};
    VEC_EACH (range, files->all_hosts)
        if (str_equal_nocase(range->prefix, unknown->items[0].prefix))
            VEC_PUSH(arena, similar, *range);
    return hosts_text(arena, similar.count ? &similar : &files->all_hosts);
}

/* Reports the nodes of the item that slurm.conf does not define. */
static void check_names(Lint *lint, Item item, const char *consequence)
{
    Arena *arena = lint->arena;
    const SlurmFiles *files = lint->slurm_files;
    if (!files->is_complete || item_has(item, "ALL") || files_setting(files, "MaxNodeCount").entry)
        return;
    Hostlist written = hosts_in(arena, item_text(item));
    Hostlist unknown = hostlist_subtract(arena, &written, &files->all_hosts);
    unknown = hostlist_subtract(arena, &unknown, &files->set_names);
    if (!unknown.count)
        return;
    Finding *finding = report_item(lint, item, "no NodeName line of slurm.conf defines %s, so %s",
                                   hosts_text(arena, &unknown), consequence);
    bool compares = files->nodes.count && lint->findings.count <= MOST_FINDINGS_WITH_LOOKALIKES;
    finding_help(finding, "correct the name or define the node%s%s",
                 compares ? "; slurm.conf has " : "",
                 compares ? lookalikes(arena, files, &unknown) : "");
}

static void check_partitions(Lint *lint)
{
    VEC_EACH (partition, lint->slurm_files->partitions)
        check_names(lint, definition_item(&partition->definition, "Nodes"),
                    "slurmctld will not start");
}

const Rule partition_unknown_node_rule = {
    .name = "partition-unknown-node",
    .summary = "a partition lists a node that is not defined",
    .explanation =
        "Each name in Nodes must be on a NodeName line, or be a NodeSet. Leading zeros count: "
        "n1 is not n01.",
    .severity = SBGEN_ERROR,
    .example = {.bad = "NodeName=n[01-04]\nPartitionName=main Nodes=n[1-4]\n",
                .good = "NodeName=n[01-04]\nPartitionName=main Nodes=n[01-04]\n"},
    .check = check_partitions,
};

static void check_elsewhere(Lint *lint)
{
    VEC_EACH (item, lint->slurm_files->items) {
        const Key *key = key_find(item->section, item->entry->key);
        bool names_nodes =
            item->section == SECTION_GRES
                ? str_is_nocase(item->entry->key, "NodeName")
                : (item->section == SECTION_NODE_SET || item->section == SECTION_DOWN_NODES) &&
                      key && key->holds == HOLDS_HOSTS;
        if (names_nodes)
            check_names(lint, *item, "the line has no effect there");
    }
}

const Rule conf_unknown_node_rule = {
    .name = "conf-unknown-node",
    .summary = "gres.conf, a NodeSet or DownNodes names a node that is not defined",
    .explanation =
        "Slurm passes over the name. If it is a slip, the node that was meant goes without "
        "its GPUs or its place in the set.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "NodeName=g01\n--- gres.conf\nNodeName=g1 Name=gpu File=/dev/nvidia0\n",
                .good = "NodeName=g01\n--- gres.conf\nNodeName=g01 Name=gpu File=/dev/nvidia0\n"},
    .check = check_elsewhere,
};

static void check_unused(Lint *lint)
{
    Arena *arena = lint->arena;
    const SlurmFiles *files = lint->slurm_files;
    Hostlist used = {0};
    VEC_EACH (partition, files->partitions)
        hostlist_append(arena, &used, &partition->definition.hosts);
    hostlist_sort(&used);
    if (!files->is_complete || !used.count)
        return;
    Hostlist unused = hostlist_subtract(arena, &files->all_hosts, &used);
    VEC_EACH (node, files->nodes) {
        Hostlist left = hostlist_intersect(arena, &node->definition.hosts, &unused);
        if (!left.count || item_has(definition_item(&node->definition, "State"), "FUTURE"))
            continue;
        Finding *finding =
            report_item(lint, node->definition.name, "no partition has %s, so no job can run there",
                        hosts_text(arena, &left));
        finding_help(finding,
                     "unless that is meant, as for a login node, add it to a partition's Nodes");
        if (node_gpus(&node->hardware))
            finding->severity = SBGEN_WARNING;
    }
}

const Rule node_in_no_partition_rule = {
    .name = "node-in-no-partition",
    .summary = "a node is in no partition",
    .explanation =
        "Jobs reach nodes only through partitions. For a node with GPUs this is a warning.",
    .severity = SBGEN_NOTE,
    .example = {.bad = "NodeName=n[1-4]\nPartitionName=main Nodes=n[1-3]\n",
                .good = "NodeName=n[1-4]\nPartitionName=main Nodes=n[1-4]\n"},
    .check = check_unused,
};
