#include "rules/launchers/workload.h"

static Finding *check_too_large(Lint *lint, Work *work)
{
    const Shape *shape = lint->workload->shape;
    Flag size = work_world_size(lint->workload, work);
    /* A task may start a process for each of its GPUs. */
    int64_t most = number_max(shape->tasks.most, shape->gpus.most);
    if (flag_count(size) <= most)
        return NULL;
    Finding *finding =
        lint_report(lint, size.span,
                    "the run waits for %" PRId64 " processes, but the job has %" PRId64
                    " task%s and %" PRId64 " GPU%s, so start-up never completes",
                    flag_count(size), shape->tasks.most, plural(shape->tasks.most),
                    shape->gpus.most, plural(shape->gpus.most));
    finding_help(finding, "ask for a task for each GPU, and set it to \"$SLURM_NTASKS\"");
    if (work->start.copies == shape->gpus.most)
        fix_flag_count(finding, size, work->start.copies);
    return finding;
}

static Finding *check_too_small(Lint *lint, Work *work)
{
    Flag size = work_world_size(lint->workload, work);
    int64_t count = flag_count(size);
    /* With a world of one, the tasks may each train a model of their own. */
    if (count < 2 || count >= work->start.copies)
        return NULL;
    /* Scripts after PyTorch's ImageNet example take it as a number of nodes. */
    if (work_flag(work, "--rank --multiprocessing_distributed").word)
        return NULL;
    Finding *finding =
        lint_report(lint, size.span,
                    "the run is set up for %" PRId64 " processes, but %.*s starts %" PRId64
                    ", so the ranks from %" PRId64 " on cannot join",
                    count, STR_ARG(work_starter(work)), work->start.copies, count);
    finding_help(finding, "set it to \"$SLURM_NTASKS\"");
    fix_flag_count(finding, size, work->start.copies);
    return finding;
}

static void check_large(Lint *lint)
{
    workload_check(lint, WORK_HAS_WORLD, check_too_large);
}

static void check_small(Lint *lint)
{
    workload_check(lint, WORK_HAS_WORLD, check_too_small);
}

#define FOUR_GPUS "#SBATCH --nodes=1\n#SBATCH --ntasks-per-node=4\n#SBATCH --gpus-per-node=4\n"

const Rule world_size_too_large_rule = {
    .name = "world-size-too-large",
    .summary = "a training run waits for more processes than the job can have",
    .explanation =
        "PyTorch's init_process_group returns only when WORLD_SIZE processes have joined. "
        "With a number left over from a larger job, it hangs until it times out.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_UNSAFE,
    .example = {.bad = FOUR_GPUS "export WORLD_SIZE=8\nsrun python train.py\n",
                .good = FOUR_GPUS "export WORLD_SIZE=$SLURM_NTASKS\nsrun python train.py\n"},
    .check = check_large,
};

const Rule world_size_too_small_rule = {
    .name = "world-size-too-small",
    .summary = "a training run is started in more tasks than its world size",
    .explanation =
        "WORLD_SIZE counts the processes of all nodes together. When it is the number of nodes, or of one node's GPUs, the tasks with higher ranks are refused or hang.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_UNSAFE,
    .example = {.bad = FOUR_GPUS "export WORLD_SIZE=2\nsrun python train.py\n",
                .good = FOUR_GPUS "export WORLD_SIZE=$SLURM_NTASKS\nsrun python train.py\n"},
    .check = check_small,
};
