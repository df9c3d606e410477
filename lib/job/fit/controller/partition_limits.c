/* A partition's limits: those that refuse a job at submission, and those that keep it waiting. */
#include "job/fit/controller/controller.h"

static Obstacle exceeds(ObstacleKind kind, const Partition *partition, OptionId option,
                        int64_t wanted, int64_t limit)
{
    return (Obstacle){
        .kind = kind, .partition = partition, .option = option, .wanted = wanted, .limit = limit};
}

static Obstacle size_limit(const JobRecord *job, const Partition *partition)
{
    if (partition_nodes_unknown(job->cluster, partition))
        return (Obstacle){0};
    int64_t cpus = 0;
    const NodeShare *shares = partition->shares.items;
    for (size_t i = 0; i < partition->shares.count && cpus < job->desc.cpus; i++)
        cpus = number_add(cpus, number_times(shares[i].count, shares[i].class->cpus));
    cpus = number_min(cpus, number_times(partition->max_cpus_per_node, partition->node_count));
    if (job->desc.cpus > cpus)
        return exceeds(OBSTACLE_PARTITION_CPUS, partition, OPT_NTASKS, job->desc.cpus, cpus);
    if (job->desc.min_nodes > partition->node_count)
        return exceeds(OBSTACLE_PARTITION_NODES, partition, OPT_NODES, job->desc.min_nodes,
                       partition->node_count);
    return (Obstacle){0};
}

static Obstacle policy_limit(const JobRecord *job, const Partition *partition, int64_t minutes)
{
    const JobDesc *desc = &job->desc;
    if (desc->min_nodes && desc->min_nodes < partition->min_nodes &&
        !qos_lifts(job, "PartitionMinNodes"))
        return exceeds(OBSTACLE_MIN_NODES, partition, OPT_NODES, desc->min_nodes,
                       partition->min_nodes);
    if (desc->max_nodes > partition->max_nodes && !qos_lifts(job, "PartitionMaxNodes"))
        return exceeds(job->tasks_are_most_nodes ? OBSTACLE_TASKS_AS_NODES : OBSTACLE_MAX_NODES,
                       partition, job->tasks_are_most_nodes ? OPT_NTASKS : OPT_NODES,
                       desc->max_nodes, partition->max_nodes);
    if (minutes > partition->max_minutes && !qos_lifts(job, "PartitionTimeLimit")) {
        Obstacle obstacle =
            exceeds(OBSTACLE_TIME, partition, OPT_TIME, minutes, partition->max_minutes);
        obstacle.name = job->time_holder;
        obstacle.time_may_be_shorter = job->account_may_shorten_time;
        return obstacle;
    }
    return (Obstacle){0};
}

static Obstacle scheduling_limit(const JobRecord *job, const Partition *partition, int64_t minutes)
{
    if (partition->state == PARTITION_DOWN)
        return (Obstacle){0};
    Obstacle obstacle = size_limit(job, partition);
    return obstacle.kind ? obstacle : policy_limit(job, partition, minutes);
}

Obstacle partition_lacks_listed(const JobRecord *job, const Partition *partition)
{
    if (!job->listed_are_required)
        return (Obstacle){0};
    Hostlist outside = hostlist_subtract(job->arena, &job->listed, &partition->hosts);
    if (!outside.count)
        return (Obstacle){0};
    return (Obstacle){.kind = OBSTACLE_NODE_OUTSIDE,
                      .partition = partition,
                      .option = OPT_NODELIST,
                      .name = hostlist_format(job->arena, &outside)};
}

Obstacle partition_limit(const JobRecord *job, const Partition *partition, SelectMode mode)
{
    int64_t minutes = mode == MODE_RUN_NOW
                          ? request_number(job->request, OPT_TIME_MIN, job->minutes)
                          : job->minutes;
    Obstacle obstacle = scheduling_limit(job, partition, minutes);
    if (!obstacle.kind)
        obstacle = partition_access(job, partition);
    if (!obstacle.kind && partition->state == PARTITION_DOWN)
        obstacle = exceeds(OBSTACLE_PARTITION_DOWN, partition, OPT_PARTITION, 0, 0);
    return obstacle;
}

