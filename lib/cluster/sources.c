#include "cluster/sources.h"

void source_fail(Arena *arena, const ConfFile *file, Span span, const char *format, ...)
{
    Buf message = buf_new(arena);
    va_list arguments;
    va_start(arguments, format);
    buf_vformat(&message, format, arguments);
    va_end(arguments);
    arena_fail(arena, SBGEN_ERROR_INPUT, "%s: %s", conf_place(arena, file, span).ptr,
               buf_str(&message).ptr);
}

void source_fail_value(Arena *arena, const ConfFile *file, const ConfEntry *entry)
{
    source_fail(arena, file, entry->value_span, "'%.*s' is not a value that %.*s takes",
                STR_ARG(str_slice(entry->value, 0, 100)), STR_ARG(entry->key));
}
