#include "api/report.h"
#include "api/text.h"
#include "base/file.h"
#include "batch/document.h"

typedef struct {
    const Context *context;
    Source source; /* its text is NULL when the file is to be read */
    sbgen_fix_safety allowed;
} LintCall;

/* Copied, since a report outlives the caller's buffer. */
static const Source *own_source(Arena *arena, Source given)
{
    Source *source = ARENA_NEW(arena, Source);
    source->path = str_cstring(arena, str_of(given.path ? given.path : "-"));
    source->text = given.text.ptr ? str_copy(arena, given.text)
                                  : file_read(arena, source->path, SCRIPT_LIMIT_BYTES);
    return source;
}

static Source given_text(const char *path, const char *text, size_t length)
{
    return (Source){path, text ? (Str){text, length} : STR("")};
}

static void make_report(Report *report, const void *argument)
{
    const LintCall *call = argument;
    document_lint(report, call->context, own_source(report->arena, call->source));
}

sbgen_status sbgen_lint_text(sbgen_report **report, const sbgen_context *context, const char *path,
                             const char *text, size_t length, sbgen_error *error)
{
    LintCall call = {.context = context, .source = given_text(path, text, length)};
    return api_make_report(report, make_report, &call, error);
}

sbgen_status sbgen_lint_file(sbgen_report **report, const sbgen_context *context, const char *path,
                             sbgen_error *error)
{
    LintCall call = {.context = context, .source.path = path};
    return api_make_report(report, make_report, &call, error);
}

static Str make_fixed(Arena *arena, const void *argument)
{
    const LintCall *call = argument;
    return document_fix(arena, call->context, own_source(arena, call->source), call->allowed);
}

sbgen_status sbgen_fix_text(sbgen_text *fixed, const sbgen_context *context, const char *path,
                            const char *text, size_t length, sbgen_fix_safety allowed,
                            sbgen_error *error)
{
    LintCall call = {context, given_text(path, text, length), allowed};
    return api_make_text(fixed, make_fixed, &call, error);
}
