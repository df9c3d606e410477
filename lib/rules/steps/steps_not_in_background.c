#include <inttypes.h>

#include "rules/steps/step.h"

static void check(Lint *lint)
{
    const Body *body = lint->body;
    if (!body->steps.count || body->contexts & IN_BACKGROUND ||
        (body->steps.count == 1 && !(body->contexts & IN_LOOP)) || body_hides_code(body))
        return;
    VEC_EACH (command, body->commands)
        if (command_is_work(*command) && !(*command)->step)
            return;
    Step step = {0};
    VEC_EACH (command, body->steps)
        if (!command_argument(*command, OPT_NTASKS) ||
            command_argument(*command, OPT_CPUS_PER_TASK) || !step_resolve(lint, *command, &step) ||
            step.tasks > step.shape->tasks.least / 2 ||
            (!command_argument(*command, OPT_EXACT) && !command_argument(*command, OPT_EXCLUSIVE) &&
             !body->seen[PROGRAM_WAIT]))
            return;
    if (!step.command || (body->steps.count == 1 && !(step.command->block->context & IN_LOOP)))
        return;
    Finding *finding = lint_report(lint, step.command->words->span,
                                   "each srun ends before the next starts, so only %" PRId64
                                   " of the job's %" PRId64 " tasks run%s at a time",
                                   step.tasks, step.shape->tasks.least, step.tasks == 1 ? "s" : "");
    finding_help(finding,
                 "end each srun line with &, and put wait after the last; or ask for fewer tasks");
}

const Rule steps_not_in_background_rule = {
    .name = "steps-not-in-background",
    .summary = "small steps that are meant to share the job run one after another",
    .explanation =
        "srun returns only when its step has ended. Steps that each take a part of the job run side by side only when they are started with &, and a wait follows the last.",
    .severity = SBGEN_WARNING,
    .example =
        {.bad =
             "#SBATCH --ntasks=2\nfor part in a b; do\n  srun --exact --ntasks=1 ./solve $part\ndone\n",
         .good =
             "#SBATCH --ntasks=2\nfor part in a b; do\n  srun --exact --ntasks=1 ./solve $part &\ndone\nwait\n"},
    .check = check,
};
