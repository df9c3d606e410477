/* Faults and limits. */
#include "render/jinja/tree.h"

void jinja_fail(JinjaWork *work, JinjaFaultKind kind, const char *format, ...)
{
    Buf message = buf_new(work->arena);
    BUF_FORMAT_ARGUMENTS(&message, format);
    work->fault.kind = kind;
    work->fault.message = buf_str(&message);
    arena_fail(work->arena, SBGEN_ERROR_INPUT, "%s", work->fault.message.ptr);
}

void jinja_descend(JinjaWork *work)
{
    if (++work->depth > JINJA_LIMIT_NESTING)
        jinja_fail(work, JINJA_LIMIT, "this is nested more than %d levels deep",
                   JINJA_LIMIT_NESTING);
}

void jinja_spend(JinjaWork *work, size_t steps, size_t bytes)
{
    size_t most_steps = (size_t)JINJA_LIMIT_STEPS >> work->thrift;
    size_t most_bytes = (size_t)JINJA_LIMIT_TEXT_BYTES >> work->thrift;
    if (steps > most_steps - work->steps)
        jinja_fail(work, JINJA_LIMIT, "rendering takes more than %zu steps", most_steps);
    if (bytes > most_bytes - work->bytes)
        jinja_fail(work, JINJA_LIMIT, "rendering handles more than %zu KiB of text",
                   most_bytes / 1024);
    work->steps += steps;
    work->bytes += bytes;
}

Str jinja_require(Arena *arena, const JinjaOutput *output)
{
    const JinjaFault *fault = &output->fault;
    if (fault->kind == JINJA_OK)
        return output->text;
    if (fault->kind == JINJA_REFUSED)
        arena_fail(arena, SBGEN_ERROR_REFUSED, "%.*s", STR_ARG(fault->message));
    arena_fail(arena, fault->kind == JINJA_LIMIT ? SBGEN_ERROR_LIMIT : SBGEN_ERROR_INPUT,
               "%s:%zu: %.*s", fault->template->path,
               span_line_number(fault->template->text, fault->span.start), STR_ARG(fault->message));
}
