#include "rules/launchers/workload.h"

static Finding *check_work(Lint *lint, Work *work)
{
    const Shape *shape = lint->workload->shape;
    if (work->trainer.kind || work->command->program != PROGRAM_PYTHON || !work->start.copies ||
        !shape->gpus.most || request_has(lint->workload->request, OPT_ARRAY))
        return NULL;
    Flag size = flag_find(work->command, "--world_size");
    if (!size.word)
        size = work_variable(lint->workload, work, "WORLD_SIZE");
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

static void check(Lint *lint)
{
    workload_check(lint, check_work);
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
    .check = check,
};
