#include "rules/header/comment.h"

Str comment_beside(const Lint *lint, const Argument *argument)
{
    if (argument->origin != ORIGIN_DIRECTIVE)
        return (Str){0};
    Span line = span_line(lint->text, argument->span.start);
    Str comment = str_slice(lint->text, argument->span.end, line.end);
    if (!str_has(comment, '#') && line.start > 0)
        comment = span_text(lint->text, span_line(lint->text, line.start - 1));
    if (str_starts(comment, "#SBATCH"))
        return (Str){0};
    return str_lower(lint->arena, str_from(comment, str_index(comment, '#')));
}
