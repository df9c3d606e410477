#include "job/fit/node.h"

#include "base/number.h"
#include "cluster/field.h"
#include "slurm/gpu_card.h"
#include "slurm/values/memory.h"

enum {
    ROUNDED_FROM_MIB = 8 * MIB_PER_GIB
};

Str memory_print_rounded(Arena *arena, int64_t mib)
{
    return memory_print(arena,
                        mib < ROUNDED_FROM_MIB ? number_max(mib, 1) : mib - mib % MIB_PER_GIB);
}

Hostlist partition_hosts_of(Arena *arena, const Partition *partition, const NodeClassList *classes)
{
    Hostlist hosts = node_classes_hosts(arena, classes);
    return hostlist_intersect(arena, &hosts, &partition->hosts);
}

int64_t partition_default_minutes(const Partition *partition)
{
    return partition->default_minutes > partition->max_minutes ? 0 : partition->default_minutes;
}

const Partition *partition_of_all_nodes(Arena *arena, const Cluster *cluster)
{
    Partition *all = ARENA_COPY(arena, Partition, blank_partition);
    all->hosts = cluster->hosts;
    all->memory.default_per_node = 1;
    VEC_EACH (class, cluster->classes) {
        VEC_PUSH(arena, all->shares, (NodeShare){class, class->count});
        all->node_count += class->count;
    }
    return all;
}

bool partition_nodes_unknown(const Cluster *cluster, const Partition *partition)
{
    return cluster->has_dynamic_nodes && !partition->node_count;
}

bool partition_has_gpus(const Partition *partition)
{
    VEC_EACH (share, partition->shares)
        if (node_gpus(share->class))
            return true;
    return false;
}

bool partition_has_plain_nodes(const Partition *partition)
{
    VEC_EACH (share, partition->shares)
        if (!node_gpus(share->class))
            return true;
    return false;
}

bool partition_is_for_gpus(const Cluster *cluster, const Partition *partition)
{
    if (partition_has_plain_nodes(partition))
        return false;
    VEC_EACH (class, cluster->classes)
        if (!node_gpus(class))
            return true;
    return false;
}
