#include <inttypes.h>

#include "rules/steps/step.h"
#include "slurm/facts/steps.h"

static void check(Lint *lint)
{
    const Body *body = lint->body;
    int64_t cpus = request_number(lint->job->requests.items, OPT_CPUS_PER_TASK, 0);
    if (!cpus || !body->steps.count || body_assigns(body, STR("SLURM_TRES_PER_TASK")))
        return;
    VEC_EACH (step, body->steps) {
        const Assignment *variable = body_assignment(body, *step, "SLURM_CPUS_PER_TASK");
        int64_t number;
        if (!variable || !value_number(&variable->value, &number) || number == cpus ||
            !block_holds(variable->block, (*step)->block) || (*step)->more_options ||
            command_argument(*step, OPT_CPUS_PER_TASK) ||
            !release_has(lint->release, FACT_SRUN_COMPARES_CPU_VARIABLES))
            continue;
        Finding *finding = lint_report(lint, variable->span,
                                       "srun finds %" PRId64 " here and %" PRId64
                                       " in SLURM_TRES_PER_TASK, so the step cannot start",
                                       number, cpus);
        finding_help(finding, "leave the variable alone, and write srun --cpus-per-task=%" PRId64,
                     number);
        return;
    }
}

const Rule cpus_variable_overwritten_rule = {
    .name = "cpus-variable-overwritten",
    .summary = "the script changes SLURM_CPUS_PER_TASK before a step",
    .explanation =
        "From 23.11, a job's --cpus-per-task is in two variables. When they differ, srun stops with \"cpus-per-task set by two different environment variables\".",
    .severity = SBGEN_WARNING,
    .example = {.bad = "#SBATCH --cpus-per-task=8\nexport SLURM_CPUS_PER_TASK=4\nsrun ./solve\n",
                .good = "#SBATCH --cpus-per-task=8\nsrun --cpus-per-task=4 ./solve\n",
                .release = 2411},
    .check = check,
};
