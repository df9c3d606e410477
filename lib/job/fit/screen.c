#include "job/fit/screen.h"

#include "job/fit/controller/controller.h"

/* Whether the nodes lack something that no other way of choosing among them would find. */
static bool is_lack_of_hardware(const Obstacle *obstacle)
{
    ObstacleKind kind = obstacle->kind;
    return kind == OBSTACLE_PARTITION_NODES || kind == OBSTACLE_PARTITION_CPUS ||
           kind == OBSTACLE_GEOMETRY ||
           (obstacle_is_of_nodes(kind) && kind != OBSTACLE_UNPLACEABLE);
}

/* MaxMemPerCPU turns memory per CPU into more CPUs with less each, which a node may then hold. */
static bool may_lower_memory_per_cpu(const Cluster *cluster, const Request *request)
{
    VEC_EACH (partition, cluster->partitions)
        if (partition->memory.max_per_cpu &&
            partition->memory.max_per_cpu < request_number(request, OPT_MEM_PER_CPU, 0))
            return true;
    return false;
}

static Request *without(Arena *arena, const Request *request, OptionId option)
{
    Request *copy = ARENA_COPY(arena, Request, *request);
    copy->settings[option] = NULL;
    return copy;
}

PartitionScreen screen_new(Arena *arena, const Cluster *cluster, const Request *request,
                           Release *release)
{
    JobRecord *job =
        ARENA_COPY(arena, JobRecord,
                   job_record_new(arena, cluster, without(arena, request, OPT_PARTITION), release));
    JobRecord unlimited = *job;
    if (may_lower_memory_per_cpu(cluster, request))
        unlimited.request = without(arena, unlimited.request, OPT_MEM_PER_CPU);
    Fit fit = controller_run(unlimited, partition_of_all_nodes(arena, cluster));

    PartitionScreen screen = {.suitable = ARENA_ARRAY(arena, bool, cluster->classes.count)};
    VEC_EACH (obstacle, fit.obstacles)
        if (is_lack_of_hardware(obstacle))
            screen.lack = *obstacle;
    if (!fit.classes.count && !screen.lack.kind)
        return screen;
    screen.job = job;
    VEC_EACH (class, *(screen.lack.nodes.count ? &screen.lack.nodes : &fit.classes))
        screen.suitable[(*class)->index] = true;
    return screen;
}

Obstacle screen_limit(const PartitionScreen *screen, const Partition *partition)
{
    return screen->job ? controller_limit(*screen->job, partition) : (Obstacle){0};
}

int64_t screen_nodes(const PartitionScreen *screen, const Partition *partition)
{
    if (!screen->job)
        return partition->node_count;
    int64_t nodes = 0;
    VEC_EACH (share, partition->shares)
        nodes += screen->suitable[share->class->index] ? share->count : 0;
    return nodes;
}
