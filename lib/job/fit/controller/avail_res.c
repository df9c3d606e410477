/* What one idle node can give to a job, or what it lacks. */
#include "job/fit/controller/avail_res.h"

static Obstacle check_layout(const NodeTest *test)
{
    const JobDesc *counts = test->counts;
    const NodeClass *class = test->class;
    int64_t disk = request_number(test->details->job->request, OPT_TMP, 0);
    if (counts->sockets > class->sockets)
        return lacks(OBSTACLE_CPU_LAYOUT, OPT_SOCKETS_PER_NODE, counts->sockets, class->sockets,
                     "sockets");
    if (counts->cores_per_socket > class->cores_per_socket)
        return lacks(OBSTACLE_CPU_LAYOUT, OPT_CORES_PER_SOCKET, counts->cores_per_socket,
                     class->cores_per_socket, "cores per socket");
    if (counts->threads_per_core > class->threads_per_core)
        return lacks(OBSTACLE_CPU_LAYOUT, OPT_THREADS_PER_CORE, counts->threads_per_core,
                     class->threads_per_core, "threads per core");
    if (disk > class->tmp_disk_mib)
        return lacks(OBSTACLE_TMP_DISK, OPT_TMP, disk, class->tmp_disk_mib, NULL);
    return (Obstacle){0};
}

Obstacle avail_lacks_memory(const NodeTest *test, OptionId option, int64_t wanted)
{
    const char *setting = NULL;
    if (!request_has(test->details->job->request, option))
        setting = option == OPT_MEM_PER_GPU   ? "DefMemPerGPU sets its memory"
                  : option == OPT_MEM_PER_CPU ? "DefMemPerCPU sets its memory"
                                              : "DefMemPerNode sets its memory";
    return lacks(OBSTACLE_MEMORY, option, wanted, number_min(test->memory, test->class->memory_mib),
                 setting);
}

Obstacle avail_lacks_cpus(const NodeTest *test, int64_t wanted, int64_t limit)
{
    const JobDetails *details = test->details;
    const char *setting = NULL;
    if (details->cpu_source == SOURCE_LIMIT)
        setting = "MaxMemPerCPU adds CPUs to cover the memory";
    else if (details->cpu_source == SOURCE_GPU_DEFAULT)
        setting = "DefCpuPerGPU sets the CPUs of each GPU";
    else if (limit == details->partition->max_cpus_per_node)
        setting = "the partition's MaxCPUsPerNode";
    else if (test->avail->cpus_per_core < node_threads(test->class))
        setting = "the job uses only part of each core's threads";
    else if (details_reserved_cores(details, test->class))
        setting = "the other cores are reserved for the system";
    return lacks(OBSTACLE_CPUS, OPT_CPUS_PER_TASK, wanted, limit, setting);
}

/* The CPUs that a task takes up: with one task to a core, whole cores. */
int64_t avail_task_footprint(const NodeTest *test)
{
    const JobDetails *details = test->details;
    int64_t cpus = details->counts.cpus_per_task, threads = test->avail->cpus_per_core;
    if (details->counts.tasks_per_core != 1 || cpus <= threads ||
        (details->job->cluster->one_task_per_core && details->gpu_cpus_per_node))
        return cpus;
    return number_round_up(cpus, threads);
}

static int64_t partition_cpu_limit(const NodeTest *test)
{
    const Partition *partition = test->details->partition;
    const NodeClass *class = test->class;
    int64_t limit = partition->max_cpus_per_node;
    if (limit != NO_LIMIT && class->reserved_cores &&
        release_has(test->release, FACT_RESERVED_CORES_COUNT_AS_USED))
        limit -= class->cpus - details_usable_cpus(test->details, class);
    return number_min(limit, number_times(partition->max_cpus_per_socket, class->sockets));
}

