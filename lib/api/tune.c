#include "sbgen/tune.h"

#include "api/text.h"
#include "base/system/file_write.h"
#include "report/diff.h"
#include "report/resizing.h"

typedef struct {
    const Context *context;
    const char *path;
    Str text;
    const sbgen_history *history;
} TuneCall;

static void *make_tuning(Arena *arena, const void *argument)
{
    const TuneCall *call = argument;
    return tune(arena, call->context, source_load(arena, call->path, call->text), call->history);
}

sbgen_status sbgen_tune_file(sbgen_tuning **tuning, const sbgen_context *context, const char *path,
                             const sbgen_history *history, sbgen_error *error)
{
    return arena_make_handle(tuning, make_tuning, &(TuneCall){context, path, {0}, history}, error);
}

sbgen_status sbgen_tune_text(sbgen_tuning **tuning, const sbgen_context *context, const char *path,
                             const char *text, size_t length, const sbgen_history *history,
                             sbgen_error *error)
{
    return arena_make_handle(tuning, make_tuning,
                             &(TuneCall){context, path, api_given_text(text, length), history},
                             error);
}

void sbgen_tuning_free(sbgen_tuning *tuning)
{
    arena_free(tuning ? tuning->arena : NULL);
}

const char *sbgen_tuning_script(const sbgen_tuning *tuning, size_t *length)
{
    if (length)
        *length = tuning->script.len;
    return tuning->script.ptr;
}

size_t sbgen_tuning_run_count(const sbgen_tuning *tuning)
{
    return tuning->run_count;
}

const sbgen_resizing *sbgen_tuning_resizing(const sbgen_tuning *tuning)
{
    return &tuning->resizing;
}

static Str make_formatted(Arena *arena, const void *argument)
{
    const FormatCall *call = argument;
    return tuning_format(arena, call->handle, call->format);
}

sbgen_status sbgen_tuning_format(sbgen_text *output, const sbgen_tuning *tuning,
                                 sbgen_format format, sbgen_error *error)
{
    return api_make_text(output, make_formatted, &(FormatCall){tuning, format}, error);
}

static Str make_diff(Arena *arena, const void *argument)
{
    const Tuning *tuning = argument;
    Buf diff = buf_new(arena);
    diff_write(&diff, tuning->source->path, tuning->source->text, tuning->script);
    return buf_str(&diff);
}

sbgen_status sbgen_tuning_diff(sbgen_text *output, const sbgen_tuning *tuning, sbgen_error *error)
{
    return api_make_text(output, make_diff, tuning, error);
}

static void write_file(Arena *arena, void *argument)
{
    const Tuning *tuning = argument;
    const Source *source = tuning->source;
    if (strcmp(source->path, "-") == 0)
        arena_fail(arena, SBGEN_ERROR_USAGE, "a script from stdin has no file to write");
    if (!str_equal(tuning->script, source->text))
        file_replace(arena, source->path, source->text, tuning->script);
}

sbgen_status sbgen_tuning_write(const sbgen_tuning *tuning, sbgen_error *error)
{
    return arena_run_once(write_file, (void *)tuning, error);
}
