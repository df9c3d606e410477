#include "cluster/accounting/relative_qos.h"

#include "base/number.h"
#include "cluster/node.h"

static int64_t amount_on_node(const NodeClass *node, Str tres)
{
    Str name, type;
    if (str_is(tres, "cpu"))
        return node_usable_cpus(node);
    if (!str_take(&tres, "gres/"))
        return str_is(tres, "mem") ? node->memory_mib : str_is(tres, "node");
    str_cut(tres, ':', &name, &type);
    return node_gres_count(node, name, type);
}

static Limits in_counts(Arena *arena, const NodeShares *shares, Limits percentages)
{
    Limits counts = {0};
    VEC_EACH (limit, percentages) {
        Limit counted = *limit;
        int64_t total = 0;
        VEC_EACH (share, *shares)
            total = number_add(
                total, number_times(amount_on_node(share->class, limit->resource), share->count));
        if (limit_has_resources(limit->kind))
            counted.count = number_times(total, number_min(limit->count, 100)) / 100;
        if (total || !limit_has_resources(limit->kind))
            VEC_PUSH(arena, counts, counted);
    }
    return counts;
}

Qos *qos_in_counts(Arena *arena, const Cluster *cluster, Qos *qos)
{
    if (!qos_has_flag(qos, "Relative"))
        return qos;

    Qos *counted = ARENA_COPY(arena, Qos, *qos);
    NodeShares shares = {0};
    VEC_EACH (class, cluster->classes)
        VEC_PUSH(arena, shares, (NodeShare){class, class->count});
    VEC_EACH (partition, cluster->partitions)
        if (str_equal_nocase(partition->qos, qos->name)) {
            shares = partition->shares;
            counted->is_for_partition_only = true;
        }
    if (cluster->has_dynamic_nodes)
        shares.count = 0;
    counted->limits = in_counts(arena, &shares, qos->limits);
    return counted;
}
