/* What a script gives sbatch as the job: a file, a here-document or --wrap. */
#include "analysis/data_flow.h"
#include "lint/rule.h"
#include "script/body/flag.h"
#include "slurm/variable.h"

enum {
    MOST_SEARCHES = 256 /* each reads the text above a variable */
};

static const Value *here_document(const Command *command)
{
    const Redirect *input = redirect_of(&command->redirects, 0);
    return input && input->kind == REDIRECT_TEXT ? &input->target : NULL;
}

/* The first word after the options, if all of those are known; otherwise NULL. */
static const Value *first_operand(const Command *sbatch)
{
    const Value *word =
        sbatch->operand < sbatch->word_count ? &sbatch->words[sbatch->operand] : NULL;
    return word && !str_is(word->text, ":") && !command_has_unknown_option(sbatch) ? word : NULL;
}

static void check_late_option(Lint *lint, const Command *sbatch)
{
    /* Not --time, --nodes or --output, which many scripts take too. */
    static const char *const distinctive =
        "--dependency --depend --array --gres --partition --qos --account --job-name --export "
        "--ntasks --ntasks-per-node --cpus-per-task --mem --mem-per-cpu --parsable";
    const Value *script = first_operand(sbatch);
    Str name, value;
    str_cut(command_word(sbatch, sbatch->operand + 1), '=', &name, &value);
    if (script && flag_is_named(name, distinctive) && !str_ends(script->text, HOLE_TEXT) &&
        !command_argument(sbatch, OPT_WRAP))
        finding_help(
            lint_report(
                lint, script[1].span,
                "%.*s comes after the script's name. It goes to the script, and sbatch never reads it",
                STR_ARG(name)),
            "put it before the script's name");
}

static void check_wrap(Lint *lint, const Command *sbatch)
{
    const Value *extra = command_argument(sbatch, OPT_WRAP) ? first_operand(sbatch) : NULL;
    /* A command that is put together in a variable, quotes and all, may be meant for eval. */
    if (extra && extra->literal)
        finding_help(
            lint_report(
                lint, extra->span,
                "--wrap takes one word, and sbatch refuses the words after it. Nothing is submitted"),
            "put the whole command in quotes, as in --wrap=\"python fit.py\"");
}

static void check_is_script(Lint *lint, const Command *sbatch)
{
    if (command_argument(sbatch, OPT_WRAP))
        return;
    const Value *text = here_document(sbatch), *name = first_operand(sbatch);
    Str start = text && sbatch->operand == sbatch->word_count ? text->text : (Str){0};
    /* <<- removes them. */
    while (str_take(&start, "\t"))
        continue;
    if (start.len && start.ptr[0] != HOLE && !str_starts(start, "#!"))
        finding_help(
            lint_report(lint, sbatch->span,
                        "the text for sbatch does not start with #!, so nothing is submitted"),
            "make #!/bin/bash its first line. Put no space before it, or before any #SBATCH");
    size_t length = name && name < command_last_word(sbatch) ? str_name_length(name->text) : 0;
    if (length && str_starts(str_from(name->text, length), "="))
        finding_help(
            lint_report(lint, name->span,
                        "sbatch takes this for the name of the script. Nothing is submitted"),
            "pass variables with commas and no space, as in --export=ALL,A=1,B=2");
    if (!name || name == command_last_word(sbatch) || str_has(name->text, '/') ||
        str_has(name->text, '.') ||
        program_find(lint->body->programs, name->text, (Str){0})->entry == any_program())
        return;
    Finding *finding = lint_report(
        lint, name->span,
        "sbatch needs a script that starts with #!, not a command such as %.*s. Nothing is submitted",
        STR_ARG(name->text));
    finding_help(finding, "name the script itself, or write --wrap=\"%.*s ...\"",
                 STR_ARG(name->text));
}

/* A job may well pass its own values on; only an array that is not its own has none to pass. */
static bool is_empty_here(const Lint *lint, const Command *command, const Value *text,
                          const Use *use)
{
    if (!str_starts(use->name, "SLURM_") || use->assignment || use->expansion != EXPAND_VALUE ||
        use->block->shell)
        return false;
    if (!lint->job->given.count)
        return slurm_variable_exists(use->name);
    return str_is(use->name, "SLURM_ARRAY_TASK_ID") &&
           !request_has(lint->job->requests.items, OPT_ARRAY) &&
           (command_argument(command, OPT_ARRAY) || str_contains(text->text, "--array"));
}

