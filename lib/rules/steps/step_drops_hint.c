#include "job/step.h"
#include "rules/steps/step.h"

static const Argument *rival_of_hint(Lint *lint, const Command *step, const Argument *hint)
{
    const Request *own = step_request(lint->arena, step, lint->release);
    /* That is what the hint would have given. */
    if (str_is(hint->value, "nomultithread") && request_number(own, OPT_THREADS_PER_CORE, 0) == 1)
        return NULL;
    const Setting *rival = request_rival_of_hint(own, lint->release);
    if (rival)
        return rival->argument;
    const Argument *binding = command_argument(step, OPT_CPU_BIND);
    return binding && !binding->opaque && !str_is(binding->value, "verbose") &&
                   !str_is(binding->value, "v") && !str_is(binding->value, "quiet")
               ? binding
               : NULL;
}

static void check(Lint *lint)
{
    VEC_EACH (step, lint->body->steps) {
        const Argument *hint = command_argument(*step, OPT_HINT);
        const Argument *rival = hint ? rival_of_hint(lint, *step, hint) : NULL;
        if (!rival)
            continue;
        Finding *finding =
            lint_report(lint, hint->span, "srun drops --hint, because --%.*s is given too",
                        STR_ARG(rival->option->name));
        finding_help(finding, "keep one of them, or say it directly with --threads-per-core");
        return;
    }
}

const Rule step_drops_hint_rule = {
    .name = "step-drops-hint",
    .summary = "srun ignores --hint beside another option that places tasks",
    .explanation =
        "--hint is a shorthand for --threads-per-core, --ntasks-per-core, -B and --cpu-bind. When one of those is on the same line, srun drops the hint, and says so only under --verbose.",
    .severity = SBGEN_NOTE,
    .example = {.bad =
                    "#SBATCH --ntasks=4\nsrun --hint=nomultithread --threads-per-core=2 ./solve\n",
                .good = "#SBATCH --ntasks=4\nsrun --hint=nomultithread ./solve\n"},
    .check = check,
};
