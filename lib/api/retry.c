#include "sbgen/retry.h"

#include "api/text.h"
#include "report/resizing.h"

typedef struct {
    const Context *context;
    const sbgen_history *history;
    const char *script;
} RetryCall;

static void *make_retry(Arena *arena, const void *argument)
{
    const RetryCall *call = argument;
    return retry_plan(arena, call->context, call->history, call->script);
}

sbgen_status sbgen_retry_plan(sbgen_retry **retry, const sbgen_context *context,
                              const sbgen_history *history, const char *script, sbgen_error *error)
{
    return arena_make_handle(retry, make_retry, &(RetryCall){context, history, script}, error);
}

void sbgen_retry_free(sbgen_retry *retry)
{
    arena_free(retry ? ((Retry *)retry)->arena : NULL);
}

static Str make_formatted(Arena *arena, const void *argument)
{
    const FormatCall *call = argument;
    return retry_format(arena, call->handle, call->format);
}

sbgen_status sbgen_retry_format(sbgen_text *output, const sbgen_retry *retry, sbgen_format format,
                                sbgen_error *error)
{
    return api_make_text(output, make_formatted, &(FormatCall){retry, format}, error);
}
