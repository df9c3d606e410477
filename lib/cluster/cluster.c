#include "cluster/cluster.h"

const Partition *cluster_partition(const Cluster *cluster, Str name)
{
    return map_get(&cluster->partitions_by_name, name);
}

const Qos *cluster_qos(Arena *arena, const Cluster *cluster, Str name)
{
    return map_get(&cluster->qos_by_name, str_lower(arena, name));
}

const Licence *cluster_licence(const Cluster *cluster, Str name)
{
    return map_get(&cluster->licences_by_name, name);
}

const Reservation *cluster_reservation(const Cluster *cluster, Str name)
{
    VEC_EACH (reservation, cluster->reservations)
        if (str_equal(reservation->name, name))
            return reservation;
    return NULL;
}

bool cluster_has_feature(const Cluster *cluster, Str name)
{
    return map_get(&cluster->features, name) != NULL;
}

Hostlist node_classes_hosts(Arena *arena, const NodeClassList *classes)
{
    Hostlist hosts = {0};
    VEC_EACH (class, *classes)
        hostlist_append(arena, &hosts, &(*class)->hosts);
    hostlist_sort(&hosts);
    return hosts;
}