/* The new job's text sets the variable, and this script does not. */
static bool is_jobs_own(const Lint *lint, Str text, const Use *use)
{
    if (use->assignment || use->expansion != EXPAND_VALUE || body_assigns(lint->body, use->name) ||
        variable_is_usually_exported(use->name) || lint->body->first_unseen_code < use->order)
        return false;
    for (Str line; str_next_line(&text, &line);) {
        line = str_trim(line);
        bool is_loop = str_take(&line, "for ");
        str_take(&line, "export ");
        Str rest = str_from(line, use->name.len);
        if (str_equal(str_slice(line, 0, use->name.len), use->name) &&
            str_starts(rest, is_loop ? " in " : "="))
            return true;
    }
    return false;
}

static void report_expansion(Lint *lint, const Use *use)
{
    Finding *finding = lint_report(
        lint, use->span,
        "%.*s is expanded here, before the new job exists. That job does not get its own value",
        STR_ARG(use->name));
    finding_help(finding, "write \\$%.*s", STR_ARG(use->name));
    finding->cause = STR("early expansion");
}

static void check_expansions(Lint *lint, const Command *command)
{
    bool is_sbatch = command->program == PROGRAM_SBATCH;
    const Argument *wrap = is_sbatch ? command_argument(command, OPT_WRAP) : NULL;
    const Value *text = wrap ? command_value_word(command, wrap) : here_document(command);
    if (!text || (!is_sbatch && !str_contains(text->text, "\n#SBATCH")))
        return;
    for (size_t i = 0, offset = 0; i < text->piece_count; offset += text->pieces[i++].text.len) {
        const Use *use = text->pieces[i].use;
        /* As in $(sed -n ${SLURM_ARRAY_TASK_ID}p list). */
        const Command *inner =
            text->pieces[i].substitution ? text->pieces[i].substitution->first : NULL;
        for (size_t word = 1; inner && !use && word < inner->word_count; word++) {
            const Piece *index = value_piece_from(&inner->words[word], FROM_ARRAY_TASK);
            use = index ? index->use : NULL;
        }
        if (use &&
            (is_empty_here(lint, command, text, use) ||
             (i < MOST_SEARCHES &&
              is_jobs_own(lint, str_slice(text->text, 0, span_line(text->text, offset).start),
                          use))) &&
            !str_starts(str_trim(span_text(text->text, span_line(text->text, offset))), "#"))
            report_expansion(lint, use);
    }
}

const Rule option_after_script_rule = {
    .name = "option-after-script",
    .summary = "an option of sbatch comes after the script's name, and is ignored",
    .explanation =
        "sbatch reads options only before the script's name. The words after it are the script's arguments. So the job is submitted without those options. With a late --dependency, it starts at once.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "sbatch next.sh --dependency=afterok:12\n",
                .good = "sbatch --dependency=afterok:12 next.sh\n"},
    .check_command = check_late_option,
    .for_program = PROGRAM_SBATCH,
};

const Rule wrap_not_quoted_rule = {
    .name = "wrap-not-quoted",
    .summary = "the command of sbatch --wrap is not one word",
    .explanation =
        "sbatch --wrap takes the whole command as one value. If more words follow, sbatch stops with \"Script arguments not permitted with --wrap option\".",
    .severity = SBGEN_WARNING,
    .example = {.bad = "sbatch --wrap python fit.py\n",
                .good = "sbatch --wrap \"python fit.py\"\n"},
    .check_command = check_wrap,
    .for_program = PROGRAM_SBATCH,
};

const Rule submission_not_a_script_rule = {
    .name = "submission-not-a-script",
    .summary = "sbatch is given a command, or text that does not start with #!",
    .explanation =
        "sbatch does not run a command, as srun does. It reads a script from a file or from stdin. The script must start with #!. Otherwise sbatch stops with \"This does not look like a batch script\" or \"Unable to open file\".",
    .severity = SBGEN_WARNING,
    .example = {.bad = "sbatch python fit.py\n", .good = "sbatch --wrap=\"python fit.py\"\n"},
    .check_command = check_is_script,
    .for_program = PROGRAM_SBATCH,
};

const Rule expanded_at_submission_rule = {
    .name = "expanded-at-submission",
    .summary = "a job's variable is expanded by the script that submits the job",
    .explanation =
        "The shell expands variables in double quotes and here-documents before sbatch sees them. SLURM_JOB_ID and SLURM_ARRAY_TASK_ID are not set yet, so the job gets empty values. To let the job expand them, use a backslash, single quotes or <<'END'.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "sbatch --array=1-9 --wrap=\"./solve $SLURM_ARRAY_TASK_ID\"\n",
                .good = "sbatch --array=1-9 --wrap='./solve $SLURM_ARRAY_TASK_ID'\n"},
    .check_command = check_expansions,
};
