#include <inttypes.h>

#include "rules/steps/step.h"
#include "slurm/facts/steps.h"

static bool binds_to_own_cpus(Str binding)
{
    return str_contains(binding, "core") || str_contains(binding, "thread") ||
           str_is(binding, "rank");
}

/* Otherwise the tasks share all of the job's CPUs, and the loss does no harm. */
static bool confines_tasks(const Body *body, const Command *step)
{
    const Argument *binding = command_argument(step, OPT_CPU_BIND);
    const Assignment *variable = body_assignment(body, step, "SLURM_CPU_BIND");
    return command_argument(step, OPT_EXACT) || command_argument(step, OPT_EXCLUSIVE) ||
           (binding ? binds_to_own_cpus(binding->value)
                    : variable && binds_to_own_cpus(variable->value.text));
}

/* Many sites bind tasks by default, which hurts a step of several tasks. */
static bool may_be_bound_by_site(Lint *lint, const Command *command)
{
    Step step;
    return !lint->release->assumed && !command_argument(command, OPT_CPU_BIND) &&
           step_resolve(lint, command, &step) && step.tasks > 1;
}

static void check(Lint *lint)
{
    int64_t cpus = request_number(lint->job->requests.items, OPT_CPUS_PER_TASK, 1);
    if (cpus < 2 || lint->job->requests.count > 1)
        return;
    VEC_EACH (each, lint->body->steps) {
        const Command *step = *each;
        bool confines = confines_tasks(lint->body, step);
        if (step->more_options || command_argument(step, OPT_CPUS_PER_TASK) ||
            command_argument(step, OPT_CPUS_PER_GPU) ||
            (!confines && !may_be_bound_by_site(lint, step)) ||
            body_assignment(lint->body, step, "SRUN_CPUS_PER_TASK") ||
            release_has(lint->release, FACT_SRUN_INHERITS_CPUS_PER_TASK))
            continue;
        Finding *finding =
            lint_report(lint, step->words->span,
                        "srun does not inherit --cpus-per-task=%" PRId64
                        ", so this step confines each task to one CPU%s",
                        cpus, confines ? "" : " if the site binds tasks to their CPUs");
        finding_help(
            finding,
            "write srun --cpus-per-task=\"$SLURM_CPUS_PER_TASK\", which is right on every release");
        /* The step then asks for more, which 22.05 refuses where the CPUs lie unevenly. */
        step_add_options(finding, SBGEN_FIX_UNSAFE, step,
                         STR(" --cpus-per-task=\"$SLURM_CPUS_PER_TASK\""));
        /* Few clusters still run such a release. */
        if (lint->release->assumed || !confines)
            finding->severity = SBGEN_NOTE;
    }
}

const Rule step_loses_cpus_per_task_rule = {
    .name = "step-loses-cpus-per-task",
    .summary = "srun does not inherit --cpus-per-task, and confines each task to one CPU",
    .explanation =
        "On Slurm 22.05 and 23.02, srun ignores the header's --cpus-per-task. A plain srun still lets its tasks use all of the job's CPUs, but with --exact, --exclusive or --cpu-bind=cores each task gets one, and its threads queue for it. When the release is unknown, this is a note.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_UNSAFE,
    .example =
        {.bad = "#SBATCH --cpus-per-task=8\nsrun --cpu-bind=cores ./solve\n",
         .good =
             "#SBATCH --cpus-per-task=8\nsrun --cpus-per-task=\"$SLURM_CPUS_PER_TASK\" --cpu-bind=cores ./solve\n",
         .release = 2302},
    .check = check,
};
