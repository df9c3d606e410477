/* Jobs whose text stands in the script that submits them: here-documents and --wrap. */
#include "rules/steps/reach.h"
#include "slurm/variable.h"

static const Redirect *here_document(const Command *command)
{
    const Redirect *input = redirect_of(&command->redirects, 0);
    return input && input->kind == REDIRECT_TEXT ? input : NULL;
}

static void check_start(Lint *lint, const Command *sbatch)
{
    const Redirect *input = here_document(sbatch);
    if (!input || sbatch->operand < sbatch->word_count || command_argument(sbatch, OPT_WRAP))
        return;
    Str text = input->target.text;
    bool strips_tabs = str_contains(span_text(lint->text, sbatch->statement), "<<-");
    while (strips_tabs && str_take(&text, "\t"))
        continue;
    if (!text.len || text.ptr[0] == HOLE || str_starts(text, "#!"))
        return;
    Finding *finding = lint_report(
        lint, sbatch->span,
        "the text that sbatch is given here does not start with #!, so nothing is submitted");
    finding_help(finding,
                 "make #!/bin/bash its first line, with no space before it or before any #SBATCH");
}

static void check_program(Lint *lint, Flow *flow, const Command *sbatch)
{
    static const char *const binaries[] = {"python", "python3",     "bash",      "sh",
                                           "srun",   "mpirun",      "Rscript",   "julia",
                                           "matlab", "singularity", "apptainer", NULL};
    Str name = command_word(sbatch, sbatch->operand);
    if (!str_is_any(name, binaries) || sbatch->operand + 1 == sbatch->word_count ||
        command_argument(sbatch, OPT_WRAP) ||
        (sbatch->options.count && !VEC_LAST(sbatch->options)->option))
        return;
    Finding *finding = lint_report(
        lint, sbatch->words[sbatch->operand].span,
        "sbatch takes a script that starts with #!, not a command such as %.*s, so nothing is submitted",
        STR_ARG(name));
    finding_help(finding, "name the script itself, or write --wrap=\"%.*s ...\"", STR_ARG(name));
    /* Inside a job, such a line was an srun that only reports something. */
    if (lint->job->given.count && sbatch->block->context & IN_SUBSTITUTION &&
        sbatch->block->kind & IN_PIPE_WRITER && reach_of_output(flow, sbatch) == REACH_NOTHING)
        finding->severity = SBGEN_NOTE;
}

static void check_is_script(Lint *lint)
{
    const Body *body = lint_body(lint);
    if (!body)
        return;
    Flow flow = {.lint = lint};
    VEC_EACH (command, body->submissions) {
        check_start(lint, *command);
        check_program(lint, &flow, *command);
    }
}

/* The text of a job that the command submits or writes out, or NULL. */
static const Value *job_text(const Command *command)
{
    const Argument *wrap =
        command->program == PROGRAM_SBATCH ? command_argument(command, OPT_WRAP) : NULL;
    if (wrap)
        return command_value_word(command, wrap);
    const Redirect *input = here_document(command);
    return input && (command->program == PROGRAM_SBATCH ||
                     str_contains(input->target.text, "\n#SBATCH"))
               ? &input->target
               : NULL;
}

static bool is_in_comment(Str text, size_t offset)
{
    return str_starts(str_trim(span_text(text, span_line(text, offset))), "#");
}

/* A job may well pass its own values on; only an array that is not its own has none to pass. */
static bool is_empty_here(const Lint *lint, const Command *command, const Value *text,
                          const Use *use)
{
    if (!str_starts(use->name, "SLURM_") || use->assignment || use->expansion != EXPAND_VALUE ||
        use->block->shell || is_in_comment(lint->text, use->span.start))
        return false;
    if (!lint->job->given.count)
        return true;
    return str_is(use->name, "SLURM_ARRAY_TASK_ID") &&
           !request_has(lint->job->requests.items, OPT_ARRAY) &&
           (command_argument(command, OPT_ARRAY) || str_contains(text->text, "--array"));
}

static void check_expansions(Lint *lint)
{
    const Body *body = lint_body(lint);
    if (!body || (!body->seen[PROGRAM_SBATCH] && !lint->header->late.count))
        return;
    VEC_EACH (command, body->commands) {
        const Value *text = job_text(*command);
        for (size_t i = 0; text && i < text->piece_count; i++) {
            const Use *use = text->pieces[i].use;
            if (!use || !is_empty_here(lint, *command, text, use) ||
                !slurm_variable_exists(use->name))
                continue;
            Finding *finding = lint_report(
                lint, use->span,
                "%.*s is expanded here, before the new job exists, so that job does not get its own value",
                STR_ARG(use->name));
            finding_help(finding, "write \\$%.*s", STR_ARG(use->name));
            return;
        }
    }
}

const Rule submission_not_a_script_rule = {
    .name = "submission-not-a-script",
    .summary = "sbatch is given a command, or text that does not start with #!",
    .explanation =
        "Unlike srun, sbatch runs no command: it reads a script, from a file or its input, whose first two characters must be #!. Otherwise it stops with \"This does not look like a batch script\" or \"Unable to open file\". This is a note where a job only filters the answer and prints it.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "sbatch python fit.py\n", .good = "sbatch --wrap=\"python fit.py\"\n"},
    .check = check_is_script,
};

const Rule expanded_at_submission_rule = {
    .name = "expanded-at-submission",
    .summary = "a job's variable is expanded by the script that submits the job",
    .explanation =
        "The shell expands variables between double quotes and in a here-document before sbatch sees them. SLURM_JOB_ID and SLURM_ARRAY_TASK_ID are not set yet, so the job's text has nothing in their place. A backslash, single quotes or <<'END' leaves them to the job.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "sbatch --array=1-9 --wrap=\"./solve $SLURM_ARRAY_TASK_ID\"\n",
                .good = "sbatch --array=1-9 --wrap='./solve $SLURM_ARRAY_TASK_ID'\n"},
    .check = check_expansions,
};
