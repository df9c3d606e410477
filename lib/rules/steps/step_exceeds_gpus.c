#include "base/number.h"
#include "rules/steps/step.h"

static const OptionId gpu_options[] = {OPT_GRES, OPT_GPUS_PER_NODE, OPT_GPUS, OPT_GPUS_PER_TASK};

static Finding *check_type(Lint *lint, const Step *step, const Setting *setting)
{
    Str held = step->shape->gpu_type;
    VEC_EACH (item, setting->tres) {
        if (!held.len || !item->type.len || !str_is(item->name, "gpu") ||
            str_equal_nocase(item->type, held))
            continue;
        Finding *finding = lint_report(
            lint, setting->argument->span,
            "srun asks for GPUs of type %.*s in a job whose GPUs are %.*s, so the step cannot start",
            STR_ARG(item->type), STR_ARG(held));
        finding_help(finding, "name the same type in both places, or none on the srun line");
        return finding;
    }
    return NULL;
}

static Finding *check_option(Lint *lint, const Step *step, const Setting *setting, OptionId id)
{
    bool per_node = id == OPT_GRES || id == OPT_GPUS_PER_NODE;
    int64_t wanted = number_times(setting->number, id == OPT_GPUS_PER_TASK ? step->tasks : 1);
    int64_t available = per_node ? step->shape->gpus_per_node.most : step->shape->gpus.most;
    if (wanted <= available)
        return check_type(lint, step, setting);
    /* With no GPU in the header, they may come from the command line or with the partition. */
    bool unstated = !request_names_gpus(step->job);
    if (unstated && !lint->cluster && request_names_site(step->job))
        return NULL;
    Finding *finding = lint_report(lint, setting->argument->span,
                                   "srun asks for %" PRId64 " GPU%s%s, but the job has %" PRId64
                                   ", so the step cannot start",
                                   wanted, plural(wanted), per_node ? " on a node" : "", available);
    finding_help(finding,
                 "a step only shares out what the header obtained: write --%s=%" PRId64 " there",
                 per_node ? "gpus-per-node" : "gpus", wanted);
    if (unstated)
        finding->severity = SBGEN_WARNING;
    return finding;
}

static Finding *check_step(Lint *lint, const Step *step)
{
    if (request_has(step->job, OPT_EXCLUSIVE) || step_exceeds_nodes(step))
        return NULL;
    Finding *finding = NULL;
    for (size_t i = 0; !finding && i < COUNT_OF(gpu_options); i++) {
        const Setting *setting = request_known(step->own, gpu_options[i]);
        finding = setting ? check_option(lint, step, setting, gpu_options[i]) : NULL;
    }
    return finding;
}

static bool has_gpus(const Command *step)
{
    for (size_t i = 0; step->options.count && i < COUNT_OF(gpu_options); i++)
        if (command_argument(step, gpu_options[i]))
            return true;
    return false;
}

static void check(Lint *lint)
{
    steps_check_size(lint, has_gpus, check_step);
}

const Rule step_exceeds_gpus_rule = {
    .name = "step-exceeds-gpus",
    .summary = "srun asks for GPUs that the job does not have",
    .explanation =
        "GPU options on an srun line choose among the job's GPUs; they do not obtain any. When the header asks for fewer, none or another type, srun stops with \"Invalid generic resource (gres) specification\".",
    .severity = SBGEN_ERROR,
    .verdict = SBGEN_VERDICT_FAILS,
    .example = {.bad = "#SBATCH --gres=gpu:1\nsrun --gres=gpu:2 python fit.py\n",
                .good = "#SBATCH --gres=gpu:2\nsrun python fit.py\n"},
    .check = check,
};
