/* How many copies of a command start, where, and what each can use. */
#include "lint/resolved.h"
#include "rules/launchers/workload.h"

#define MPI_MAPPING_FLAGS                                                                          \
    MPI_PER_NODE_FLAGS " " MPI_HOST_FLAGS " *-pernode *-npersocket *-app *-configfile"

/* A branch may be for another size of job or for one rank, and a function may run in a step. */
static bool is_conditional(const Command *command)
{
    if (command->block->context & IN_FUNCTION)
        return true;
    for (const Block *block = command->block; block && block->context & IN_BRANCH;
         block = block->parent)
        if (block->kind & IN_BRANCH && !block->follows_preparation)
            return true;
    return false;
}

static Start in_batch_shell(const Request *request, const Shape *shape)
{
    int64_t gpus = request_has(request, OPT_EXCLUSIVE) ? 0 : shape->gpus_per_node.most;
    return (Start){.copies = 1,
                   .nodes = {1, 1},
                   .per_node = 1,
                   .cpus = number_times(shape->tasks_per_node.most, shape->cpus_per_task.most),
                   .gpus = gpus,
                   .node_gpus = gpus};
}

/* From -npernode N or --map-by ppr:N:node; 0 without. */
static int64_t ranks_per_node(const Command *mpirun)
{
    Flag flag = flag_find(mpirun, MPI_PER_NODE_FLAGS);
    int64_t count;
    if (!str_take(&flag.text, "ppr:"))
        return flag_count(flag);
    return str_take_number(&flag.text, &count) && str_starts(flag.text, ":node") ? count : 0;
}

static Start under_mpirun(const Command *mpirun, const Request *request, const Shape *shape)
{
    if (mpirun->program != PROGRAM_MPIRUN || mpirun->step || mpirun->mpi)
        return (Start){0};
    Start start = in_batch_shell(request, shape);
    Flag ranks = flag_find(mpirun, MPI_RANKS_FLAGS);
    bool has_other_options = command_own_words(mpirun) > (ranks.word ? 3 : 1) ||
                             (ranks.word && ranks.word != &mpirun->words[2]);
    bool is_mapped = has_other_options && flag_find(mpirun, MPI_MAPPING_FLAGS).word;
    bool has_tasks = request_has(request, OPT_NTASKS) || request_has(request, OPT_NTASKS_PER_NODE);
    start.copies = ranks.word                ? flag_count(ranks)
                   : has_tasks && !is_mapped ? shape->tasks.least
                                             : 0;
    if (is_mapped && !ranks.word && has_tasks && range_is_exact(shape->nodes) &&
        !flag_find(mpirun, MPI_HOST_FLAGS).word)
        start.copies = number_times(ranks_per_node(mpirun), shape->nodes.most);
    bool is_plain = !is_mapped && start.copies == shape->tasks.most;
    start.nodes = is_plain ? shape->nodes : (Range){0, 0};
    start.per_node = number_divide_up(start.copies, shape->nodes.most);
    start.cpus = start.per_node ? number_divide_up(start.cpus, start.per_node) : 0;
    if (is_plain)
        start.cpus = shape->cpus_per_task.most;
    return start;
}

static const Setting *step_setting(const Step *step, OptionId id)
{
    return step->own->settings[id] ? step->own->settings[id] : step->job->settings[id];
}

static void bind_gpus(Start *start, const Step *step, const Body *body)
{
    const Setting *bind = step_setting(step, OPT_TRES_BIND);
    bind = bind ? bind : step_setting(step, OPT_GPU_BIND);
    const Setting *each = step_setting(step, OPT_GPUS_PER_TASK);
    const Setting *tres = step_setting(step, OPT_TRES_PER_TASK);
    each = each ? each : tres && tres->number ? tres : NULL;
    const Setting *shared = step->job->settings[OPT_NTASKS_PER_GPU];
    Str how = bind ? bind->argument->value : (Str){0};
    if (str_contains(how, "none") || body_assigns(body, STR("SLURM_GPU_BIND")) ||
        body_assigns(body, STR("SLURM_TRES_BIND")))
        return;
    bool to_one =
        str_contains(how, "single") || str_contains(how, "map") || str_ends(how, "per_task:1");
    const Setting *cause = to_one ? bind : each ? each : bind ? NULL : shared;
    if (cause) {
        start->binding = cause->argument;
        start->gpus = cause == each ? cause->number : 1;
    }
}

static int64_t step_node_gpus(const Step *step)
{
    static const OptionId options[] = {OPT_GPUS_PER_NODE, OPT_GRES, OPT_GPUS};
    for (size_t i = 0; i < COUNT_OF(options); i++)
        if (request_has(step->own, options[i]))
            return request_number(step->own, options[i], 0);
    return step->shape->gpus_per_node.most;
}

static Start under_srun(Lint *lint, const Command *srun)
{
    Step step;
    if (!step_resolve(lint, srun, &step) || request_has(step.own, OPT_MULTI_PROG) ||
        (!range_is_exact(step.shape->tasks) && !request_has(step.own, OPT_NTASKS)))
        return (Start){0};
    const Shape *shape = step.shape;
    Start start = {.copies = step.tasks, .nodes = {step.nodes, step.nodes}};
    if (request_has(step.own, OPT_NODELIST) && !step.nodes && step.tasks > 1)
        return (Start){0};
    if (!step.nodes)
        start.nodes = (Range){number_min(shape->nodes.least, step.tasks),
                              number_min(shape->nodes.most, step.tasks)};
    start.per_node = number_divide_up(step.tasks, number_max(start.nodes.most, 1));
    start.may_share_node =
        start.per_node > 1 || (step.tasks > start.nodes.least && shape->tasks_per_node.most > 1);
    /* A step with no CPU count of its own may spread over all of the job's on a node. */
    int64_t share =
        number_divide_up(in_batch_shell(step.job, shape).cpus, number_max(start.per_node, 1));
    bool fills_job = step.tasks == shape->tasks.most;
    start.cpus =
        request_number(step.own, OPT_CPUS_PER_TASK, fills_job ? shape->cpus_per_task.most : share);
    if (body_assigns(lint->body, STR("SRUN_CPUS_PER_TASK")) &&
        !request_has(step.job, OPT_CPUS_PER_TASK))
        start.cpus = 0;
    start.gpus = start.node_gpus = step_node_gpus(&step);
    bind_gpus(&start, &step, lint->body);
    return start;
}

Start start_of(Lint *lint, const Command *command)
{
    const Request *request = lint->job->requests.items;
    if (is_conditional(command))
        return (Start){0};
    if (command->mpi)
        return under_mpirun(command->mpi, request, lint_shape(lint, request));
    return command->step ? under_srun(lint, command->step)
                         : in_batch_shell(request, lint_shape(lint, request));
}