static bool takes_jobs(const Partition *partition)
{
    return partition->state == PARTITION_UP || partition->state == PARTITION_DOWN;
}

PartitionList partitions_open(const JobRecord *job)
{
    PartitionList open = {0};
    Map closed = {0};
    VEC_EACH (named, job->partitions) {
        const Partition *partition = *named;
        while (partition && !takes_jobs(partition) && map_add(job->arena, &closed, partition->name))
            partition = cluster_partition(job->cluster, partition->alternate);
        if (partition && takes_jobs(partition))
            VEC_PUSH(job->arena, open, partition);
    }
    return open;
}

static Obstacle keep_open_partitions(JobRecord *job)
{
    const Partition *first = job->partitions.items[0];
    job->partitions = partitions_open(job);
    if (!job->partitions.count)
        return exceeds(OBSTACLE_PARTITION_CLOSED, first, OPT_PARTITION, 0, 0);
    VEC_EACH (partition, job->partitions) {
        if ((*partition)->needs_reservation && !request_has(job->request, OPT_RESERVATION))
            return exceeds(OBSTACLE_NEEDS_RESERVATION, *partition, OPT_PARTITION, 0, 0);
        Obstacle obstacle = partition_group_access(job, *partition);
        if (obstacle.kind && release_has(job->release, FACT_GROUPS_ALWAYS_REFUSE))
            return obstacle;
    }
    return (Obstacle){0};
}

typedef Obstacle PartitionTest(const JobRecord *job, const Partition *partition);

/* EnforcePartLimits: ALL refuses a job that fails in one of its partitions, ANY in every one. */
static Obstacle enforce(const JobRecord *job, PartitionTest *test)
{
    PartitionEnforcement enforcement = job->cluster->enforce_partition_limits;
    Obstacle first = {0};
    for (size_t i = 0; enforcement != ENFORCE_NO && i < job->partitions.count; i++) {
        Obstacle obstacle = test(job, job->partitions.items[i]);
        if ((obstacle.kind != OBSTACLE_NONE) == (enforcement == ENFORCE_ALL))
            return obstacle;
        if (!first.kind)
            first = obstacle;
    }
    return first;
}

static Obstacle limits_as_submitted(const JobRecord *job, const Partition *partition)
{
    Obstacle obstacle = scheduling_limit(job, partition, job->minutes);
    if (!obstacle.kind)
        obstacle = partition_lacks_listed(job, partition);
    return obstacle.kind ? obstacle : partition_access(job, partition);
}

static Obstacle memory_as_submitted(const JobRecord *job, const Partition *partition)
{
    JobDetails details;
    details_init(&details, job, partition, false);
    return details_node_ceiling(&details, MODE_TEST_ONLY);
}

static void imply_tasks(JobRecord *job)
{
    JobDesc *desc = &job->desc;
    bool has_minimum = false;
    VEC_EACH (partition, job->partitions)
        has_minimum |= (*partition)->min_nodes > 1;
    if (!desc->min_nodes &&
        (!has_minimum || release_has(job->release, FACT_NODES_DEFAULT_BEFORE_MIN_NODES)))
        desc->min_nodes = 1;
    if (!desc->tasks)
        desc->tasks = number_times(desc->min_nodes, desc->tasks_per_node);
    if (!desc->overcommit && desc->tasks > desc->cpus)
        desc->cpus = number_times(desc->tasks, number_max(desc->cpus_per_task, 1));
}

static int64_t least_nodes(const JobRecord *job, const Partition *partition)
{
    bool is_lifted =
        partition->min_nodes <= 1 || (qos_lifts(job, "PartitionMinNodes") &&
                                      (request_has(job->request, OPT_NODES) ||
                                       release_has(job->release, FACT_QOS_LIFTS_DEFAULT_NODES)));
    return is_lifted ? 1 : partition->min_nodes;
}

