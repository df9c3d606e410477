/* What the nodes of a partition have for jobs. */
#ifndef JOB_FIT_NODE_H
#define JOB_FIT_NODE_H

#include "cluster/node.h"

/* A size to propose to a user: a large one is rounded down to whole GiB. */
Str memory_print_rounded(Arena *arena, int64_t mib);

/* The partition's nodes that are of these classes. */
Hostlist partition_hosts_of(Arena *arena, const Partition *partition, const NodeClassList *classes);
/* DefaultTime, or 0. Slurm drops one that is above MaxTime. */
int64_t partition_default_minutes(const Partition *partition);
/* One that has no name, no limit and no need for memory. */
const Partition *partition_of_all_nodes(Arena *arena, const Cluster *cluster);

/* All of its nodes are dynamic ones, which no file describes. */
bool partition_nodes_unknown(const Cluster *cluster, const Partition *partition);
bool partition_has_gpus(const Partition *partition);
/* Nodes without a GPU. */
bool partition_has_plain_nodes(const Partition *partition);
/* Whether all of its nodes have GPUs, in a cluster that also has nodes without. */
bool partition_is_for_gpus(const Cluster *cluster, const Partition *partition);

#endif
