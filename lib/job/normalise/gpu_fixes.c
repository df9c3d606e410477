#include "job/normalise/gpu_fixes.h"

#include "job/normalise/counts.h"
#include "job/vram.h"
#include "slurm/facts/controller.h"
#include "slurm/values/memory.h"

enum {
    /* With no cluster to ask, only so many GPUs are taken to fit on any one node. */
    GPUS_ON_ANY_NODE = 2,
};

/* Each of these decides, or may decide, where the tasks and GPUs lie. */
static const OptionId placing_options[] = {
    OPT_NODES,         OPT_GPUS_PER_TASK,  OPT_GPUS_PER_SOCKET,
    OPT_TRES_PER_TASK, OPT_NTASKS_PER_GPU, OPT_NTASKS_PER_TRES,
    OPT_NODEFILE,      OPT_SPREAD_JOB,     OPT_NONE,
};

Spread gpu_spread(const Request *request)
{
    if (request_has_any(request, placing_options) || !request_asks_for_gpus(request) ||
        request_is_unknown(request, OPT_NTASKS) || request_is_unknown(request, OPT_GRES))
        return SPREAD_NONE;
    Counts counts = counts_stated(request);
    bool tasks_fix_nodes = counts.tasks && request_has(request, OPT_NTASKS_PER_NODE);
    if (counts.gpus_per_node)
        return !counts.gpus && counts.tasks > 1 && !tasks_fix_nodes ? SPREAD_MULTIPLIED
                                                                    : SPREAD_NONE;
    if (!counts.gpus || request_has(request, OPT_GPUS_PER_NODE))
        return SPREAD_NONE;
    if (!counts.tasks)
        return counts.gpus > 1 ? SPREAD_UNCOUNTED : SPREAD_NONE;
    if (counts.gpus > counts.tasks)
        return SPREAD_BEYOND_TASKS;
    if (tasks_fix_nodes || counts.tasks == 1)
        return SPREAD_NONE;
    return counts.gpus == counts.tasks ? SPREAD_WITH_TASKS : SPREAD_TASKS_APART;
}

void tie_gpus_to_tasks(Draft *draft, sbgen_fix_safety safety, Str type, int64_t each)
{
    draft_set_gpus(draft, safety, OPT_GPUS_PER_TASK, type, each,
                   request_has(&draft->request, OPT_GPUS)
                       ? STR("--gpus lets Slurm put GPUs on a node where no task can use them")
                       : STR("the task gets all of the GPUs"));
}

/* Like keep_on_one_node, it keeps --gpus. */
static void add_gpus_per_task(Draft *draft, sbgen_fix_safety safety, Str type, int64_t each)
{
    Tres gpus = {.name = STR("gpu"), .type = type, .count = each};
    draft_set(draft, safety, OPT_GPUS_PER_TASK,
              tres_print(draft->arena, &(TresList){&gpus, 1, 1}, TRES_OF_GPUS),
              STR("with --gpus alone, Slurm may put GPUs on a node where no task can use them"));
}

void keep_on_one_node(Draft *draft, sbgen_fix_safety safety)
{
    draft_set_count(draft, safety, OPT_NODES, 1,
                    STR("keeps the tasks and the GPUs together on one node"));
}

static bool try_tying(Draft *draft, const Counts *counts, sbgen_fix_safety safety)
{
    if (!counts->is_plain || !counts->tasks || !counts->gpus || counts->gpus % counts->tasks ||
        !draft_accepts(draft, OPT_GPUS_PER_TASK))
        return false;
    Draft trial = *draft;
    add_gpus_per_task(&trial, safety, counts->gpu_type, counts->gpus / counts->tasks);
    return draft_adopt_if_it_runs(draft, &trial);
}

static bool try_one_node(Draft *draft, const Counts *counts, sbgen_fix_safety safety)
{
    if (counts->tasks_per_node && counts->tasks > counts->tasks_per_node)
        return false;
    Draft trial = *draft;
    if (draft_accepts(draft, OPT_NODES))
        keep_on_one_node(&trial, safety);
    else if (counts->is_plain && !counts->tasks && draft_accepts(draft, OPT_GRES))
        draft_set_gpus(&trial, safety, OPT_GRES, counts->gpu_type, counts->gpus,
                       STR("asks for all of the GPUs on one node"));
    return trial.latest != draft->latest && draft_adopt_if_it_runs(draft, &trial);
}

