/* Getting the text of a configuration file, and refusing it. */
#include "base/system/file.h"
#include "base/text/buf.h"
#include "base/text/plain_text.h"
#include "cluster/conf/conf.h"

Str conf_text(Arena *arena, const char *path, size_t limit)
{
    if (file_kind(path) == FILE_OTHER && strcmp(path, "/dev/null") != 0)
        arena_fail(arena, SBGEN_ERROR_IO, "cannot read %s: it is not a regular file", path);
    return file_read(arena, path, limit);
}

static void load_text(Arena *arena, void *argument)
{
    ConfFile *file = argument;
    file->text = conf_text(arena, file->path, CONF_LIMIT_BYTES);
}

bool conf_file_load(Arena *arena, ConfFile *file, sbgen_error *error)
{
    return arena_attempt(arena, load_text, file, error);
}

void conf_require_lines(Arena *arena, const ConfFile *file)
{
    plain_text_require(arena, file->path, file->text);
    Str text = str_trim(file->text);
    if (!str_has(text, '\n') && str_has(text, '\r'))
        arena_fail(arena, SBGEN_ERROR_INPUT,
                   "%s: its lines end in CR alone; pipe it through `tr '\\r' '\\n'`", file->path);
}

void conf_fail(Arena *arena, const ConfFile *file, Span span, const char *format, ...)
{
    Buf message = buf_new(arena);
    BUF_FORMAT_ARGUMENTS(&message, format);
    arena_fail(arena, SBGEN_ERROR_INPUT, "%s:%zu: %s", file->path,
               span_line_number(file->text, span.start), buf_str(&message).ptr);
}

void conf_fail_value(Arena *arena, const ConfFile *file, Span span, Str key, Str value)
{
    conf_fail(arena, file, span, "'%.*s' is not a value that %.*s takes",
              STR_ARG(str_slice(value, 0, 100)), STR_ARG(key));
}
