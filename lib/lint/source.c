#include <unistd.h>

#include "base/system/file.h"
#include "lint/lint.h"

const Source *source_load(Arena *arena, const char *path, Str text)
{
    Source *source = ARENA_NEW(arena, Source);
    source->path = str_cstring(arena, str_of(path ? path : "-"));
    if (text.ptr)
        source->text = str_copy(arena, text);
    else if (strcmp(source->path, "-") == 0)
        source->text =
            file_read_descriptor(arena, STDIN_FILENO, "standard input", SCRIPT_LIMIT_BYTES);
    else
        source->text = file_read(arena, source->path, SCRIPT_LIMIT_BYTES);
    return source;
}

Source wrapped_script(Arena *arena, Str text)
{
    return (Source){"--wrap", str_format(arena, WRAP_SHEBANG "%.*s\n", STR_ARG(text))};
}
