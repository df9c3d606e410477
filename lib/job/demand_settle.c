/* GPU and other GRES counts per job, node, socket and task, which must all tell one story. */
#include "job/demand.h"

#include "base/number.h"
#include "slurm/facts/geometry.h"

typedef struct {
    Arena *arena;
    Demand *demand;
    const Request *request;
    bool in_controller;
    Release *release;
} Settling;

static OptionId option_or(const Settling *settling, OptionId wanted, OptionId otherwise)
{
    return request_has(settling->request, wanted) ? wanted : otherwise;
}

static const char *unit_of(const Settling *settling, const GresDemand *gres)
{
    return gres->is_gpu ? "GPUs" : str_cstring(settling->arena, gres->name);
}

/* One of the two counts of a division, as in "4 in all". */
typedef struct {
    int64_t count;
    const char *scope;
} Share;

/* How many `part`s make the `whole`; 0, with a conflict, when they do not divide. */
static int64_t divide(const Settling *settling, const GresDemand *gres, Share whole, Share part)
{
    if (whole.count % part.count == 0)
        return whole.count / part.count;
    demand_refuse(
        settling->demand,
        (Conflict){.kind = CONFLICT_GPU_COUNTS,
                   gres->option,
                   str_format(settling->arena,
                              "sbatch refuses these counts of %s: %" PRId64 " %s is %s %" PRId64
                              " %s",
                              unit_of(settling, gres), whole.count, whole.scope,
                              whole.count < part.count ? "fewer than" : "not a multiple of",
                              part.count, part.scope),
                   STR("give the count in one way only, and let Slurm work out the rest")});
    return 0;
}

/* Sets `*count`, which is the value of `option`, to the quotient; or checks that it is that. */
static bool derive(const Settling *settling, const GresDemand *gres, Share whole, Share part,
                   OptionId option, int64_t *count)
{
    if (!whole.count || !part.count)
        return true;
    int64_t quotient = divide(settling, gres, whole, part);
    if (!quotient)
        return false;
    if (!*count || *count == quotient) {
        *count = quotient;
        return true;
    }
    const char *name = option_get(option)->name.ptr;
    return demand_refuse(
        settling->demand,
        (Conflict){.kind = CONFLICT_GPU_COUNTS,
                   option_or(settling, option, gres->option),
                   str_format(settling->arena,
                              "sbatch refuses these counts of %s: %" PRId64 " %s at %" PRId64
                              " %s means --%s=%" PRId64 ", but the other options make it %" PRId64,
                              unit_of(settling, gres), whole.count, whole.scope, part.count,
                              part.scope, name, quotient, *count),
                   str_format(settling->arena,
                              "write --%s=%" PRId64 ", or give the count in one way only", name,
                              quotient),
                   option,
                   quotient});
}

static bool settle_nodes(const Settling *settling, const GresDemand *gres)
{
    Demand *demand = settling->demand;
    if (!gres->per_job || !gres->per_node)
        return true;
    Share whole = {gres->per_job, "in all"}, part = {gres->per_node, "per node"};
    int64_t nodes = number_max(demand->min_nodes, gres->per_job / gres->per_node);
    if (demand->max_nodes)
        nodes = number_min(nodes, demand->max_nodes);
    if (!derive(settling, gres, whole, part, OPT_NODES, &nodes))
        return false;
    demand->min_nodes = demand->max_nodes = nodes;
    return true;
}

