#include "lint/body.h"
#include "lint/directive_edit.h"

static void check(Lint *lint)
{
    const Request *request = lint->job->requests.items;
    if (!request_has(request, OPT_NO_REQUEUE) || request_has(request, OPT_REQUEUE) ||
        !lint_body(lint))
        return;
    VEC_EACH (each, lint->body->commands) {
        const Command *command = *each;
        if (command->program != PROGRAM_SCONTROL ||
            !str_starts(command_word(command, 1), "requeue") ||
            !(command->words[command->word_count - 1].sources & (FROM_JOB_ID | FROM_ARRAY_TASK)))
            continue;
        Finding *finding = lint_report(
            lint, command->span,
            "the job has --no-requeue, so Slurm refuses this, and the job is not started again");
        finding_help(finding, "write --requeue in the header");
        directive_replace(finding, SBGEN_FIX_UNSAFE, request->settings[OPT_NO_REQUEUE]->argument,
                          OPT_REQUEUE, STR(""));
        return;
    }
}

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
