#include "api/text.h"
#include "report/format.h"

void sbgen_report_free(sbgen_report *report)
{
    arena_free(report ? report->arena : NULL);
}

sbgen_verdict sbgen_report_verdict(const sbgen_report *report)
{
    return report_verdict(report);
}

size_t sbgen_report_count(const sbgen_report *report)
{
    return report->published.count;
}

const sbgen_finding *sbgen_report_finding(const sbgen_report *report, size_t index)
{
    return index < report->published.count ? &report->published.items[index] : NULL;
}

static Str make_formatted(Arena *arena, const void *argument)
{
    const FormatCall *call = argument;
    return format_report(arena, call->format, call->handle);
}

sbgen_status sbgen_report_format(sbgen_text *output, const sbgen_report *report,
                                 sbgen_format format, sbgen_error *error)
{
    return api_make_text(output, make_formatted, &(FormatCall){report, format}, error);
}
