#include "lint/impact.h"
#include "lint/option_name.h"
#include "rules/syntax/suspect.h"

const Rule single_dash_option_rule = {
    .name = "single-dash-option",
    .summary = "a long option has one dash instead of two",
    .explanation =
        "After one dash, sbatch reads one letter as the option. The rest of the word is its value. So -mem=4G is -m with the value em=4G, which is refused. And -output=log writes to a file called utput=log.\n\n"
        "This is a note when other lines give both options.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_SAFE,
    .example = {.bad = "#SBATCH -mem=4G\n", .good = "#SBATCH --mem=4G\n"},
};

Finding *diagnose_single_dash_option(Lint *lint, const Suspect *suspect)
{
    const Argument *argument = suspect->argument;
    Str word;
    const Option *option =
        suspect->in_directive ? option_with_one_dash(lint, argument, TOOL_SBATCH, &word) : NULL;
    if (!option)
        return NULL;

    lint->rule = &single_dash_option_rule;
    Span span = suspect->span;
    if (span.end < span_of(lint->text, word).end)
        span.end = span_of(lint->text, word).end;
    Finding *finding =
        lint_report(lint, span, "with one dash, sbatch reads this as %.*s followed by \"%.*s\"",
                    STR_ARG(argument->name), STR_ARG(str_from(word, 1)));
    finding_help(finding, "write -%.*s", STR_ARG(span_text(lint->text, span)));
    if (is_replaced_later(lint, argument) && request_has(lint->job->requests.items, option->id))
        finding->severity = SBGEN_NOTE;
    /* Where the job runs as it is, the option has had no effect so far. */

    finding_edit(finding,
                 suspect->refused || is_log_option(option->id) ? SBGEN_FIX_SAFE : SBGEN_FIX_UNSAFE,
                 (Span){span.start, span.start}, STR("-"));
    return finding;
}
