/* Jobs that put themselves back in the queue. */
#include "lint/body.h"
#include "lint/directive_edit.h"

static const Command *own_requeue(Lint *lint)
{
    const Body *body = lint_job_body(lint);
    if (!body || !body->seen[PROGRAM_SCONTROL])
        return NULL;
    VEC_EACH (each, body->commands) {
        const Command *command = *each;
        if (command->program == PROGRAM_SCONTROL &&
            str_starts(command_word(command, 1), "requeue") &&
            command->words[command->word_count - 1].sources & (FROM_JOB_ID | FROM_ARRAY_TASK))
            return command;
    }
    return NULL;
}

static void check(Lint *lint)
{
    const Request *request = lint->job->requests.items;
    const Command *requeue =
        request_has(request, OPT_NO_REQUEUE) && !request_has(request, OPT_REQUEUE)
            ? own_requeue(lint)
            : NULL;
    if (!requeue)
        return;
    Finding *finding = lint_report(
        lint, requeue->span,
        "the job has --no-requeue, so Slurm refuses this, and the job is not started again");
    finding_help(finding, "write --requeue in the header");
    directive_replace(finding, SBGEN_FIX_UNSAFE, request->settings[OPT_NO_REQUEUE]->argument,
                      OPT_REQUEUE, STR(""));
}

static void check_log(Lint *lint)
{
    const Request *request = lint->job->requests.items;
    const Command *requeue = own_requeue(lint);
    if (!requeue || request_has(request, OPT_OPEN_MODE) || request_has(request, OPT_NO_REQUEUE) ||
        str_starts(request_text(request, OPT_OUTPUT), "/dev/"))
        return;
    Finding *finding = lint_report(
        lint, requeue->span,
        "a requeued job keeps its id and log file, which Slurm by default empties at each start");
    finding_help(finding, "add #SBATCH --open-mode=append");
    directive_add(finding, SBGEN_FIX_UNSAFE, request, OPT_OPEN_MODE, STR("append"));
}

const Rule requeue_empties_log_rule = {
    .name = "requeue-empties-log",
    .summary = "a job that requeues itself loses the log of its earlier runs",
    .explanation =
        "Each start of a job opens its log afresh, and %j is the same for all of them. This is a note, since a site can make appending the default with JobFileAppend.",
    .severity = SBGEN_NOTE,
    .fix = SBGEN_FIX_UNSAFE,
    .example =
        {.bad = "#SBATCH --requeue\n./solve || scontrol requeue $SLURM_JOB_ID\n",
         .good =
             "#SBATCH --requeue --open-mode=append\n./solve || scontrol requeue $SLURM_JOB_ID\n"},
    .check = check_log,
};

const Rule requeue_forbidden_rule = {
    .name = "requeue-forbidden",
    .summary = "the script requeues a job that has --no-requeue",
    .explanation =
        "--no-requeue also binds the job's owner. scontrol requeue answers \"Requested operation is presently disabled\", and the job ends at its time limit for good.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_UNSAFE,
    .example = {.bad = "#SBATCH --no-requeue\n./solve || scontrol requeue $SLURM_JOB_ID\n",
                .good = "#SBATCH --requeue\n./solve || scontrol requeue $SLURM_JOB_ID\n"},
    .check = check,
};
