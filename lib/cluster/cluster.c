#include "cluster/cluster.h"

const Partition *cluster_partition(const Cluster *cluster, Str name)
{
    return map_get(&cluster->partitions_by_name, name);
}

const Partition *cluster_default_partition(const Cluster *cluster)
{
    return cluster->default_partition;
}

const Qos *cluster_qos(const Cluster *cluster, Str name)
{
    VEC_EACH (qos, cluster->qos)
        if (str_equal_nocase(qos->name, name))
            return qos;
    return NULL;
}

Hostlist node_classes_hosts(Arena *arena, const NodeClassList *classes)
{
    Hostlist hosts = {0};
    VEC_EACH (class, *classes)
        hostlist_append(arena, &hosts, &(*class)->hosts);
    hostlist_sort(&hosts);
    return hosts;
}
