#include "rules/lanes/shared.h"

bool lane_reported(const Lint *lint, Span place)
{
    for (size_t i = lint->findings.count; i-- > 0 && lint->findings.items[i]->rule == lint->rule;)
        if (lint->findings.items[i]->span.start == place.start)
            return true;
    return false;
}

static void check_job(Lint *lint, const LaneJob *job, OptionCheck *check)
{
    VEC_EACH (component, job->header->components)
        VEC_EACH (argument, component->arguments) {
            Span place = jinja_origin(&job->output, argument->span);
            if (argument->option && !lane_reported(lint, place))
                check(lint, job, argument, place);
        }
}

void lane_check_options(Lint *lint, OptionCheck *check)
{
    VEC_EACH (job, lint->lane->jobs)
        if (job->header && job->kind != SAMPLE_UNSET)
            check_job(lint, job, check);
}

Str lane_expression(const Lint *lint, const LaneJob *job, const Argument *argument)
{
    const JinjaPiece *tag = lane_tag_within(job, argument->value_span);
    Str text = tag ? span_text(lint->text, tag->origin) : STR("");
    if (!str_take(&text, "{{"))
        return text;
    text.len -= strlen("}}") + str_ends(text, "-}}");
    str_take(&text, "-");
    return str_trim(text);
}

bool is_in_comment_line(Str text, size_t offset)
{
    return str_starts(str_trim(span_text(text, span_line(text, offset))), "#");
}