static Obstacle count_cpus(NodeTest *test)
{
    const JobDetails *details = test->details;
    const JobDesc *counts = test->counts;
    const NodeClass *class = test->class;
    int64_t threads = test->avail->cpus_per_core, limit = partition_cpu_limit(test);
    int64_t cpus = number_times(test->cores, threads), tasks = cpus;
    int64_t least_tasks =
        counts->overcommit ? number_max(counts->tasks_per_node, 1) : test->least_tasks;
    int64_t least =
        number_max(counts->cpus_per_node, number_times(least_tasks, counts->cpus_per_task));
    if (details->whole_nodes &&
        details_usable_cpus(details, class) > details->partition->max_cpus_per_node)
        return lacks(OBSTACLE_CPUS, OPT_EXCLUSIVE, details_usable_cpus(details, class), limit,
                     "the partition's MaxCPUsPerNode");
    if (cpus < counts->cpus_per_node)
        return avail_lacks_cpus(test, least, number_min(cpus, limit));

    if (counts->tasks_per_socket) {
        int64_t slots = number_times(counts->tasks_per_socket, class->sockets);
        int64_t socket_cpus = node_socket_cpus(class);
        if (counts->tasks_per_socket > socket_cpus)
            return lacks(OBSTACLE_CPU_LAYOUT, OPT_NTASKS_PER_SOCKET, counts->tasks_per_socket,
                         socket_cpus, "CPUs per socket");
        if (slots < least_tasks)
            return lacks(OBSTACLE_TASKS_PER_SOCKET, OPT_NTASKS_PER_SOCKET, least_tasks, slots,
                         NULL);
        int64_t cores = number_divide_up(
            number_times(counts->tasks_per_socket, counts->cpus_per_task), threads);
        cpus = number_min(cpus, number_times(number_times(cores, threads), class->sockets));
        tasks = number_min(tasks, slots);
    }
    if (counts->tasks_per_node && !details->whole_nodes && !details->cpus_per_gpu)
        tasks = number_min(tasks, counts->tasks_per_node);
    int64_t footprint = avail_task_footprint(test);
    if (footprint > counts->cpus_per_task)
        cpus = cpus / footprint * counts->cpus_per_task +
               number_min(cpus % footprint, counts->cpus_per_task);
    if (!counts->gres.count && footprint == counts->cpus_per_task &&
        (test->first_pass || release_has(test->release, FACT_NODE_OFFERS_WHOLE_TASKS))) {
        cpus = number_min(tasks, cpus / footprint) * footprint;
        if (counts->cpus_per_node > details->least_cpus_per_node)
            cpus = number_max(cpus, counts->cpus_per_node);
        if (cpus < counts->cpus_per_node)
            return avail_lacks_cpus(test, least, cpus);
    }
    test->avail->cpus = cpus = number_min(cpus, limit);
    if (cpus < number_times(least_tasks, counts->cpus_per_task))
        return avail_lacks_cpus(test, least, cpus);
    return (Obstacle){0};
}

/* Keeps only the CPUs that the node has memory for. */
static Obstacle fit_cpus_to_memory(const NodeTest *test, int64_t memory)
{
    const JobDesc *counts = test->counts;
    const Cluster *cluster = test->details->job->cluster;
    AvailRes *avail = test->avail;
    int64_t each = test->details->memory_per_cpu;
    int64_t unit = cluster->unit == CONSUME_CPU ? 1 : avail->cpus_per_core;
    if (cluster->unit == CONSUME_SOCKET && !counts->tasks_per_core && !counts->threads_per_core)
        unit = node_socket_cpus(test->class);
    if (cluster->unit != CONSUME_CPU && counts->tasks_per_core == 1 && counts->cpus_per_task == 1)
        each = number_times(each, node_threads(test->class));
    int64_t excess = number_max(avail->cpus - memory / each, 0);
    avail->cpus = number_max(avail->cpus - number_round_up(excess, unit), 0);
    avail->cpus -= avail->cpus % counts->cpus_per_task;

    int64_t least = number_times(counts->overcommit ? 1 : test->least_tasks, counts->cpus_per_task);
    least = number_max(least, counts->tasks_per_node);
    if (avail->cpus < least)
        return avail_lacks_memory(test, OPT_MEM_PER_CPU,
                                  number_times(number_round_up(least, unit), each));

    return (Obstacle){0};
}

/* Where memory is not allocated, the backfill scheduler may still hold it against the node. */
static bool backfill_checks_memory(const NodeTest *test)
{
    const Cluster *cluster = test->details->job->cluster;
    return !cluster->tracks_memory && !cluster->has_accounting &&
           release_has(test->release, FACT_BACKFILL_CHECKS_MEMORY);
}

static Obstacle count_memory(const NodeTest *test)
{
    const JobDetails *details = test->details;
    const JobDesc *counts = test->counts;
    const Cluster *cluster = details->job->cluster;
    AvailRes *avail = test->avail;
    if (details->memory_follows_gpus && test->mode == MODE_RUN_NOW && !backfill_checks_memory(test))
        return (Obstacle){0};
    int64_t memory = number_min(test->memory, test->class->memory_mib),
            each = details->memory_per_cpu;
    int64_t on_node = number_times(each, counts->cpus_per_node);
    if (details->memory_per_node > memory || each > memory)
        return avail_lacks_memory(test, each ? OPT_MEM_PER_CPU : OPT_MEM,
                                  number_max(details->memory_per_node, on_node));
    if (on_node > memory && test->mode == MODE_RUN_NOW &&
        (cluster->tracks_memory || backfill_checks_memory(test)))
        return avail_lacks_memory(test, OPT_MEM_PER_CPU, on_node);
    /* Under select/linear, all of a node's memory includes what is reserved. */
    if (!each && !details->memory_per_node && !details->memory_unknown &&
        details->job->select == SELECT_LINEAR && test->mode == MODE_RUN_NOW &&
        test->class->memory_mib > memory)
        return lacks(OBSTACLE_MEMORY, OPT_MEM, test->class->memory_mib, memory,
                     "MemSpecLimit reserves the rest");
    if (!each || !cluster->tracks_memory)
        return (Obstacle){0};
    if (details->job->select == SELECT_LINEAR) {
        int64_t wanted = number_times(each, test->class->cpus);
        return test->mode == MODE_RUN_NOW && wanted > memory
                   ? avail_lacks_memory(test, OPT_MEM_PER_CPU, wanted)
                   : (Obstacle){0};
    }
    if (details->whole_nodes && number_times(each, avail->cpus) > memory)
        return avail_lacks_memory(test, OPT_MEM_PER_CPU, number_times(each, avail->cpus));
    return fit_cpus_to_memory(test, memory);
}

