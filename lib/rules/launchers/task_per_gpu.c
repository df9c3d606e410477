/* Frameworks that take their ranks from Slurm's tasks. */
#include "rules/launchers/workload.h"

/* Lightning starts its own workers unless it finds SLURM_NTASKS in a job that is not interactive.
 */
static bool lightning_follows_slurm(const Workload *workload, const Work *work)
{
    const Request *request = workload->request;
    Str name = request_text(request, OPT_JOB_NAME);
    if (work->command->mpi || str_is(name, "bash") || str_is(name, "interactive") ||
        body_assigns(workload->body, STR("SLURM_JOB_NAME")) ||
        body_assigns(workload->body, STR("SLURM_NTASKS")) ||
        body_assigns(workload->body, STR("SLURM_NTASKS_PER_NODE")))
        return false;
    return work->command->step || request_has(request, OPT_NTASKS) ||
           request_has(request, OPT_NTASKS_PER_NODE);
}

static Finding *report_mismatch(Lint *lint, const Work *work, int64_t devices)
{
    bool lacks_srun = !work->command->step;
    int64_t tasks = work->start.per_node;
    Finding *finding = lint_report(
        lint, work->trainer->workers.span,
        "under Slurm, Lightning starts no workers and needs a task for each of its %" PRId64
        " device%s, but %" PRId64 " %s started on a node",
        devices, plural(devices), tasks, tasks == 1 ? "is" : "are");
    finding_help(finding, "ask for --ntasks-per-node=%" PRId64 "%s", devices,
                 lacks_srun ? ", and start the program with srun" : "");
    if (request_number(lint->workload->request, OPT_NTASKS_PER_NODE, 0) != devices)
        fix_tasks_per_node(lint, finding, devices);
    else if (lacks_srun)
        fix_add_srun(finding, work->command, "");
    return finding;
}

static Finding *report_total(Lint *lint, const Work *work)
{
    Finding *finding = lint_report(lint, work->command->words->span,
                                   "Lightning refuses to start in a job of %" PRId64
                                   " tasks that does not give --ntasks-per-node",
                                   work->start.copies);
    int64_t tasks = number_divide_up(work->start.copies, work->start.nodes.least);
    finding_help(finding, "ask for --nodes=%" PRId64 " --ntasks-per-node=%" PRId64,
                 work->start.nodes.least, tasks);
    if (work->start.copies % work->start.nodes.least == 0)
        fix_tasks_per_node(lint, finding, tasks);
    return finding;
}

static Finding *check_lightning_work(Lint *lint, Work *work)
{
    const Start *start = &work->start;
    if (work->trainer->kind != TRAINER_LIGHTNING || !start->copies ||
        !lightning_follows_slurm(lint->workload, work))
        return NULL;
    Str written = work->trainer->workers.text;
    bool takes_all = (str_is(written, "-1") || str_is(written, "auto")) && !start->binding &&
                     range_is_exact(lint->workload->shape->gpus_per_node);
    int64_t devices = takes_all ? start->node_gpus : trainer_workers(work->trainer);
    const Command *step = work->command->step;
    bool has_per_node = request_has(lint->workload->request, OPT_NTASKS_PER_NODE) ||
                        (step && command_argument(step, OPT_NTASKS_PER_NODE));
    bool mismatch = devices && devices != start->per_node && range_is_exact(start->nodes) &&
                    (!start->node_gpus || devices <= start->node_gpus);
    work->explained = mismatch || (start->copies > 1 && !has_per_node);
    return mismatch          ? report_mismatch(lint, work, devices)
           : work->explained ? report_total(lint, work)
                             : NULL;
}

static Finding *check_jax_work(Lint *lint, Work *work)
{
    const Start *start = &work->start;
    if (work->trainer->kind != TRAINER_JAX || !work->command->step || !start->node_gpus ||
        !range_is_exact(lint->workload->shape->gpus_per_node) || !range_is_exact(start->nodes) ||
        start->per_node == start->node_gpus)
        return NULL;
    work->explained = true;
    Finding *finding = lint_report(
        lint, work->command->words->span,
        "jax.distributed.initialize() gives each task one GPU, but a node has %" PRId64
        " task%s and %" PRId64 " GPU%s",
        start->per_node, plural(start->per_node), start->node_gpus, plural(start->node_gpus));
    finding_help(finding, "ask for --ntasks-per-node=%" PRId64 ", or pass it local_device_ids",
                 start->node_gpus);
    fix_tasks_per_node(lint, finding, start->node_gpus);
    return finding;
}

static void check_lightning(Lint *lint)
{
    workload_check(lint, WORK_TRAINS, check_lightning_work);
}

static void check_jax(Lint *lint)
{
    workload_check(lint, WORK_TRAINS, check_jax_work);
}

#define FOUR_GPUS(tasks)                                                                           \
    "#SBATCH --nodes=1\n#SBATCH --ntasks-per-node=" tasks "\n#SBATCH --gpus-per-node=4\n"
#define LIGHTNING "srun python main.py fit --trainer.devices=4\n"
#define JAX "srun python -c 'import jax, model; jax.distributed.initialize(); model.train()'\n"

const Rule lightning_task_count_rule = {
    .name = "lightning-task-count",
    .summary = "PyTorch Lightning does not get a task for each device",
    .explanation = "In a Slurm job, Lightning leaves it to srun to start a process for each GPU. "
                   "--ntasks-per-node must be given and equal the Trainer's devices. Otherwise it "
                   "stops with an error, or waits for processes that nobody starts.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_UNSAFE,
    .example = {.bad = FOUR_GPUS("1") LIGHTNING, .good = FOUR_GPUS("4") LIGHTNING},
    .check = check_lightning,
};

const Rule jax_task_count_rule = {
    .name = "jax-task-count",
    .summary = "distributed JAX does not get a task for each GPU",
    .explanation = "Under Slurm, jax.distributed.initialize() gives each task the one GPU that is "
                   "numbered like the task. With fewer tasks the other GPUs stay idle, and with "
                   "more the last tasks fail with \"invalid device ordinal\".",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_UNSAFE,
    .example = {.bad = FOUR_GPUS("1") JAX, .good = FOUR_GPUS("4") JAX},
    .check = check_jax,
};
