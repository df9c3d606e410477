#include "lint/body.h"
#include "rules/geometry/geometry.h"

/* A job that is given whole nodes has their other GPUs too. */
static bool holds_on_each_node(Lint *lint, const Request *request, int64_t gpus)
{
    const Fit *fit = lint_fit(lint, request);
    if (!fit)
        return request_has(request, OPT_EXCLUSIVE);
    VEC_EACH (placement, fit->allocation.placements)
        if (placement->gpus < gpus)
            return false;
    return true;
}

static void check(Lint *lint, const Request *request)
{
    const Setting *per_node = request_known(request, OPT_GPUS_PER_NODE);
    int64_t by_gres = request_number(request, OPT_GRES, 0);
    if (!per_node || !by_gres || by_gres == per_node->number)
        return;
    const Shape *shape = lint_shape(lint, request);
    if (!shape->known || shape->gpus_per_node.least != by_gres)
        return;
    const Body *body = lint_body(lint);
    bool fails = per_node->number > by_gres && body && body_whole_step(body) &&
                 !holds_on_each_node(lint, request, per_node->number);
    Finding *finding = lint_report_argument(
        lint, per_node->argument,
        "the job will get the %" PRId64 " GPU%s per node of --gres, while srun %s the %" PRId64
        " of --gpus-per-node",
        by_gres, plural(by_gres), fails ? "will fail asking for" : "asks for", per_node->number);
    finding_help(finding, "give the count once: remove --gpus-per-node, or the gpu in --gres");
    if (fails)
        finding->severity = SBGEN_ERROR;
}

const Rule gres_overrides_gpus_per_node_rule = {
    .name = "gres-overrides-gpus-per-node",
    .summary = "--gres and --gpus-per-node give different GPU counts",
    .explanation =
        "Both options count GPUs per node. The job is allocated what --gres says, but srun "
        "inherits --gpus-per-node: if that is larger the step cannot start, and if it is "
        "smaller GPUs lie idle. From Slurm 26.05 sbatch refuses the pair.",
    .severity = SBGEN_WARNING,
    .verdict = SBGEN_VERDICT_FAILS,
    .example = {.bad = "#SBATCH --gres=gpu:1\n#SBATCH --gpus-per-node=4\nsrun ./train\n",
                .good = "#SBATCH --gpus-per-node=4\nsrun ./train\n",
                .release = 2411},
    .check_request = check,
};
