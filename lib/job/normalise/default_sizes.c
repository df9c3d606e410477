/* CPUs and memory for a request that leaves them open. */
#include "job/fit/node.h"
#include "job/normalise/gpu_fixes.h"
#include "job/normalise/steps.h"
#include "slurm/values/memory.h"

/* More than this does not feed one GPU any faster, and keeps other jobs off the node. */
enum {
    MOST_CPUS_PER_GPU = 16,
    ENOUGH_MIB_PER_GPU = 128 * MIB_PER_GIB,
};

/* What one GPU brings with it. Memory is 0 where the site's default is to be left alone. */
typedef struct {
    int64_t cpus, memory_mib;
    const char *whose;
} Share;

/* --ntasks-per-gpu beside --cpus-per-task kills srun on several releases. */
static bool leaves_cpus_open(const Request *request)
{
    return !request_has(request, OPT_CPUS_PER_TASK) && !request_has(request, OPT_CPUS_PER_GPU) &&
           !request_has(request, OPT_TRES_PER_TASK) && !request_has(request, OPT_NTASKS_PER_GPU) &&
           !request_has(request, OPT_OVERCOMMIT);
}

static int64_t within(int64_t count, int64_t ceiling)
{
    return ceiling ? number_min(count, ceiling) : count;
}

/* The least over the nodes that qualify, so that the job still fits on each of them. */
static Share node_share(const Fit *fit)
{
    Share share = {INT64_MAX, INT64_MAX, "share of the node"};
    VEC_EACH (class, fit->classes) {
        const NodeClass *nodes = *class;
        int64_t gpus = node_gpus(nodes), threads = node_threads(nodes);
        if (!gpus)
            continue;
        int64_t cpus =
            number_min(node_usable_cpus(nodes), fit->partition->max_cpus_per_node) / gpus;
        share.cpus =
            number_min(share.cpus, cpus > threads ? cpus - cpus % threads : number_max(cpus, 1));
        share.memory_mib = number_min(share.memory_mib, node_usable_memory(nodes) / gpus);
    }
    return share.cpus == INT64_MAX ? (Share){0} : share;
}

/* The CPUs that stay free keep their memory. */
static Share capped(Share share, int64_t vram_mib)
{
    if (share.cpus <= MOST_CPUS_PER_GPU)
        return share;
    int64_t enough = number_max(share.memory_mib / share.cpus * MOST_CPUS_PER_GPU,
                                number_max(vram_mib, ENOUGH_MIB_PER_GPU));
    return (Share){MOST_CPUS_PER_GPU, number_min(share.memory_mib, enough),
                   "share of the node, up to what a GPU can use"};
}

static Share gpu_share(const Draft *draft, const Fit *fit, Str type)
{
    Share share = fit ? capped(node_share(fit), draft->vram_mib) : (Share){0};
    if (fit) {
        const MemoryPolicy *defaults = &fit->partition->memory;
        share.cpus = defaults->default_cpus_per_gpu ? defaults->default_cpus_per_gpu : share.cpus;
        if (defaults->default_per_gpu || !draft->cluster->tracks_memory)
            share.memory_mib = 0;
    }
    const GpuShare *site = policy_gpu_share(draft->policy, draft_partition_names(draft), type);
    if (site) {
        if (!draft->cluster && site->max_memory_mib && draft->vram_mib > site->max_memory_mib)
            share.memory_mib = site->max_memory_mib;
        share.cpus = within(site->cpus ? site->cpus : share.cpus, site->max_cpus);
        share.memory_mib =
            within(site->memory_mib ? site->memory_mib : share.memory_mib, site->max_memory_mib);
        share.whose = site->cpus || site->memory_mib || !share.whose
                          ? "share, by the site's profile"
                          : share.whose;
    }
    return share;
}

static void give_memory(Draft *draft, const Share *share, Str why)
{
    Shape shape = draft_shape(draft);
    const Partition *partition = draft_partition(draft);
    MemoryPolicy limits = partition ? partition->memory : (MemoryPolicy){0};
    bool per_node = range_is_exact(shape.gpus_per_node);
    int64_t cpus = per_node ? number_times(shape.tasks_per_node.least, shape.cpus_per_task.least)
                            : number_times(shape.tasks.least, shape.cpus_per_task.least);
    int64_t mib =
        number_times(share->memory_mib, per_node ? shape.gpus_per_node.least : shape.gpus.least);
    mib = within(mib, number_times(cpus, limits.max_per_cpu));
    if (per_node)
        draft_set(draft, SBGEN_FIX_UNSAFE, OPT_MEM,
                  memory_print_rounded(draft->arena, within(mib, limits.max_per_node)), why);
    else
        draft_set(draft, SBGEN_FIX_UNSAFE, OPT_MEM_PER_CPU,
                  memory_print_rounded(draft->arena, mib / cpus), why);
}

static void give_share(Draft *draft, const Shape *shape, const Share *share, bool sizes_memory)
{
    Str why = str_format(draft->arena, "the %s %s", shape->gpus.most == 1 ? "GPU's" : "GPUs'",
                         share->whose ? share->whose : "share");
    int64_t cpus = number_times(share->cpus, shape->gpus.least) / shape->tasks.least;
    if (leaves_cpus_open(&draft->request) && cpus > least_cpus_per_task(shape))
        draft_set_count(draft, SBGEN_FIX_UNSAFE, OPT_CPUS_PER_TASK, cpus, why);
    else if (leaves_cpus_open(&draft->request) && shape->gpus.least >= shape->tasks.least)
        draft_fix_cpus(draft, least_cpus_per_task(shape));
    if (sizes_memory && share->memory_mib)
        give_memory(draft, share, why);
    else if (sizes_memory && draft->vram_mib && !draft->cluster)
        draft_fix_memory(draft, shape);
    use_site_syntax(draft);
}

