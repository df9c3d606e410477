#include "lint/body.h"

static void check(Lint *lint)
{
    if (!lint_job_body(lint))
        return;
    VEC_EACH (each, lint->body->commands) {
        const Command *command = *each;
        if (command->program != PROGRAM_UNKNOWN && command->program != PROGRAM_SHELL)
            continue;
        const Value *script =
            &command->words[command->program == PROGRAM_SHELL && command->word_count == 2];
        if (command->parent || !str_ends(script->text, "/bin/activate") ||
            str_has(script->text, ' '))
            continue;
        Finding *finding = lint_report(
            lint, command->span,
            "run as a program, this changes nothing in the job's shell, so the job goes on in the wrong environment");
        finding_help(finding, "write source in front of the file's name");
        return;
    }
}

const Rule activation_not_sourced_rule = {
    .name = "activation-not-sourced",
    .summary = "an environment's activate script is run instead of sourced",
    .explanation =
        "bin/activate works by changing PATH in the shell that reads it. As a program it is refused, or changes only a shell of its own. The job then uses whichever Python was active when it was submitted.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "#SBATCH --ntasks=1\nvenv/bin/activate\npython fit.py\n",
                .good = "#SBATCH --ntasks=1\nsource venv/bin/activate\npython fit.py\n"},
    .check = check,
};
