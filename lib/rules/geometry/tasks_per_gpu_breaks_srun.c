#include "lint/body.h"
#include "rules/geometry/geometry.h"
#include "slurm/facts/geometry.h"

static void check(Lint *lint, const Request *request)
{
    const Setting *per_gpu = request_known(request, OPT_NTASKS_PER_GPU);
    if (!per_gpu || !request_has(request, OPT_CPUS_PER_TASK))
        return;
    const Shape *shape = lint_shape(lint, request);
    const Body *body = lint_body(lint);
    if (!shape->known || !body || !body_whole_step(body) ||
        body_assigns(body, STR("SLURM_TRES_PER_TASK")) ||
        !release_has(lint->release, FACT_TASKS_PER_GPU_CLASHES_IN_SRUN))
        return;
    Finding *finding = lint_report_argument(
        lint, per_gpu->argument,
        "the job will start, and srun will then fail: it inherits --cpus-per-task as a "
        "--tres-per-task, which it refuses beside --ntasks-per-gpu");
    if (per_gpu->number == 1)
        finding_help(finding, "write --ntasks=%" PRId64 " and --gpus-per-task=1 instead",
                     shape->tasks.least);
    else
        finding_help(finding, "write --ntasks=%" PRId64 " instead", shape->tasks.least);
}

const Rule tasks_per_gpu_breaks_srun_rule = {
    .name = "tasks-per-gpu-breaks-srun",
    .summary = "--ntasks-per-gpu with --cpus-per-task makes srun fail",
    .explanation =
        "sbatch accepts the pair, but on Slurm 23.11 to 24.11 it passes the CPU count on in "
        "SLURM_TRES_PER_TASK, and srun stops with \"SLURM_TRES_PER_TASK is mutually exclusive "
        "with --ntasks-per-gpu\".",
    .severity = SBGEN_ERROR,
    .verdict = SBGEN_VERDICT_FAILS,
    .example =
        {.bad =
             "#SBATCH --gres=gpu:2\n#SBATCH --ntasks-per-gpu=1\n#SBATCH --cpus-per-task=4\nsrun ./train\n",
         .good =
             "#SBATCH --gres=gpu:2\n#SBATCH --ntasks-per-node=2\n#SBATCH --cpus-per-task=4\nsrun ./train\n",
         .release = 2411},
    .check_request = check,
};
