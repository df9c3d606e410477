#include "cluster/builder.h"

#include "base/number.h"
#include "cluster/accounting/relative_qos.h"
#include "cluster/field.h"

ClusterBuilder *builder_new(Arena *arena)
{
    ClusterBuilder *builder = ARENA_NEW(arena, ClusterBuilder);
    builder->cluster = blank_cluster;
    return builder;
}

void cluster_count_ranges(Arena *arena, size_t *total, const Hostlist *hosts)
{
    *total += hosts->count;
    if (*total > CLUSTER_MOST_RANGES)
        arena_fail(arena, SBGEN_ERROR_LIMIT,
                   "the cluster's lists of nodes have more than the limit of %d ranges",
                   CLUSTER_MOST_RANGES);
}

NodeClass *builder_add_nodes(Arena *arena, ClusterBuilder *builder, NodeClass nodes)
{
    cluster_count_ranges(arena, &builder->range_count, &nodes.hosts);
    NodeClass *added = ARENA_COPY(arena, NodeClass, nodes);
    VEC_PUSH(arena, builder->nodes, added);
    return added;
}

void builder_index_nodes(Arena *arena, ClusterBuilder *builder)
{
    Hostlists lists = {0};
    VEC_EACH (nodes, builder->nodes)
        VEC_PUSH(arena, lists, (*nodes)->hosts);
    builder->index = hostlist_merge(arena, &lists);
    builder->cluster.hosts = (Hostlist){0};
    HostRange *furthest = NULL;
    VEC_EACH (range, builder->index) {
        bool overlaps = furthest && host_ranges_overlap(furthest, range);
        if (overlaps)
            VEC_PUSH(arena, builder->repeated,
                     (RepeatedNodes){hostlist_intersect(arena, &(Hostlist){range, 1, 1},
                                                        &(Hostlist){furthest, 1, 1}),
                                     (size_t)number_min(furthest->source, range->source),
                                     (size_t)number_max(furthest->source, range->source)});
        furthest = overlaps && furthest->last > range->last ? furthest : range;
        hostlist_extend(arena, &builder->cluster.hosts, *range);
    }
    VEC_EACH (nodes, builder->nodes)
        hostlist_sort(&(*nodes)->hosts);
}

void builder_add_partition(Arena *arena, ClusterBuilder *builder, const Partition *partition)
{
    cluster_count_ranges(arena, &builder->range_count, &partition->hosts);
    VEC_PUSH(arena, builder->cluster.partitions, *partition);
}

static void add_to_key(Buf *key, const int64_t *numbers, size_t count, Str text)
{
    buf_add(key, (Str){(const char *)numbers, count * sizeof *numbers});
    buf_add(key, text);
    buf_char(key, '\0');
}

/* Equal for equal hardware. */
static Str hardware_key(Arena *arena, const NodeClass *node)
{
    const int64_t numbers[] = {node->cpus,
                               node->sockets,
                               node->cores_per_socket,
                               node->threads_per_core,
                               node->reserved_cores,
                               node->reserved_memory_mib,
                               node->memory_mib,
                               node->tmp_disk_mib,
                               node->weight,
                               (int64_t)node->features.count};
    Buf key = buf_new(arena);
    add_to_key(&key, numbers, COUNT_OF(numbers), (Str){0});
    VEC_EACH (feature, node->features)
        add_to_key(&key, numbers, 0, *feature);
    VEC_EACH (gres, node->gres) {
        add_to_key(&key, (int64_t[]){gres->count, gres->no_consume, (int64_t)gres->sockets}, 3,
                   gres->name);
        add_to_key(&key, numbers, 0, gres->type);
    }
    return buf_str(&key);
}

/* Afterwards the `source` of each range in the builder's index is its class. */
static void make_classes(Arena *arena, ClusterBuilder *builder)
{
    Cluster *cluster = &builder->cluster;
    NodeClass **class_of = ARENA_ARRAY(arena, NodeClass *, builder->nodes.count);
    Map by_hardware = {0};
    VEC_RESERVE(arena, cluster->classes, builder->nodes.count);
    VEC_EACH (range, builder->index) {
        NodeClass **class = &class_of[range->source];
        if (!*class) {
            NodeClass added = *builder->nodes.items[range->source];
            void **slot = map_slot(arena, &by_hardware, hardware_key(arena, &added));
            if (!*slot) {
                added.index = cluster->classes.count;
                VEC_RESERVE(arena, added.hosts, added.hosts.count);
                added.hosts.count = 0;
                VEC_PUSH(arena, cluster->classes, added);
                *slot = VEC_LAST(cluster->classes);
            }
            *class = *slot;
        }
        range->source = (unsigned)(*class)->index;
        hostlist_extend(arena, &(*class)->hosts, *range);
    }
    VEC_EACH (class, cluster->classes) {
        class->names = hostlist_format(arena, &class->hosts);
        class->count = hostlist_count(&class->hosts);
        cluster->most_memory_mib = number_max(cluster->most_memory_mib, class->memory_mib);
        VEC_EACH (feature, class->features)
            map_add(arena, &cluster->features, *feature);
    }
}