/* Pinned, such a job's GPUs count per node, and some releases then hold it for want of cores. */
static bool pinning_may_hold(const Draft *draft)
{
    const Request *request = &draft->request;
    return (request_has(request, OPT_HINT) || request_has(request, OPT_THREADS_PER_CORE)) &&
           request_has(request, OPT_CPUS_PER_GPU) &&
           release_may_have(draft->release, FACT_GPU_CORES_IGNORE_THREAD_LIMIT);
}

void draft_fix_gpu_spread(Draft *draft, Spread spread, bool steps_may_differ)
{
    Counts counts = counts_stated(&draft->request);
    bool one_process = counts.tasks <= 1 && counts.tasks_per_node <= 1;
    bool surely_fits =
        draft->cluster || (counts.gpus == GPUS_ON_ANY_NODE && counts.tasks <= GPUS_ON_ANY_NODE);
    /* Without --nodes, a job that names its tasks for each node may be meant to take several. */
    bool is_evident = spread != SPREAD_MULTIPLIED && (one_process || !counts.tasks_per_node);
    sbgen_fix_safety pinning =
        surely_fits && is_evident && !pinning_may_hold(draft) ? SBGEN_FIX_SAFE : SBGEN_FIX_UNSAFE;

    bool may_tie = spread == SPREAD_BEYOND_TASKS;
    /* Several tasks that shared their node's GPUs would each see only their own. */
    bool tying_is_harmless = may_tie && counts.tasks == 1 && !steps_may_differ;
    if (tying_is_harmless && try_tying(draft, &counts, pinning))
        return;
    bool prefers_one_node = surely_fits || !may_tie || counts.tasks == 1;
    if (prefers_one_node && try_one_node(draft, &counts, pinning))
        return;
    if (may_tie && !try_tying(draft, &counts, SBGEN_FIX_UNSAFE))
        try_one_node(draft, &counts, pinning);
}

void draft_fix_vram_unit(Draft *draft, const Tres *item)
{
    Tres with_unit = *item;
    with_unit.count = vram_item_mib(item) * BYTES_PER_MIB;
    with_unit.has_suffix = true;
    if (with_unit.count)
        draft_set_gres(draft, SBGEN_FIX_UNSAFE, item->name, &with_unit,
                       STR("without a unit, the size is in bytes"));
}

void draft_fix_missing_gpu(Draft *draft, OptionId option)
{
    draft_set_gpus(draft, SBGEN_FIX_UNSAFE, option, (Str){0}, 1,
                   STR("a size of GPU memory only chooses the node, and gives no GPU"));
}

int64_t least_cpus_per_task(const Shape *shape)
{
    if (!shape->known)
        return 0;
    return number_max(number_divide_up(shape->gpus.least, shape->tasks.most),
                      number_divide_up(shape->gpus_per_node.least, shape->tasks_per_node.most));
}

int64_t least_memory_per_node(const Shape *shape, int64_t vram_mib)
{
    return shape->known ? number_times(shape->gpus_per_node.least, vram_mib) : 0;
}

void draft_fix_cpus(Draft *draft, int64_t cpus_per_task)
{
    draft_set_count(draft, SBGEN_FIX_UNSAFE, OPT_CPUS_PER_TASK, cpus_per_task,
                    STR("each GPU needs a CPU to prepare its data"));
}

void draft_fix_memory(Draft *draft, const Shape *shape)
{
    OptionId option = OPT_MEM;
    int64_t mib = least_memory_per_node(shape, draft->vram_mib);
    if (request_has(&draft->request, OPT_MEM_PER_CPU)) {
        option = OPT_MEM_PER_CPU;
        mib = number_divide_up(
            mib, number_times(shape->tasks_per_node.least, shape->cpus_per_task.least));
    } else if (request_has(&draft->request, OPT_MEM_PER_GPU) ||
               (!request_has(&draft->request, OPT_MEM) && !range_is_exact(shape->gpus_per_node))) {
        option = OPT_MEM_PER_GPU;
        mib = draft->vram_mib;
    }
    draft_set(
        draft, SBGEN_FIX_UNSAFE, option, memory_print(draft->arena, mib),
        STR("data goes to the GPUs through the node's memory, so the job needs as much as they have"));
}