/* The limits that hold against the most generous of the job's partitions. */
static Obstacle apply_loosest_limits(JobRecord *job)
{
    const Partition *smallest = job->partitions.items[0], *largest = smallest, *longest = smallest;
    VEC_EACH (partition, job->partitions) {
        smallest = (*partition)->min_nodes < smallest->min_nodes ? *partition : smallest;
        largest = (*partition)->max_nodes > largest->max_nodes ? *partition : largest;
        longest = (*partition)->max_minutes > longest->max_minutes ? *partition : longest;
    }
    JobDesc *desc = &job->desc;
    if (job->cluster->enforce_partition_limits != ENFORCE_NO &&
        desc->min_nodes > largest->max_nodes && !qos_lifts(job, "PartitionMaxNodes"))
        return exceeds(OBSTACLE_MAX_NODES, largest, OPT_NODES, desc->min_nodes, largest->max_nodes);
    if (!desc->max_nodes || desc->max_nodes >= smallest->min_nodes)
        desc->min_nodes = number_max(desc->min_nodes, least_nodes(job, smallest));
    if (!job->minutes)
        job->minutes = partition_default_minutes(job->partitions.items[0]);
    OptionId option = request_has(job->request, OPT_TIME_MIN) ? OPT_TIME_MIN : OPT_TIME;
    int64_t least_minutes =
        request_number(job->request, OPT_TIME_MIN,
                       job->cluster->enforce_partition_limits == ENFORCE_NO ? 0 : job->minutes);
    if (least_minutes > longest->max_minutes && !qos_lifts(job, "PartitionTimeLimit"))
        return exceeds(OBSTACLE_TIME, longest, option, least_minutes, longest->max_minutes);
    return (Obstacle){0};
}

/* Whether it changes anything to cap the job's nodes at its task count. */
static bool most_nodes_matter(const JobRecord *job)
{
    const JobDesc *desc = &job->desc;
    VEC_EACH (partition, job->partitions)
        if (desc->tasks > (*partition)->max_nodes || (*partition)->memory.max_per_node)
            return true;
    return request_has(job->request, OPT_GPUS) || desc->tasks_per_gpu || desc->tasks_per_socket;
}

static Obstacle derive_counts(JobRecord *job)
{
    JobDesc *desc = &job->desc;
    const Partition *partition = job->partitions.items[0];
    if (desc->gres.count)
        job_desc_revalidate_gres(job->arena, desc, job->request, job->release);
    if (desc->conflict.kind || (desc->tasks && desc->tasks < desc->min_nodes &&
                                release_has(job->release, FACT_TASK_FOR_EACH_NODE_REQUIRED)))
        return exceeds(partition->min_nodes > 1 ? OBSTACLE_MIN_NODES : OBSTACLE_UNPLACEABLE,
                       partition, OPT_NODES, 1, partition->min_nodes);
    if (desc->tasks > 1 && !desc->overcommit)
        desc->cpus_per_node =
            number_max(desc->cpus_per_node,
                       number_times(desc->tasks_per_node, number_max(desc->cpus_per_task, 1)));
    desc->cpus_per_node = number_max(number_max(desc->cpus_per_node, desc->cpus_per_task), 1);
    if (desc->tasks && !desc->max_nodes && most_nodes_matter(job) &&
        release_has(job->release, FACT_TASKS_ARE_MOST_NODES)) {
        desc->max_nodes = desc->tasks;
        job->tasks_are_most_nodes = true;
    }
    return (Obstacle){0};
}

Obstacle partitions_admit(JobRecord *job)
{
    imply_tasks(job);
    Obstacle obstacle = keep_open_partitions(job);
    if (!obstacle.kind)
        obstacle = enforce(job, limits_as_submitted);
    if (!obstacle.kind)
        obstacle = apply_loosest_limits(job);
    if (!obstacle.kind &&
        (request_has(job->request, OPT_MEM) || request_has(job->request, OPT_MEM_PER_CPU)))
        obstacle = enforce(job, memory_as_submitted);
    return obstacle.kind ? obstacle : derive_counts(job);
}
