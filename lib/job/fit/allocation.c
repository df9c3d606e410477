/* Tasks, CPUs, GPUs and memory, laid on the nodes that were chosen. */
#include "job/fit/model.h"
#include "slurm/facts/geometry.h"
#include "slurm/facts/steps.h"

/* Splits the first `nodes` of a placement off, so that they can get more than the rest. */
static void split(Arena *arena, Allocation *allocation, size_t index, int64_t nodes)
{
    Placement rest = allocation->placements.items[index];
    if (nodes <= 0 || nodes >= rest.nodes)
        return;
    rest.nodes -= nodes;
    VEC_PUSH(arena, allocation->placements, rest);
    Placement *items = allocation->placements.items;
    memmove(&items[index + 2], &items[index + 1],
            (allocation->placements.count - index - 2) * sizeof *items);
    items[index].nodes = nodes;
    items[index + 1] = rest;
}

static int64_t *amount_of(Placement *placement, size_t field)
{
    return (int64_t *)(void *)((char *)placement + field);
}

static int64_t sum_up_to(Allocation *allocation, size_t field, int64_t level)
{
    int64_t sum = 0;
    VEC_EACH (placement, allocation->placements)
        sum = number_add(
            sum, number_times(placement->nodes, number_min(*amount_of(placement, field), level)));
    return sum;
}

/* Each placement's field holds the most that a node can take. Deals `total` out in rounds, and
 * returns what is left over. */
static int64_t deal(Arena *arena, Allocation *allocation, size_t field, int64_t total)
{
    int64_t level = 0;
    for (int64_t high = total; level < high;) {
        int64_t middle = high - (high - level) / 2;
        if (sum_up_to(allocation, field, middle) <= total)
            level = middle;
        else
            high = middle - 1;
    }
    int64_t left = total - sum_up_to(allocation, field, level);
    for (size_t i = 0; i < allocation->placements.count; i++) {
        bool more = left > 0 && *amount_of(&allocation->placements.items[i], field) > level;
        if (more)
            split(arena, allocation, i, left);
        Placement *placement = &allocation->placements.items[i];
        left -= more ? placement->nodes : 0;
        *amount_of(placement, field) = number_min(*amount_of(placement, field), level + more);
    }
    return left;
}

static int64_t count_tasks(const Plan *plan, int64_t nodes)
{
    const Demand *counts = &plan->counts;
    if (counts->tasks_per_node && !plan->job->tasks_stated)
        return number_times(counts->tasks_per_node, nodes);
    return counts->tasks ? counts->tasks : nodes;
}

static int64_t gpus_of(const Plan *plan, const Placement *placement)
{
    int64_t gpus = 0;
    VEC_EACH (gres, plan->counts.gres) {
        if (!gres->is_gpu)
            continue;
        if (gres->per_node || gres->per_socket)
            gpus +=
                number_max(gres->per_node, number_times(gres->per_socket, plan->counts.sockets));
        else if (gres->per_task)
            gpus += number_times(gres->per_task, placement->tasks);
        else
            gpus += gres == plan->pooled ? placement->gpus : gres->per_job;
    }
    return plan->whole_nodes && plan->job->select == SELECT_CONS_TRES
               ? node_gres_count(placement->class, STR("gpu"), (Str){0})
               : gpus;
}

static int64_t cpus_of(const Plan *plan, const Placement *placement)
{
    const NodeClass *class = placement->class;
    const Demand *counts = &plan->counts;
    if (plan->whole_nodes)
        return node_usable_cpus(class);
    int64_t cpus = counts->overcommit ? 1 : placement->tasks;
    cpus = number_max(number_times(cpus, counts->cpus_per_task), counts->cpus_per_node);
    cpus = number_max(cpus, number_times(placement->gpus, plan->cpus_per_gpu));
    ConsumeUnit unit = plan->job->cluster->unit;
    if (unit != CONSUME_CPU)
        cpus = number_times(number_divide_up(cpus, plan_threads(plan, class)), node_threads(class));
    if (unit == CONSUME_SOCKET)
        cpus = number_max(number_round_up(cpus, node_socket_cpus(class)),
                          number_times(placement->tasks, node_socket_cpus(class)));
    return number_min(cpus, node_usable_cpus(class));
}

/* Of whole cores, a job with --threads-per-core uses only so many threads. */
static int64_t threads_in_use(const Plan *plan, const Placement *placement)
{
    int64_t threads = node_threads(placement->class), wanted = plan->counts.threads_per_core;
    if (!wanted || wanted >= threads ||
        (plan->job->cluster->unit == CONSUME_CPU && plan->job->select != SELECT_LINEAR))
        return placement->cpus;
    return placement->cpus / threads * wanted;
}

static int64_t memory_of(const Plan *plan, const Placement *placement)
{
    if (!plan->job->cluster->tracks_memory)
        return 0;
    if (plan->memory_follows_gpus)
        return number_times(plan->memory_per_gpu, placement->gpus);
    if (plan->memory_per_cpu)
        return number_times(plan->memory_per_cpu, threads_in_use(plan, placement));
    return plan->memory_per_node ? plan->memory_per_node : node_usable_memory(placement->class);
}

