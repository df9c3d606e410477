#include "lint/body.h"

static bool requeues(const Body *body)
{
    VEC_EACH (each, body->commands) {
        const Command *command = *each;
        if (command->block->context & IN_FUNCTION &&
            (command->program == PROGRAM_SBATCH ||
             (command->program == PROGRAM_SCONTROL && str_is(command_word(command, 1), "requeue"))))
            return true;
    }
    return false;
}

static void check(Lint *lint)
{
    static const char *const names[] = {"USR1", "USR2", "SIGUSR1", "SIGUSR2", NULL};
    const Body *body = lint_job_body(lint);
    if (!body || !body->seen[PROGRAM_TRAP] || request_has(lint->job->requests.items, OPT_SIGNAL) ||
        str_contains(lint->text, "--signal") || request_names_site(lint->job->requests.items) ||
        !requeues(body))
        return;
    VEC_EACH (each, body->commands) {
        const Command *trap = *each;
        if (trap->program != PROGRAM_TRAP || trap->word_count != 3 ||
            !str_is_any(command_word(trap, 2), names))
            continue;
        Finding *finding = lint_report(
            lint, trap->span,
            "the header has no --signal, so Slurm sends no %.*s before the time limit, and the job is not started again",
            STR_ARG(command_word(trap, 2)));
        finding_help(finding, "add #SBATCH --signal=B:%.*s@120", STR_ARG(command_word(trap, 2)));
        return;
    }
}

const Rule signal_never_sent_rule = {
    .name = "signal-never-sent",
    .summary = "a trap waits to restart the job, and no --signal asks for its signal",
    .explanation =
        "Slurm warns of the time limit only when --signal asks it to. This is a note, since the option may be on the command line. A header that names a partition or account is left alone: some sites send a signal on preemption.",
    .severity = SBGEN_NOTE,
    .example =
        {.bad = "#SBATCH --requeue\ntrap 'scontrol requeue $SLURM_JOB_ID' USR1\n./solve &\nwait\n",
         .good =
             "#SBATCH --requeue --signal=B:USR1@120\ntrap 'scontrol requeue $SLURM_JOB_ID' USR1\n./solve &\nwait\n"},
    .check = check,
};