/* The least and the most tasks that the options let a node have. */
static void bound_tasks(NodeTest *test)
{
    const JobDesc *counts = test->counts;
    int64_t least = 1, most = INT64_MAX;
    if (counts->tasks_per_node) {
        least = most = counts->tasks_per_node;
    } else if (counts->tasks_per_socket) {
        least = counts->tasks_per_socket;
        most = number_times(least, test->class->sockets);
    } else if (counts->tasks_per_core) {
        least = counts->tasks_per_core;
        most = number_times(least, test->cores);
    } else if (counts->tasks_per_gpu && counts->min_nodes != counts->max_nodes &&
               release_has(test->release, FACT_TASKS_PER_GPU_SPREAD)) {
        least = counts->tasks_per_gpu;
        most = counts->tasks;
    } else if (counts->tasks_per_gpu) {
        least = most = number_max(counts->tasks / counts->min_nodes, 1);
    } else if (counts->tasks == 1 ||
               (counts->tasks == counts->min_nodes && counts->tasks == counts->max_nodes)) {
        most = 1;
    }
    test->task_step = least;
    if (counts->max_nodes == 1 && counts->tasks && !counts->tasks_per_node) {
        if (most == INT64_MAX)
            test->task_step = most = counts->tasks;
        least = number_max(least, counts->tasks);
    }
    test->least_tasks = least;
    test->avail->tasks = most;
}

static Obstacle test_whole_node(const NodeTest *test)
{
    const JobDesc *counts = test->counts;
    int64_t cpus = test->class->cpus;
    if (counts->cpus_per_node > cpus)
        return avail_lacks_cpus(test, counts->cpus_per_node, cpus);
    test->avail->cpus =
        counts->tasks_per_node
            ? number_min(cpus, number_times(counts->tasks_per_node, counts->cpus_per_task))
            : cpus;
    test->avail->tasks = number_max(test->avail->cpus / counts->cpus_per_task, 1);
    return count_memory(test);
}

/* Reserved cores are spread over the sockets, and where sockets are allocated each spoils one. */
static int64_t free_cores(const JobDetails *details, const NodeClass *class)
{
    int64_t each = details->job->cluster->unit == CONSUME_SOCKET ? class->cores_per_socket : 1;
    return number_max(
        node_cores(class) - number_times(details_reserved_cores(details, class), each), 0);
}

Obstacle avail_res_of(AvailRes *avail, const JobDetails *details, const NodeClass *class,
                      SelectMode mode, bool first_pass)
{
    const JobRecord *job = details->job;
    *avail = (AvailRes){.cpus_per_core = details_threads(details, class)};
    NodeTest test = {.details = details,
                     .counts = &details->counts,
                     .class = class,
                     .release = job->release,
                     .mode = mode,
                     .first_pass = first_pass,
                     .memory = job->cluster->tracks_memory ? node_usable_memory(class) : INT64_MAX,
                     .cores = free_cores(details, class),
                     .avail = avail};
    bound_tasks(&test);
    Obstacle obstacle = avail_check_gres(&test);
    if (!obstacle.kind)
        obstacle = check_layout(&test);
    if (obstacle.kind)
        return obstacle;
    if (job->select == SELECT_LINEAR)
        return test_whole_node(&test);
    obstacle = count_cpus(&test);
    int64_t cpus = avail->cpus;
    if (!obstacle.kind)
        obstacle = count_memory(&test);
    if (obstacle.kind)
        return obstacle;
    if (!details->counts.overcommit)
        avail->tasks = number_min(avail->tasks, avail->cpus / details->counts.cpus_per_task);
    return details->counts.gres.count && job->select == SELECT_CONS_TRES
               ? avail_limit_by_gres(&test, cpus)
               : obstacle;
}
