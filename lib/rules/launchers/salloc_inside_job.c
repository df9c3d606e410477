#include "rules/launchers/workload.h"

static Finding *check_work(Lint *lint, Work *work)
{
    const Command *command = work->command;
    /* With --no-shell, or under a test, a second allocation is what the author wants. */
    if (!str_is(work->application.name, "salloc") || !command_is_certain(command) ||
        command->block->context & (IN_BACKGROUND | IN_SUBSTITUTION) ||
        command_has_word(command, "--no-shell") || command_has_word(command, "--help") ||
        command_has_word(command, "--version"))
        return NULL;
    Finding *finding = lint_report(
        lint, command->words->span,
        "salloc queues a second job while this one waits idle, and the lines after it still run in this one");
    finding_help(
        finding,
        "remove salloc, and ask for what it asks for in #SBATCH lines; srun runs a program in this job");
    if (!command_has_word(command, "srun") && !command_has_word(command, "mpirun") &&
        !command_has_word(command, "mpiexec"))
        finding->severity = SBGEN_NOTE;
    return finding;
}

static void check(Lint *lint)
{
    workload_check(lint, WORK_ANY, check_work);
}

const Rule salloc_inside_job_rule = {
    .name = "salloc-inside-job",
    .summary = "a batch script asks for a second allocation with salloc",
    .explanation =
        "sbatch has already made the job's allocation. salloc makes another, which waits in the queue while the first is charged for, and ends with salloc's own command. With no command it ends at once, as nobody types into its shell.\n\nThis is a warning where salloc runs srun or mpirun, so that the first job is idle throughout, and otherwise a note.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "#SBATCH --ntasks=4\nsalloc --ntasks=4 srun ./solve\n",
                .good = "#SBATCH --ntasks=4\nsrun ./solve\n"},
    .check = check,
};
