/* Words of an sbatch line that are taken for the script, or for its arguments, by mistake. */
#include "lint/body.h"
#include "script/body/flag.h"

static void check_each(Lint *lint, void (*check)(Lint *lint, const Command *sbatch))
{
    const Body *body = lint_body(lint);
    if (!body)
        return;
    VEC_EACH (command, body->submissions)
        if ((*command)->operand < (*command)->word_count)
            check(lint, *command);
}

static bool has_only_known_options(const Command *sbatch)
{
    VEC_EACH (argument, sbatch->options)
        if (!argument->option)
            return false;
    return !sbatch->more_options;
}

static void check_late_option(Lint *lint, const Command *sbatch)
{
    /* Not --time, --nodes or --output, which many scripts take too. */
    static const char *const distinctive =
        "--dependency --depend --array --gres --partition --qos --account --job-name --export "
        "--ntasks --ntasks-per-node --cpus-per-task --mem --mem-per-cpu --parsable";
    Str script = command_word(sbatch, sbatch->operand), name, value;
    str_cut(command_word(sbatch, sbatch->operand + 1), '=', &name, &value);
    if (!has_only_known_options(sbatch) || !flag_is_named(name, distinctive) ||
        str_is(script, ":") || str_ends(script, (char[]){HOLE, '\0'}) ||
        command_argument(sbatch, OPT_WRAP))
        return;
    Finding *finding = lint_report(
        lint, sbatch->words[sbatch->operand + 1].span,
        "%.*s comes after the script's name, so it is passed to the script, and sbatch never reads it",
        STR_ARG(name));
    finding_help(finding, "put it before the script's name");
}

static void check_wrap(Lint *lint, const Command *sbatch)
{
    const Argument *wrap = command_argument(sbatch, OPT_WRAP);
    const Value *extra = &sbatch->words[sbatch->operand];
    /* A command that is put together in a variable, quotes and all, may be meant for eval. */
    if (!wrap || !has_only_known_options(sbatch) || !extra->literal || str_is(extra->text, ":"))
        return;
    Finding *finding = lint_report(
        lint, extra->span,
        "--wrap takes one word, and sbatch refuses any that follow it, so nothing is submitted");
    finding_help(finding, "put the whole command in quotes, as in --wrap=\"python fit.py\"");
}

static bool is_job_id(const Value *word)
{
    const Command *printer = word->piece_count == 1 ? word->pieces->printer : NULL;
    return printer && printer->program == PROGRAM_SBATCH;
}

static void check_dependency(Lint *lint, const Command *sbatch)
{
    const Value *script = &sbatch->words[sbatch->operand];
    const Option *last = sbatch->options.count ? VEC_LAST(sbatch->options)->option : NULL;
    Str text = script->text;
    bool goes_on = str_starts(text, ",") || (str_starts(text, ":") && text.len > 1) ||
                   (str_starts(text, "after") && str_has(text, ':')) || is_job_id(script);
    if (!last || last->id != OPT_DEPENDENCY || !goes_on)
        return;
    Finding *finding = lint_report(
        lint, script->span,
        "a space ends the dependency, so sbatch takes this for the script's name, and nothing is submitted");
    finding_help(finding,
                 "join the jobs with colons and no space, as in --dependency=afterok:$a:$b");
}

static void check_late_options(Lint *lint)
{
    check_each(lint, check_late_option);
}

static void check_wraps(Lint *lint)
{
    check_each(lint, check_wrap);
}

static void check_dependencies(Lint *lint)
{
    check_each(lint, check_dependency);
}

const Rule option_after_script_rule = {
    .name = "option-after-script",
    .summary = "an option of sbatch comes after the script's name, and is ignored",
    .explanation =
        "sbatch reads options only up to the name of the script. The rest are the script's arguments, so the job is submitted without them: with a late --dependency, it starts at once.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "sbatch next.sh --dependency=afterok:12\n",
                .good = "sbatch --dependency=afterok:12 next.sh\n"},
    .check = check_late_options,
};

const Rule wrap_not_quoted_rule = {
    .name = "wrap-not-quoted",
    .summary = "the command of sbatch --wrap is not one word",
    .explanation =
        "Unlike srun, sbatch --wrap takes its command as the value of an option. With words left over, it stops with \"Script arguments not permitted with --wrap option\".",
    .severity = SBGEN_WARNING,
    .example = {.bad = "sbatch --wrap python fit.py\n",
                .good = "sbatch --wrap \"python fit.py\"\n"},
    .check = check_wraps,
};

const Rule dependency_split_rule = {
    .name = "dependency-split",
    .summary = "a space splits the value of sbatch --dependency",
    .explanation =
        "A dependency is one word, with colons between job ids and commas between conditions. sbatch takes what follows a space for the script, and stops with \"Unable to open file\".",
    .severity = SBGEN_WARNING,
    .example = {.bad = "sbatch --dependency=afterok:12 afterok:13 next.sh\n",
                .good = "sbatch --dependency=afterok:12:13 next.sh\n"},
    .check = check_dependencies,
};