static bool settle_tasks(const Settling *settling, GresDemand *gres)
{
    Demand *demand = settling->demand;
    if (!gres->per_task)
        return true;
    if (demand->tasks &&
        (!gres->per_job ||
         (settling->in_controller && gres->per_job != number_times(demand->tasks, gres->per_task) &&
          release_has(settling->release, FACT_CONTROLLER_RECOUNTS_GPUS))))
        gres->per_job = number_times(demand->tasks, gres->per_task);
    if (!gres->per_job) {
        int64_t tasks =
            number_times(number_max(demand->min_nodes, 1), number_max(demand->tasks_per_node, 1));
        return demand_refuse(
            demand,
            (Conflict){.kind = CONFLICT_TASKS_UNSTATED,
                       gres->is_gpu ? option_or(settling, OPT_GPUS_PER_TASK, OPT_TRES_PER_TASK)
                                    : OPT_TRES_PER_TASK,
                       str_format(settling->arena,
                                  "sbatch refuses a count of %s per task when it cannot tell "
                                  "how many tasks there are",
                                  unit_of(settling, gres)),
                       str_format(settling->arena, "add --ntasks=%" PRId64, tasks),
                       OPT_NTASKS,
                       tasks});
    }
    Share task = {gres->per_task, "per task"};
    if (gres->is_gpu && demand->cpus_per_gpu && !demand->cpus_per_task && !gres->type.len)
        demand->cpus_per_task = number_times(demand->cpus_per_gpu, gres->per_task);
    return derive(settling, gres, (Share){gres->per_job, "in all"}, task, OPT_NTASKS,
                  &demand->tasks) &&
           derive(settling, gres, (Share){gres->per_node, "per node"}, task, OPT_NTASKS_PER_NODE,
                  &demand->tasks_per_node) &&
           derive(settling, gres, (Share){gres->per_socket, "per socket"}, task,
                  OPT_NTASKS_PER_SOCKET, &demand->tasks_per_socket);
}

static bool settle_one(const Settling *settling, GresDemand *gres)
{
    Demand *demand = settling->demand;
    if (gres->per_socket && !demand->sockets)
        return demand_refuse(
            demand, (Conflict){.kind = CONFLICT_GPU_COUNTS,
                               OPT_GPUS_PER_SOCKET,
                               STR("sbatch refuses --gpus-per-socket without --sockets-per-node"),
                               STR("add --sockets-per-node, or ask with --gpus-per-node instead")});
    if (!settle_nodes(settling, gres) ||
        !derive(settling, gres, (Share){gres->per_node, "per node"},
                (Share){gres->per_socket, "per socket"}, OPT_SOCKETS_PER_NODE, &demand->sockets) ||
        !settle_tasks(settling, gres))
        return false;
    if (!gres->per_job)
        return true;
    if (gres->per_job < gres->per_socket)
        return divide(settling, gres, (Share){gres->per_job, "in all"},
                      (Share){gres->per_socket, "per socket"});
    demand->max_nodes = number_min(demand->max_nodes, gres->per_job);
    if (gres->per_job >= demand->min_nodes)
        return true;
    return demand_refuse(
        demand, (Conflict){.kind = CONFLICT_FEWER_GPUS_THAN_NODES,
                           option_or(settling, OPT_GPUS, gres->option),
                           str_format(settling->arena,
                                      "sbatch refuses %" PRId64 " GPU%s in all for %" PRId64
                                      " nodes: every node of the job must get one",
                                      gres->per_job, plural(gres->per_job), demand->min_nodes),
                           str_format(settling->arena,
                                      "--gpus counts for the whole job; for %" PRId64
                                      " on each node write --gpus-per-node=%" PRId64,
                                      gres->per_job, gres->per_job)});
}

static bool refuse_without_gpu(const Settling *settling, OptionId option)
{
    return demand_refuse(
        settling->demand,
        (Conflict){.kind = CONFLICT_NO_GPU,
                   option,
                   str_format(settling->arena, "sbatch refuses --%s in a job that asks for no GPU",
                              option_get(option)->name.ptr),
                   STR("ask for one, as with --gpus-per-node=1, or remove the option")});
}

