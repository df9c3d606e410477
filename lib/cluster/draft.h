/* A cluster as its source describes it, before its nodes are grouped into classes. */
#ifndef CLUSTER_DRAFT_H
#define CLUSTER_DRAFT_H

#include "base/map.h"
#include "cluster/cluster.h"

enum {
    DRAFT_MOST_RANGES = 1000000 /* of host names, in all of a cluster's lists */
};

typedef VEC(NodeClass *) HardwareKinds;
typedef VEC(Hostlist) HostSets;

typedef struct {
    Cluster cluster; /* without classes, and with only their own memory values in its partitions */
    HardwareKinds hardware; /* each different; their `hosts` are not yet sets */
    Map hardware_by_key;
    Buf key;
    HostSets partition_hosts; /* a set for each partition */
    size_t range_count;
    int64_t max_node_count;
    Str plugin_folders;
} Draft;

Draft *draft_new(Arena *arena);
/* Counts a list that is kept against DRAFT_MOST_RANGES. The next two do so themselves. */
void draft_count_ranges(Arena *arena, Draft *draft, const Hostlist *hosts);
/* The hardware's `names`, `hosts` and `count` are ignored. */
void draft_add_nodes(Arena *arena, Draft *draft, const Hostlist *hosts, const NodeClass *hardware);
/* `hosts` is a set. */
void draft_add_partition(Arena *arena, Draft *draft, const Partition *partition, Hostlist hosts);
/* The set of the nodes added so far. */
Hostlist draft_hosts(Arena *arena, const Draft *draft);
/* The same as a set for each kind of hardware. */
HostSets draft_hosts_by_kind(Arena *arena, const Draft *draft);
/* The names of their GRES, each once. */
StrList draft_gres_names(Arena *arena, const Draft *draft);

/* A partition's hosts that are no nodes are left out. */
const Cluster *draft_finish(Arena *arena, Draft *draft);

/* A partition's values, without those that it has from the cluster. */
MemoryPolicy memory_own(MemoryPolicy whole, const MemoryPolicy *cluster);

#endif