static bool lacks_cores_for_gpus(const Plan *plan, const Pick *pick)
{
    int64_t threads = node_threads(pick->candidate->class), used = plan->counts.threads_per_core;
    if (!used || used >= threads || plan->whole_nodes || plan->job->cluster->unit != CONSUME_CORE)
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
    int64_t room = 0;
    VEC_EACH (pick, *picks)
        room = number_add(
            room, number_times(pick->nodes, number_max(pick->cpus / counts->cpus_per_task, 1)));
    if (plan->job->select == SELECT_LINEAR)
        return (Obstacle){0};
    if (counts->overcommit && !plan->whole_nodes &&
        !request_has(plan->job->request, OPT_CPUS_PER_TASK))
        return (Obstacle){0};
    if (plan->job->tasks_stated && counts->tasks < nodes && plan->pooled &&
        !counts->tasks_per_node && !plan->whole_nodes && !plan->cpus_per_gpu &&
        plan->job->cluster->unit != CONSUME_CPU &&
        release_has(release, FACT_NODE_WITHOUT_TASK_BLOCKS_START))
        return (Obstacle){.kind = OBSTACLE_UNPLACEABLE,
                          .option = OPT_GPUS,
                          .setting = "its GPUs lie on more nodes than it has tasks"};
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

static Obstacle lay_out(Allocation *allocation, const Plan *plan, const PickList *picks)
{
    Arena *arena = plan->job->arena;
    const Demand *counts = &plan->counts;
    VEC_EACH (pick, *picks) {
        int64_t tasks = counts->overcommit ? INT64_MAX : pick->tasks;
        if (counts->tasks_per_node)
            tasks = counts->tasks_per_node;
        VEC_PUSH(arena, allocation->placements,
                 (Placement){.class = pick->candidate->class,
                             .nodes = pick->nodes,
                             .tasks = tasks,
                             .gpus = pick->pooled});
        allocation->nodes += pick->nodes;
    }
    deal(arena, allocation, offsetof(Placement, tasks), count_tasks(plan, allocation->nodes));
    if (plan->pooled) {
        int64_t left = deal(arena, allocation, offsetof(Placement, gpus), plan->pooled->per_job);
        if (left > 0)
            return (Obstacle){.kind = OBSTACLE_TOTAL_GRES,
                              .option = plan->pooled->option,
                              .name = plan->pooled->name,
                              .type = plan->pooled->type,
                              .wanted = plan->pooled->per_job,
                              .limit = plan->pooled->per_job - left,
                              .most_nodes = 1,
                              .nodes = picks->items[0].candidate->class};
    }
    return check_tasks_fit(plan, picks, allocation->nodes);
}

Obstacle allocation_make(Allocation *allocation, const Plan *plan, const PickList *picks)
{
    *allocation =
        (Allocation){.cpus_per_task = plan->counts.cpus_per_task,
                     .whole_nodes = plan->whole_nodes,
                     .cpu_source = plan->whole_nodes ? SOURCE_WHOLE_NODE : plan->cpu_source,
                     .memory_source = plan->memory_source};
    allocation->tasks_fill_cpus = !plan->counts.tasks &&
                                  request_has(plan->job->request, OPT_CPUS_PER_TASK) &&
                                  release_has(plan->job->release, FACT_SRUN_INHERITS_CPUS_PER_TASK);
    Obstacle obstacle = lay_out(allocation, plan, picks);
    VEC_EACH (placement, allocation->placements) {
        placement->gpus = gpus_of(plan, placement);
        placement->cpus = cpus_of(plan, placement);
        if (allocation->tasks_fill_cpus)
            placement->tasks =
                number_max(threads_in_use(plan, placement) / plan->counts.cpus_per_task, 1);
        placement->memory_mib = memory_of(plan, placement);
        if (!obstacle.kind && plan->memory_per_cpu && !plan->memory_follows_gpus &&
            placement->memory_mib > node_usable_memory(placement->class))
            obstacle = (Obstacle){.kind = OBSTACLE_MEMORY,
                                  .option = OPT_MEM_PER_CPU,
                                  .wanted = placement->memory_mib,
                                  .limit = node_usable_memory(placement->class),
                                  .nodes = placement->class};
        allocation->tasks =
            number_add(allocation->tasks, number_times(placement->nodes, placement->tasks));
        allocation->cpus =
            number_add(allocation->cpus, number_times(placement->nodes, placement->cpus));
        allocation->gpus =
            number_add(allocation->gpus, number_times(placement->nodes, placement->gpus));
        allocation->memory_mib = number_add(allocation->memory_mib,
                                            number_times(placement->nodes, placement->memory_mib));
    }
    obstacle.partition = plan->partition;
    return obstacle;
}
