#include "lint/body.h"
#include "slurm/file_pattern.h"

static const char *variable_for(char letter)
{
    switch (letter) {
    case 'j':
        return "SLURM_JOB_ID";
    case 'A':
        return "SLURM_ARRAY_JOB_ID";
    case 'a':
        return "SLURM_ARRAY_TASK_ID";
    case 'x':
        return "SLURM_JOB_NAME";
    default:
        return NULL;
    }
}

static bool check_name(Lint *lint, const Value *name)
{
    for (PatternField field = {0}; file_pattern_next(name->text, &field);) {
        Str after = str_from(name->text, field.place.end);
        /* %job_name% is a template's. */
        if (!variable_for(field.letter) || (after.len && is_letter(after.ptr[0])))
            continue;
        Finding *finding = lint_report(
            lint, name->span,
            "only Slurm's own options replace %%%c, so it stays in this name, and every run uses the same one",
            field.letter);
        finding_help(finding, "write ${%s}", variable_for(field.letter));
        return true;
    }
    return false;
}

static bool check_command(Lint *lint, const Command *command)
{
    VEC_EACH (redirect, command->redirects)
        if ((redirect->kind == REDIRECT_WRITE || redirect->kind == REDIRECT_APPEND) &&
            check_name(lint, &redirect->target))
            return true;
    /* A folder of such a name may be made for srun's --output, but is of no use to it. */
    bool takes_paths = command->program == PROGRAM_MKDIR || command->program == PROGRAM_CD ||
                       command->program == PROGRAM_TEE;
    for (size_t i = 1; takes_paths && i < command->word_count; i++)
        if (check_name(lint, &command->words[i]))
            return true;
    /* Other programs have % fields of their own, but not in a file name of an array's. */
    if (!request_has(lint->job->requests.items, OPT_ARRAY) || !command_is_work(command) ||
        lint->body->sources & FROM_ARRAY_TASK)
        return false;
    for (size_t i = 1; i < command->word_count; i++) {
        Str word = command->words[i].text;
        if ((str_contains(word, "%a.") || str_contains(word, "_%a")) && !str_has(word, ' ') &&
            check_name(lint, &command->words[i]))
            return true;
    }
    return false;
}

static void check(Lint *lint)
{
    if (!str_has(str_from(lint->text, lint->header->body_start), '%') || !lint_job_body(lint))
        return;
    VEC_EACH (command, lint->body->commands)
        if (check_command(lint, *command))
            return;
}

const Rule field_outside_directive_rule = {
    .name = "field-outside-directive",
    .summary = "%j or %a is used in a file name that Slurm never sees",
    .explanation =
        "Slurm replaces %j, %x, %A and %a in --output and --error. To the shell they are plain text, so each job writes a file that has %j in its name, over the last one's.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "#SBATCH --ntasks=1\n./solve > run-%j.txt\n",
                .good = "#SBATCH --ntasks=1\n./solve > run-$SLURM_JOB_ID.txt\n"},
    .check = check,
};
