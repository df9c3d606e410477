/* The ways in which a job that Slurm has accepted, and found nodes for, still does not start. */
#include "job/fit/model.h"
#include "slurm/facts/geometry.h"

static Obstacle check_pooled(const Plan *plan, const PickList *picks, const Allocation *allocation)
{
    if (!plan->pooled)
        return (Obstacle){0};
    int64_t found = 0;
    VEC_EACH (pick, *picks)
        found = number_add(found, number_times(pick->nodes, pick->pooled));
    if (found < plan->pooled->per_job)
        return walk_lacks_pooled(plan, found, allocation->nodes);
    /* A node with no task gets no core, unless CPUs come with its GPUs. */
    Obstacle obstacle = step_unreached_gpus(plan, allocation);
    bool blocks = obstacle.kind && !plan->whole_nodes && !plan->cpus_per_gpu &&
                  plan->job->cluster->unit != CONSUME_CPU &&
                  release_has(plan->job->release, FACT_NODE_WITHOUT_TASK_BLOCKS_START);
    return blocks ? obstacle : (Obstacle){0};
}

static bool lacks_cores_for_gpus(const Plan *plan, const Pick *pick)
{
    int64_t threads = node_threads(pick->candidate->class),
            used = pick->candidate->offer.cpus_per_core;
    if (used >= threads || plan->pooled || plan->whole_nodes ||
        plan->job->cluster->unit != CONSUME_CORE)
        return false;
    int64_t cores = number_divide_up(
        number_times(pick->candidate->offer.tasks, plan->counts.cpus_per_task), used);
    cores = number_max(cores, number_divide_up(plan->gpu_cpus_per_node, threads));
    return number_times(cores, used) < plan->gpu_cpus_per_node &&
           release_has(plan->job->release, FACT_GPU_CORES_IGNORE_THREAD_LIMIT);
}

static Obstacle check_tasks_fit(const Plan *plan, const PickList *picks, int64_t nodes)
{
    const Demand *counts = &plan->counts;
    Release *release = plan->job->release;
    if (plan->job->select == SELECT_LINEAR || (counts->overcommit && !plan->whole_nodes &&
                                               !request_has(plan->job->request, OPT_CPUS_PER_TASK)))
        return (Obstacle){0};
    int64_t room = 0;
    VEC_EACH (pick, *picks)
        room = number_add(
            room, number_times(pick->nodes, number_max(pick->cpus / counts->cpus_per_task, 1)));

    if (lacks_cores_for_gpus(plan, picks->items))
        return (Obstacle){
            .kind = OBSTACLE_UNPLACEABLE,
            .option = OPT_HINT,
            .setting =
                "it reserves too few cores for a GPU's CPUs at one thread per core, and holds the job"};
    if (counts->tasks < number_times(counts->tasks_per_node, nodes) &&
        room < number_times(counts->tasks_per_node, nodes) &&
        release_has(release, FACT_TASKS_PER_NODE_IS_EXACT))
        return (Obstacle){.kind = OBSTACLE_GEOMETRY};
    if (room < counts->tasks && release_has(release, FACT_TASKS_MUST_FIT_CPUS))
        return (Obstacle){.kind = OBSTACLE_UNPLACEABLE,
                          .option = OPT_CPUS_PER_TASK,
                          .setting = "the CPUs that it is given do not hold its tasks"};
    return (Obstacle){0};
}

/* Rounding up to whole cores or sockets raises the memory that comes per CPU. */
static Obstacle check_memory(const Plan *plan, const Allocation *allocation)
{
    if (!plan->memory_per_cpu || plan->memory_follows_gpus)
        return (Obstacle){0};
    VEC_EACH (placement, allocation->placements) {
        Obstacle obstacle = {.kind = OBSTACLE_MEMORY,
                             .option = OPT_MEM_PER_CPU,
                             .wanted = placement->memory_mib,
                             .limit = node_usable_memory(placement->class)};
        if (obstacle.wanted <= obstacle.limit)
            continue;
        VEC_PUSH(plan->job->arena, obstacle.nodes, placement->class);
        return obstacle;
    }
    return (Obstacle){0};
}

Obstacle start_check(const Plan *plan, const PickList *picks, const Allocation *allocation)
{
    Obstacle obstacle = check_pooled(plan, picks, allocation);
    if (!obstacle.kind)
        obstacle = check_tasks_fit(plan, picks, allocation->nodes);
    if (!obstacle.kind)
        obstacle = check_memory(plan, allocation);
    obstacle.partition = plan->partition;
    return obstacle;
}