/* The GPUs decide the tasks; or, when none are asked for, the tasks decide the GPUs. */
static bool settle_tasks_per_gpu(const Settling *settling)
{
    Demand *demand = settling->demand;
    OptionId option = option_or(settling, OPT_NTASKS_PER_GPU, OPT_NTASKS_PER_TRES);
    int64_t gpus = demand_gpus(demand);
    if (gpus) {
        demand->tasks = number_times(gpus, demand->tasks_per_gpu);
        return true;
    }
    if (!demand->tasks)
        return refuse_without_gpu(settling, option);
    if (demand->tasks % demand->tasks_per_gpu) {
        int64_t tasks = number_times(number_divide_up(demand->tasks, demand->tasks_per_gpu),
                                     demand->tasks_per_gpu);
        return demand_refuse(
            demand,
            (Conflict){.kind = CONFLICT_GPU_COUNTS,
                       option,
                       str_format(settling->arena,
                                  "sbatch refuses %" PRId64 " task%s at %" PRId64
                                  " per GPU: that is no whole number of GPUs",
                                  demand->tasks, plural(demand->tasks), demand->tasks_per_gpu),
                       str_format(settling->arena, "write --ntasks=%" PRId64, tasks),
                       OPT_NTASKS,
                       tasks});
    }
    GresDemand *gres = demand_gres_entry(settling->arena, demand, STR("gpu"), (Str){0});
    gres->per_job = demand->tasks / demand->tasks_per_gpu;
    gres->option = option;
    return true;
}

static void check_pair(const Settling *settling, const GresDemand *one, const GresDemand *other)
{
    if (str_equal(one->name, other->name) && one->type.len && !other->type.len)
        demand_refuse(
            settling->demand,
            (Conflict){
                .kind = CONFLICT_GPU_COUNTS,
                other->option,
                str_format(settling->arena,
                           "sbatch refuses a job that asks for %s both of type %.*s and "
                           "of any type",
                           unit_of(settling, one), STR_ARG(one->type)),
                STR("count them with one option only, or name the type in every option or in none")});
    if (one->is_gpu && other->shares_gpu)
        demand_refuse(
            settling->demand,
            (Conflict){.kind = CONFLICT_EXCLUSIVE_OPTIONS,
                       other->option,
                       str_format(settling->arena,
                                  "sbatch refuses a job that asks both for whole GPUs and for "
                                  "a part of one (%.*s)",
                                  STR_ARG(other->name)),
                       STR("ask for one or the other")});
}

static bool shares_gpu(const Demand *demand)
{
    VEC_EACH (gres, demand->gres)
        if (gres->shares_gpu)
            return true;
    return false;
}

static void imply_tasks(const Settling *settling)
{
    Demand *demand = settling->demand;
    if (demand->tasks || !demand->min_nodes || demand->min_nodes != demand->max_nodes)
        return;
    bool per_task = demand->tasks_per_gpu;
    VEC_EACH (gres, demand->gres)
        per_task |= gres->per_task > 0;
    int64_t each = demand->tasks_per_gpu ? demand->tasks_per_gpu : demand->tasks_per_node;
    if (per_task && (each || !demand->cpus_per_task))
        demand->tasks = number_times(demand->min_nodes, number_max(each, 1));
}

void demand_settle_gres(Arena *arena, Demand *demand, const Request *request, bool in_controller,
                        Release *release)
{
    const Settling *settling = &(Settling){arena, demand, request, in_controller, release};
    imply_tasks(settling);
    if (demand->tasks_per_gpu && !settle_tasks_per_gpu(settling))
        return;
    if (!demand_gpus(demand) && request_has(request, OPT_MEM_PER_GPU))
        refuse_without_gpu(settling, OPT_MEM_PER_GPU);
    if (demand->cpus_per_gpu && !demand_gpus(demand) &&
        (shares_gpu(demand) || release_has(release, FACT_CPUS_PER_GPU_NEEDS_GPU)))
        refuse_without_gpu(settling, OPT_CPUS_PER_GPU);

    int64_t gpu_cpus = number_times(demand_gpus(demand), demand->cpus_per_gpu);
    VEC_EACH (gres, demand->gres) {
        if (!settle_one(settling, gres))
            return;
        VEC_EACH (other, demand->gres)
            check_pair(settling, gres, other);
    }
    if (gpu_cpus > demand->cpus && release_has(release, FACT_GPU_CPUS_COUNT_AT_SUBMISSION))
        demand->cpus = gpu_cpus;
    int64_t task_cpus = number_times(demand->tasks, demand->cpus_per_task);
    if (task_cpus > demand->cpus && demand->gres.count &&
        release_has(release, FACT_IMPLIED_TASKS_COUNT_CPUS))
        demand->cpus = task_cpus;
}