/* What is reused from one partition to the next while their shares are counted. */
typedef struct {
    int64_t *counts; /* by class; all 0 between partitions */
    unsigned *order; /* of the classes that were met */
    size_t overlaps;
} ShareCounter;

static NodeShares count_shares(Arena *arena, const ClusterBuilder *builder, const Hostlist *hosts,
                               ShareCounter *counter)
{
    size_t met = 0;
    VEC_EACH (range, *hosts) {
        Hostlist pieces = hostlist_around(&builder->index, range);
        hostlist_count_overlaps(arena, &counter->overlaps, pieces.count);
        VEC_EACH (piece, pieces) {
            int64_t *count = &counter->counts[piece->source];
            if (piece->last < range->first) /* only where a node is defined twice */
                continue;
            if (*count == 0)
                counter->order[met++] = piece->source;
            *count = number_add(*count, number_min(piece->last, range->last) -
                                            number_max(piece->first, range->first) + 1);
        }
    }
    NodeShares shares = {0};
    VEC_RESERVE(arena, shares, met);
    for (const unsigned *class = counter->order; class < counter->order + met; class ++) {
        VEC_PUSH(arena, shares,
                 (NodeShare){&builder->cluster.classes.items[*class], counter->counts[*class]});
        counter->counts[*class] = 0;
    }
    return shares;
}

/* A partition's own values, completed with the cluster's. */
static MemoryPolicy memory_inherit(MemoryPolicy own, const MemoryPolicy *cluster)
{
    /* Slurm keeps one default and one ceiling, each either for a node or for a CPU. */
    if (!own.default_per_node && !own.default_per_cpu) {
        own.default_per_node = cluster->default_per_node;
        own.default_per_cpu = cluster->default_per_cpu;
    }
    if (!own.max_per_node && !own.max_per_cpu) {
        own.max_per_node = cluster->max_per_node;
        own.max_per_cpu = cluster->max_per_cpu;
    }
    own.default_per_cpu = own.default_per_node ? 0 : own.default_per_cpu;
    own.max_per_cpu = own.max_per_node ? 0 : own.max_per_cpu;
    if (own.max_per_node == NO_LIMIT || own.max_per_cpu == NO_LIMIT)
        own.max_per_node = own.max_per_cpu = 0;
    own.default_per_gpu = own.default_per_gpu ? own.default_per_gpu : cluster->default_per_gpu;
    if (!own.default_cpus_per_gpu)
        own.default_cpus_per_gpu = cluster->default_cpus_per_gpu;
    return own;
}

static void finish_partitions(Arena *arena, ClusterBuilder *builder)
{
    Cluster *cluster = &builder->cluster;
    ShareCounter counter = {ARENA_ARRAY(arena, int64_t, cluster->classes.count),
                            ARENA_ARRAY(arena, unsigned, cluster->classes.count), 0};
    Map by_nodes = {0};
    VEC_EACH (partition, cluster->partitions) {
        partition->hosts = hostlist_intersect(arena, &partition->hosts, &cluster->hosts);
        partition->node_count = hostlist_count(&partition->hosts);
        void **slot = map_slot(arena, &by_nodes, hostlist_format(arena, &partition->hosts));
        const Partition *same = *slot;
        *slot = partition;
        partition->shares =
            same ? same->shares : count_shares(arena, builder, &partition->hosts, &counter);
        partition->memory = memory_inherit(partition->memory, &cluster->memory);
        *map_slot(arena, &cluster->partitions_by_name, partition->name) = partition;
        if (partition->is_default)
            cluster->default_partition = partition;
    }
    VEC_EACH (partition, cluster->partitions)
        partition->is_default = partition == cluster->default_partition;
}

static void keep_first(Arena *arena, Map *map, Str name, void *value)
{
    void **slot = map_slot(arena, map, name);
    *slot = *slot ? *slot : value;
}

const Cluster *builder_finish(Arena *arena, ClusterBuilder *builder)
{
    Cluster *cluster = &builder->cluster;
    cluster->has_dynamic_nodes |= hostlist_count(&cluster->hosts) < builder->max_node_count;
    cluster->memory = memory_inherit(cluster->memory, &cluster->memory);
    make_classes(arena, builder);
    finish_partitions(arena, builder);
    VEC_EACH (qos, cluster->qos)
        keep_first(arena, &cluster->qos_by_name, str_lower(arena, qos->name),
                   qos_in_counts(arena, cluster, qos));
    accounting_finish(arena, &cluster->accounting);
    VEC_EACH (licence, cluster->licences)
        keep_first(arena, &cluster->licences_by_name, licence->name, licence);
    return cluster;
}
