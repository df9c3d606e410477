#include <inttypes.h>

#include "rules/steps/step.h"

/* As in `srun x & wait`, which without a trap is the same as `srun x`. */
static bool waits_after_each(const Body *body)
{
    const Block *running = NULL;
    if (!body->seen[PROGRAM_WAIT] || body->seen[PROGRAM_TRAP])
        return false;
    VEC_EACH (each, body->commands) {
        const Command *command = *each;
        if (running && command->program == PROGRAM_WAIT && command->word_count == 1 &&
            command->block == running->parent) {
            running = NULL;
        } else if (command->program == PROGRAM_SRUN) {
            /* A function may be called in the background. */
            if (running || command->block->context & IN_FUNCTION)
                return false;
            running = block_nearest(command->block, IN_BACKGROUND);
        }
    }
    return !running;
}

static void check(Lint *lint)
{
    const Body *body = lint->body;
    bool has_background = body->contexts & IN_BACKGROUND;
    if (!body->steps.count || (body->steps.count == 1 && !(body->contexts & IN_LOOP)) ||
        (has_background && !waits_after_each(body)) || body_hides_code(body))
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
    finding_help(finding, "%s; or ask for fewer tasks",
                 has_background ? "wait only once, after the last srun and outside any loop"
                                : "end each srun line with &, and put wait after the last");
}

const Rule steps_not_in_background_rule = {
    .name = "steps-not-in-background",
    .summary = "small steps that are meant to share the job run one after another",
    .explanation =
        "srun returns only when its step has ended. Steps that each take a part of the job run side by side only when they are started with &, and a wait follows the last. A wait after each undoes the &.",
    .severity = SBGEN_WARNING,
    .example =
        {.bad =
             "#SBATCH --ntasks=2\nfor part in a b; do\n  srun --exact --ntasks=1 ./solve $part\ndone\n",
         .good =
             "#SBATCH --ntasks=2\nfor part in a b; do\n  srun --exact --ntasks=1 ./solve $part &\ndone\nwait\n"},
    .check = check,
};
