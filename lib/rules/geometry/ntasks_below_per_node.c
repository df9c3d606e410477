#include "rules/geometry/geometry.h"

/* Whether the script starts as many processes as the job has tasks, or counts on those per node. */
static bool relies_on_task_count(Lint *lint)
{
    const Body *body = lint_body(lint);
    if (!body)
        return false;
    VEC_EACH (command, body->commands)
        if ((*command)->program == PROGRAM_MPIRUN && !command_has_word(*command, "1"))
            return true;
    VEC_EACH (use, body->uses)
        if (str_is((*use)->name, "SLURM_NTASKS_PER_NODE") && !use_is_printed(*use))
            return true;
    return analysis_whole_step(lint->analysis) != NULL;
}

/* The count per node may be a limit, or a leftover. It is meant when the GPUs were matched to it,
 * or when the total only counts nodes and the script goes by the tasks. */
static bool loses_tasks(Lint *lint, const Request *request, int64_t tasks, int64_t each)
{
    int64_t gpus = request_number(request, OPT_GPUS_PER_NODE, request_number(request, OPT_GRES, 0));
    int64_t nodes = request_number(request, OPT_NODES, 1);
    if (gpus == each)
        return true;
    return tasks <= nodes && gpus != 1 && relies_on_task_count(lint);
}

static void check(Lint *lint, const Request *request)
{
    const Setting *tasks = request_known(request, OPT_NTASKS);
    int64_t each = request_number(request, OPT_NTASKS_PER_NODE, 0);
    if (!tasks || tasks->number >= each || !lint_shape(lint, request)->known)
        return;
    Finding *finding = lint_report_argument(
        lint, tasks->argument,
        "--ntasks=%" PRId64 " is the total for the job, so it has %" PRId64
        " task%s. It does not get %" PRId64 " on each node, as --ntasks-per-node asks",
        tasks->number, tasks->number, plural(tasks->number), each);
    if (!loses_tasks(lint, request, tasks->number, each))
        finding->severity = SBGEN_NOTE;
    if (geometry_take_verdict(lint, request, finding))
        finding->message = str_format(lint->arena, "%.*s. Slurm will %s", STR_ARG(finding->message),
                                      finding->verdict == SBGEN_VERDICT_REJECTED
                                          ? "refuse the job"
                                          : "accept the job, but never start it");
    /* Several tasks on each node, below a limit, is how the manual has it. */
    finding->is_opt_in =
        finding->severity == SBGEN_NOTE && tasks->number > request_number(request, OPT_NODES, 1);
    finding_help(
        finding,
        "remove --ntasks to get %" PRId64 " tasks on each node, or remove --ntasks-per-node", each);
    directive_unset(finding, SBGEN_FIX_UNSAFE, request, OPT_NTASKS);
}

const Rule ntasks_below_per_node_rule = {
    .name = "ntasks-below-per-node",
    .summary = "--ntasks is smaller than --ntasks-per-node",
    .explanation =
        "--ntasks counts the tasks of the whole job. With it, --ntasks-per-node is only an upper limit. A program that expects one process for each GPU then gets too few. From Slurm 25.11, such a job may be refused or wait for ever.\n\n"
        "This is a warning when the count per node seems to be meant. For example, it equals the GPUs per node. Otherwise it is a note. With more tasks than nodes, that note is shown only when you select the rule.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_UNSAFE,
    .supersedes = SUPERSEDES({"job-unplaceable", SAME_JOB}),
    .example =
        {.bad =
             "#SBATCH --nodes=1\n#SBATCH --ntasks=1\n#SBATCH --ntasks-per-node=4\nsrun ./solve\n",
         .good = "#SBATCH --nodes=1\n#SBATCH --ntasks-per-node=4\nsrun ./solve\n"},
    .check_request = check,
};
