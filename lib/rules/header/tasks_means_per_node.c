#include <inttypes.h>

#include "lint/directive_edit.h"
#include "lint/rule.h"

static void check(Lint *lint, const Request *request)
{
    const Setting *tasks = request_known(request, OPT_NTASKS_PER_NODE);
    /* Where it replaces another value, repeated-option explains it. */
    if (!tasks || !str_is(tasks->argument->name, "--tasks") || tasks->replaced ||
        request_has(request, OPT_NTASKS))
        return;
    int64_t nodes = request_exact_nodes(request);
    if (nodes < 2 || tasks->number < nodes)
        return;
    const Argument *argument = tasks->argument;
    Finding *finding =
        lint_report_argument(lint, argument,
                             "--tasks is short for --tasks-per-node, so this asks for %" PRId64
                             " tasks on each of the %" PRId64 " nodes",
                             tasks->number, nodes);
    finding_help(finding,
                 "write --ntasks=%" PRId64 " for a total, or else --ntasks-per-node=%" PRId64,
                 tasks->number, tasks->number);
    if (directive_can_edit(argument))
        directive_replace(finding, SBGEN_FIX_UNSAFE, argument, OPT_NTASKS, argument->value);
}

const Rule tasks_means_per_node_rule = {
    .name = "tasks-means-per-node",
    .summary = "--tasks counts the tasks of each node, not of the job",
    .explanation =
        "sbatch has no option --tasks. It completes the word to --tasks-per-node, so a job of several nodes gets that many tasks on every one of them. The total is --ntasks.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_UNSAFE,
    .example = {.bad = "#SBATCH --nodes=2\n#SBATCH --tasks=8\nsrun ./solve\n",
                .good = "#SBATCH --nodes=2\n#SBATCH --ntasks=8\nsrun ./solve\n"},
    .check_request = check,
};
