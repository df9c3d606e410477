#include <inttypes.h>

#include "lint/body.h"
#include "script/body/flag.h"

enum {
    FIELD_OF_ID = 4 /* in "Submitted batch job 123" */
};

/* The one word that cut or awk picks from a line; 0 when it does anything else. */
static int64_t field_picked(const Command *filter)
{
    int64_t field = 0;
    if (str_is(filter->words->text, "cut"))
        return command_has_word(filter, "-d ") ||
                       str_is(flag_find(filter, "-d --delimiter").text, " ")
                   ? flag_count(flag_find(filter, "-f --fields"))
                   : 0;
    Str program = command_word(filter, 1);
    if (!str_is(filter->words->text, "awk") || filter->word_count != 2 || !str_take(&program, "{"))
        return 0;
    program = str_trim(program);
    if (!str_take(&program, "print"))
        return 0;
    program = str_trim(program);
    return str_take(&program, "$") && str_take_number(&program, &field) &&
                   str_is(str_trim(program), "}")
               ? field
               : 0;
}

static void check_pair(Lint *lint, const Command *sbatch, const Command *filter)
{
    int64_t field = field_picked(filter);
    bool parsable = command_argument(sbatch, OPT_PARSABLE);
    /* cut passes on a line that has no delimiter. */
    if (!field || field == (parsable ? 1 : FIELD_OF_ID) || (!parsable && field == 1) ||
        (parsable && str_is(filter->words->text, "cut")))
        return;
    Finding *finding = lint_report(
        lint, filter->span, "sbatch answers \"%s123\", so word %" PRId64 " is not the job's id",
        parsable ? "" : "Submitted batch job ", field);
    finding_help(finding, "write id=$(sbatch --parsable ...), with no filter after it");
}

static void check(Lint *lint)
{
    const Body *body = lint_body(lint);
    if (!body || !body->seen[PROGRAM_SBATCH])
        return;
    for (size_t i = 1; i < body->commands.count; i++) {
        const Command *sbatch = body->commands.items[i - 1], *filter = body->commands.items[i];
        if (sbatch->program == PROGRAM_SBATCH && sbatch->block->kind & IN_PIPE_WRITER &&
            sbatch->block->context & IN_SUBSTITUTION && filter->block->kind == IN_PIPE_READER &&
            !command_argument(sbatch, OPT_TEST_ONLY))
            check_pair(lint, sbatch, filter);
    }
}

const Rule job_id_wrong_field_rule = {
    .name = "job-id-wrong-field",
    .summary = "cut or awk picks the wrong word of sbatch's answer",
    .explanation =
        "The id is the fourth word of \"Submitted batch job 123\", and the only one under --parsable. With any other word, or none, the job that depends on it is refused.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "id=$(sbatch first.sh | cut -d' ' -f3)\n",
                .good = "id=$(sbatch --parsable first.sh)\n"},
    .check = check,
};
