#include "api/cluster.h"
#include "api/result.h"
#include "base/number.h"
#include "cluster/accounting/in_force.h"
#include "job/fit/fit.h"
#include "job/fit/node.h"
#include "job/vram.h"
#include "report/cluster.h"
#include "sbgen/cluster.h"

/* Inside the library, an amount that is not set is 0 or NO_LIMIT. */
static int64_t if_set(int64_t amount)
{
    return amount && amount != NO_LIMIT ? amount : SBGEN_NONE;
}

/* One for each type and size of card. */
static const sbgen_gpu *const *gpus_of(Arena *arena, const Site *site, const Partition *partition)
{
    GpuPools pools = gpu_pools(arena, site->cluster, site->policy, partition);
    const sbgen_gpu **list = API_LIST(arena, sbgen_gpu, pools.count), **end = list;
    Map by_kind = {0};
    VEC_EACH (pool, pools) {
        void **slot = map_slot(arena, &by_kind,
                               str_format(arena, "%" PRId64 " %" PRId64 " %.*s", pool->vram.least,
                                          pool->vram.most, STR_ARG(pool->type)));
        if (!*slot)
            *end++ = *slot = ARENA_NEW(arena, sbgen_gpu);
        sbgen_gpu *gpu = *slot;
        *gpu = (sbgen_gpu){api_text_or_null(arena, pool->type),
                           number_max(gpu->most_per_node, pool->per_node), if_set(pool->vram.least),
                           if_set(pool->vram.most)};
    }
    return list;
}

static const sbgen_partition *partition_of(Arena *arena, const Context *context,
                                           const Partition *partition)
{
    const Site *site = context->site;
    Release release = release_of(context->release);
    int64_t cpus = 0, memory = 0;
    VEC_EACH (share, partition->shares) {
        cpus = number_max(cpus, node_usable_cpus(share->class));
        memory = number_max(memory, node_usable_memory(share->class));
    }
    return ARENA_COPY(
        arena, sbgen_partition,
        {.name = str_cstring(arena, partition->name),
         .is_default = partition == site->cluster->default_partition,
         .is_up = partition->state == PARTITION_UP,
         .is_hidden = partition->hidden,
         .node_count = partition->node_count,
         .max_nodes = if_set(partition->max_nodes),
         .max_minutes = if_set(partition->max_minutes),
         .default_minutes = if_set(partition_default_minutes(partition)),
         .most_cpus_per_node = if_set(number_min(cpus, partition->max_cpus_per_node)),
         .most_memory_mib_per_node = if_set(memory),
         .gpus = gpus_of(arena, site, partition),
         .qos = api_text_or_null(arena, partition->qos),
         .allow_accounts = str_list_cstrings(arena, &partition->allow_accounts),
         .deny_accounts = str_list_cstrings(arena, &partition->deny_accounts),
         .allow_qos = str_list_cstrings(arena, &partition->allow_qos),
         .deny_qos = str_list_cstrings(arena, &partition->deny_qos),
         .admits_user = partition_admits_user(arena, site->cluster, partition, &release)});
}

static const sbgen_node_class *const *node_classes_of(Arena *arena, const Cluster *cluster)
{
    HostGroups groups = cluster_node_groups(arena, cluster);
    const sbgen_node_class **list = API_LIST(arena, sbgen_node_class, groups.count), **end = list;
    VEC_EACH (group, groups) {
        const NodeClass *class = &cluster->classes.items[group->members.items[0]];
        StrList partitions = cluster_group_partitions(arena, cluster, group);
        *end++ = ARENA_COPY(arena, sbgen_node_class,
                            {str_cstring(arena, hostlist_format(arena, &group->hosts)),
                             hostlist_count(&group->hosts), class->cpus, class->memory_mib,
                             node_gpus(class), str_list_cstrings(arena, &class->features),
                             str_list_cstrings(arena, &partitions)});
    }
    return list;
}

static const sbgen_limit *const *limits_of(Arena *arena, const Limits *limits, bool of_qos)
{
    const sbgen_limit **list = API_LIST(arena, sbgen_limit, limits->count), **end = list;
    VEC_EACH (limit, *limits) {
        const LimitType *type = &limit_types[limit->kind];
        *end++ = ARENA_COPY(arena, sbgen_limit,
                            {of_qos ? type->name : type->association_name,
                             api_text_or_null(arena, limit->resource), limit->count});
    }
    return list;
}

static const sbgen_account *const *accounts_of(Arena *arena, const Accounting *accounting)
{
    const sbgen_account **list = API_LIST(arena, sbgen_account, accounting->own.count),
                        **end = list;
    VEC_EACH (own, accounting->own) {
        Association whole = association_as_inherited(arena, accounting, *own);
        *end++ = ARENA_COPY(
            arena, sbgen_account,
            {str_cstring(arena, whole.account),
             str_equal_nocase(whole.account, accounting->user.default_account),
             api_text_or_null(arena, whole.partition), str_list_cstrings(arena, &whole.qos),
             api_text_or_null(arena, whole.default_qos), limits_of(arena, &whole.limits, false)});
    }
    return list;
}

static void *describe_cluster(Arena *arena, const void *argument)
{
    const Context *context = argument;
    const Cluster *cluster = api_require_cluster(arena, context);
    const sbgen_partition **partitions =
        API_LIST(arena, sbgen_partition, cluster->partitions.count);
    for (size_t i = 0; i < cluster->partitions.count; i++)
        partitions[i] = partition_of(arena, context, &cluster->partitions.items[i]);
    const sbgen_qos **qos = API_LIST(arena, sbgen_qos, cluster->qos.count), **end = qos;
    VEC_EACH (each, cluster->qos)
        *end++ =
            ARENA_COPY(arena, sbgen_qos,
                       {str_cstring(arena, each->name), limits_of(arena, &each->limits, true)});
    sbgen_cluster result = {
        .name = api_text_or_null(arena, cluster->name),
        .slurm_version = context->release ? release_name(arena, context->release).ptr : NULL,
        .user = api_text_or_null(arena, cluster->accounting.user.name),
        .partitions = partitions,
        .node_classes = node_classes_of(arena, cluster),
        .accounts = accounts_of(arena, &cluster->accounting),
        .qos = qos,
    };
    return api_result(arena, &result, sizeof result);
}

sbgen_status sbgen_cluster_describe(sbgen_cluster **cluster, const sbgen_context *context,
                                    sbgen_error *error)
{
    return arena_make_handle(cluster, describe_cluster, context, error);
}

void sbgen_cluster_free(sbgen_cluster *cluster)
{
    api_result_free(cluster);
}
