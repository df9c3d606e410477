#include <inttypes.h>

#include "rules/steps/step.h"

/* A script that asks which nodes it has, and names no number, is given one on the command line. */
static bool may_be_sized_elsewhere(const Lint *lint, const Step *step)
{
    return !request_has(step->job, OPT_NODES) && !request_has(step->job, OPT_NTASKS) &&
           !lint->context->is_submitting && str_contains(lint->text, "NODELIST");
}

static Finding *check_step(Lint *lint, const Step *step)
{
    int64_t nodes = step->shape->nodes.most, wanted = request_number(step->own, OPT_NODES, 0);
    /* srun lowers its node count to its task count, which is only a surprise when that is
     * inherited. */
    bool fails = step_exceeds_nodes(step);
    if (!fails && (wanted <= nodes || request_has(step->own, OPT_NTASKS)))
        return NULL;
    /* With no count at all in such a header, the size comes from the command line. */
    if (request_names_site(step->job) && !request_has(step->job, OPT_NODES) &&
        !request_has(step->job, OPT_NTASKS))
        return NULL;
    Finding *finding =
        lint_report(lint, step_option_span(step->command, OPT_NODES),
                    "srun asks for %" PRId64 " nodes in a job that has %" PRId64 ", so the step %s",
                    wanted, nodes, fails ? "cannot start" : "runs on fewer");
    finding_help(finding,
                 "ask for them in the header with --nodes=%" PRId64
                 ", or leave --nodes off the srun line",
                 wanted);
    if (!fails || !request_has(step->job, OPT_NODES))
        finding->severity = SBGEN_WARNING;
    if (may_be_sized_elsewhere(lint, step))
        finding->severity = SBGEN_NOTE;
    return finding;
}

static bool has_nodes(const Command *step)
{
    return command_argument(step, OPT_NODES);
}

static void check(Lint *lint)
{
    steps_check_size(lint, has_nodes, check_step);
}

const Rule step_exceeds_nodes_rule = {
    .name = "step-exceeds-nodes",
    .summary = "srun asks for more nodes than the job has",
    .explanation =
        "Inside a job, srun starts a step on the nodes that the header obtained; it cannot get more. It stops with \"Only allocated 1 nodes asked for 2\". This is a note when the header counts neither nodes nor tasks and the script looks at its node list, since the count may come from the command line.",
    .severity = SBGEN_ERROR,
    .verdict = SBGEN_VERDICT_FAILS,
    .example = {.bad = "#SBATCH --nodes=1 --ntasks=4\nsrun --nodes=2 ./solve\n",
                .good = "#SBATCH --nodes=2 --ntasks=4\nsrun ./solve\n"},
    .check = check,
};
