#include "cluster/cluster.h"

const Partition *cluster_partition(const Cluster *cluster, Str name)
{
    VEC_EACH (partition, cluster->partitions)
        if (str_equal(partition->name, name))
            return partition;
    return NULL;
}

const Partition *cluster_default_partition(const Cluster *cluster)
{
    VEC_EACH (partition, cluster->partitions)
        if (partition->is_default)
            return partition;
    return NULL;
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