/* Where a limit, such as a QOS's, bars the whole share, the job gets half of it, and so on. */
static void size_for_gpus(Draft *draft, const Shape *shape, const Fit *fit)
{
    Share share = gpu_share(draft, fit, shape->gpu_type);
    bool sizes_memory =
        !request_names_memory(&draft->request) && !(fit && fit->allocation.whole_nodes);
    for (bool last = false; !last;) {
        last = share.cpus <= 1 && share.memory_mib <= MIB_PER_GIB;
        Draft trial = *draft;
        give_share(&trial, shape, &share, sizes_memory);
        if (draft_adopt_if_it_runs(draft, &trial))
            return;
        /* What binds is named first, so that memory is not halved for want of CPUs. */
        Fit failed = draft_fit(&trial);
        const Obstacle *obstacle = failed.obstacles.items;
        bool memory =
            obstacle && (obstacle->option == OPT_MEM || obstacle->option == OPT_MEM_PER_CPU);
        if ((memory && share.memory_mib > MIB_PER_GIB) || share.cpus <= 1)
            share.memory_mib /= 2;
        else
            share.cpus /= 2;
        share.whose = "share of the node, as far as the limits allow";
    }
}

/* With no default, a job that names no memory takes all of a node's. */
static void size_for_cpus(Draft *draft, const Fit *fit)
{
    int64_t per_cpu = INT64_MAX;
    VEC_EACH (nodes, fit->classes)
        per_cpu = number_min(per_cpu, node_usable_memory(*nodes) / number_max((*nodes)->cpus, 1));
    if (!per_cpu) /* RealMemory is not set */
        return;
    Draft trial = *draft;
    draft_set(
        &trial, SBGEN_FIX_SAFE, OPT_MEM_PER_CPU,
        memory_print_rounded(draft->arena, within(per_cpu, fit->partition->memory.max_per_cpu)),
        STR("a CPU's share of the node. With no size, the job would take all of the node's memory"));
    use_site_syntax(&trial);
    draft_adopt_if_it_runs(draft, &trial);
}

bool meet_least_cpus(Draft *draft, const Fit *fit)
{
    const Obstacle *least = fit->obstacles.items;
    if (!least || least->kind != OBSTACLE_LIMIT_LEAST || !str_is(least->type, "cpu") ||
        draft->is_script || !leaves_cpus_open(&draft->request))
        return false;
    Shape shape = draft_shape(draft);
    if (least->limit > number_times(shape.gpus.least, MOST_CPUS_PER_GPU))
        return false;
    draft_set_count(draft, SBGEN_FIX_UNSAFE, OPT_CPUS_PER_TASK,
                    number_divide_up(least->limit, shape.tasks.least),
                    STR("the fewest that the QOS allows"));
    return true;
}

void add_default_sizes(Draft *draft)
{
    Shape shape = draft_shape(draft);
    if (!shape.known || draft->is_script)
        return;
    Fit fit = draft_fit(draft);
    if (shape.gpus.least)
        size_for_gpus(draft, &shape, fit.placed ? &fit : NULL);
    else if (fit.placed && !request_names_memory(&draft->request) &&
             draft->cluster->tracks_memory && fit.allocation.memory_source == SOURCE_WHOLE_NODE &&
             !fit.allocation.whole_nodes)
        size_for_cpus(draft, &fit);
    if (draft->layout == LAYOUT_RANKS_THREADS && leaves_cpus_open(&draft->request) &&
        draft_accepts(draft, OPT_CPUS_PER_TASK))
        draft_set_count(draft, SBGEN_FIX_SAFE, OPT_CPUS_PER_TASK, 1,
                        STR("Slurm's default. Give the number of threads that a rank should have"));
}

void add_cpus_for_memory(Draft *draft)
{
    const Partition *partition = draft_partition(draft);
    int64_t ceiling = partition ? partition->memory.max_per_cpu : 0;
    Shape shape = ceiling ? draft_shape(draft) : (Shape){0};
    if (!shape.known || request_has(&draft->request, OPT_CPUS_PER_GPU) ||
        request_has(&draft->request, OPT_EXCLUSIVE) || partition->exclusive)
        return;
    int64_t per_cpu = request_number(&draft->request, OPT_MEM_PER_CPU, 0);
    int64_t per_task = number_times(per_cpu, shape.cpus_per_task.least);
    if (!per_cpu && range_is_exact(shape.tasks_per_node))
        per_task = number_divide_up(request_number(&draft->request, OPT_MEM, 0),
                                    shape.tasks_per_node.least);
    int64_t cpus = number_divide_up(per_task, ceiling);
    if (cpus <= shape.cpus_per_task.least)
        return;
    Str why = str_format(draft->arena,
                         "%.*s allows at most %s for each CPU. So the memory needs this many CPUs",
                         STR_ARG(partition->name), memory_print(draft->arena, ceiling).ptr);
    draft_set_count(draft, SBGEN_FIX_SAFE, OPT_CPUS_PER_TASK, cpus, why);
    if (per_cpu)
        draft_set(draft, SBGEN_FIX_SAFE, OPT_MEM_PER_CPU,
                  memory_print(draft->arena, number_divide_up(per_task, cpus)), why);
}
