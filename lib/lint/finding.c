#include "lint/merge.h"

void finding_help(Finding *finding, const char *format, ...)
{
    Buf help = buf_new(finding->arena);
    BUF_FORMAT_ARGUMENTS(&help, format);
    finding->help = buf_str(&help);
}

void finding_edit(Finding *finding, sbgen_fix_safety safety, Span span, Str replacement)
{
    finding->fix = safety > finding->fix ? safety : finding->fix;
    VEC_PUSH(finding->arena, finding->edits, (Edit){span, replacement});
}

static Finding *add_finding(Lint *lint, Span span, const Buf *message)
{
    Finding *finding = ARENA_COPY(
        lint->arena, Finding,
        {
            .arena = lint->arena,
            .rule = lint->rule,
            .source = lint->source,
            .span = span,
            .severity = lint->rule->severity,
            .verdict = lint->rule->verdict,
            .message = buf_str(message),
            .component =
                lint->request ? (size_t)(lint->request - lint->job->requests.items) + 1 : 0,
        });
    VEC_PUSH(lint->arena, lint->pass->findings, finding);
    return finding;
}

Finding *lint_report(Lint *lint, Span span, const char *format, ...)
{
    Buf message = buf_new(lint->arena);
    BUF_FORMAT_ARGUMENTS(&message, format);
    return add_finding(lint, span, &message);
}

Finding *lint_report_argument(Lint *lint, const Argument *argument, const char *format, ...)
{
    Buf message = buf_new(lint->arena);
    BUF_FORMAT_ARGUMENTS(&message, format);
    if (argument->span.end > 0)
        return add_finding(lint, argument->span, &message);
    if (argument->origin == ORIGIN_ENVIRONMENT)
        buf_format(&message, " (%.*s is set in the environment)", STR_ARG(argument->name));
    else if (argument->origin == ORIGIN_COMMAND_LINE)
        buf_format(&message, " (%.*s is on the command line)", STR_ARG(argument->name));
    Finding *finding = add_finding(lint, span_line(lint->text, 0), &message);
    /* These share line 1 but are not about one thing, so each option gets a place past the text. */
    size_t place = lint->text.len + 1 + (argument->option ? argument->option->id : OPT_NONE);
    finding->about = (Span){place, place + 1};
    return finding;
}

sbgen_verdict findings_verdict(const FindingList *findings)
{
    sbgen_verdict verdict = SBGEN_VERDICT_OK;
    VEC_EACH (finding, *findings)
        if ((*finding)->severity == SBGEN_ERROR && (*finding)->verdict > verdict)
            verdict = (*finding)->verdict;
    return verdict;
}
