#include <stdio.h>
#include <unistd.h>

#include "api/text.h"
#include "base/text/paint.h"
#include "sbgen/why.h"
#include "submit/controller.h"
#include "submit/log.h"
#include "submit/merged_call.h"
#include "submit/route.h"
#include "submit/submission.h"

static const sbgen_options default_options = SBGEN_OPTIONS_INIT;

/* sbatch goes by the real environment, whatever the linter may read. */
static Host host_of(const sbgen_options *options)
{
    static const char *const none[] = {NULL};
    const char *const *own = environ ? (const char *const *)environ : none;
    return (Host){.environment = options->environment ? options->environment : own};
}

sbgen_status sbgen_route_find(sbgen_route *route, const sbgen_options *options, sbgen_error *error)
{
    options = options ? options : &default_options;
    Host host = host_of(options);
    route->sbatch[0] = route->log[0] = route->variable[0] = '\0';
    sbgen_error trouble;
    bool broken =
        !options->isolated && route_read_configuration(route, &host, &trouble) != SBGEN_OK;
    if (route_resolve(route, &host))
        return SBGEN_OK;
    if (error) {
        error->status = SBGEN_ERROR_IO;
        snprintf(error->message, sizeof error->message,
                 "cannot find Slurm's own sbatch: put its directory on PATH, or %s%.1900s",
                 broken ? "fix the configuration: " : "set `sbatch` in the configuration",
                 broken ? trouble.message : "");
    }
    return SBGEN_ERROR_IO;
}

typedef struct {
    const char *path;
    LogEntry entry;
} LogCall;

static void write_log(Arena *arena, void *argument)
{
    const LogCall *call = argument;
    log_append(arena, call->path, &call->entry);
}

static sbgen_status log_on(const sbgen_route *route, LogEntry entry, sbgen_error *error)
{
    return route->log[0] ? arena_run_once(write_log, &(LogCall){route->log, entry}, error)
                         : SBGEN_OK;
}

sbgen_status sbgen_route_log(const sbgen_route *route, const char *outcome, const char *text,
                             sbgen_error *error)
{
    return log_on(route, (LogEntry){NULL, outcome, 0, str_of(text)}, error);
}

sbgen_status sbgen_submission_log(const sbgen_submission *submission, const sbgen_route *route,
                                  const char *outcome, uint32_t job_id, const char *text,
                                  sbgen_error *error)
{
    if (!submission->report || submission->call.test_only)
        return SBGEN_OK;
    return log_on(route, (LogEntry){submission, outcome, job_id, str_of(text)}, error);
}

static Submission *submission_new(Arena *arena, SbatchCall call)
{
    return ARENA_COPY(arena, Submission, {.arena = arena, .call = call, .remarks = buf_new(arena)});
}

static void *open_submission(Arena *arena, const void *arguments)
{
    Host host = host_of(&default_options);
    return submission_new(arena, call_read(arena, arguments, &host));
}

sbgen_status sbgen_submission_open(sbgen_submission **submission, const char *const *arguments,
                                   sbgen_error *error)
{
    return arena_make_handle(submission, open_submission, arguments, error);
}

typedef struct {
    const char *command, *path;
} MergedCall;

static void *open_merged(Arena *arena, const void *argument)
{
    const MergedCall *call = argument;
    Str options = source_load(arena, call->path, (Str){0})->text;
    return submission_new(arena, merged_call_read(arena, call->command, options));
}

sbgen_status sbgen_submission_open_merged(sbgen_submission **submission, const char *command,
                                          const char *path, sbgen_error *error)
{
    return arena_make_handle(submission, open_merged, &(MergedCall){command, path}, error);
}

void sbgen_submission_free(sbgen_submission *submission)
{
    arena_free(submission ? submission->arena : NULL);
}

typedef struct {
    Submission *submission;
    const sbgen_options *options;
    sbgen_fix_safety fix;
    sbgen_decision decision;
} CheckCall;

static void check_submission(Arena *arena, void *argument)
{
    CheckCall *call = argument;
    if (call->submission->context)
        arena_fail(arena, SBGEN_ERROR_USAGE, "the submission has been checked already");
    call->decision = submission_check(call->submission, options_copy(call->options), call->fix);
}

sbgen_status sbgen_submission_check(sbgen_decision *decision, sbgen_submission *submission,
                                    const sbgen_options *options, sbgen_fix_safety fix,
                                    sbgen_error *error)
{
    CheckCall call = {submission, options, fix, SBGEN_DECISION_SUBMIT};
    sbgen_status status = arena_run(submission->arena, check_submission, &call, error);
    *decision = call.decision;
    return status;
}

static void confirm_submission(Arena *arena, void *argument)
{
    (void)arena;
    CheckCall *call = argument;
    call->decision = submission_confirm(call->submission);
}

sbgen_status sbgen_submission_confirm(sbgen_decision *decision, sbgen_submission *submission,
                                      sbgen_error *error)
{
    CheckCall call = {.submission = submission};
    sbgen_status status = arena_run(submission->arena, confirm_submission, &call, error);
    *decision = call.decision;
    return status;
}

const sbgen_report *sbgen_submission_report(const sbgen_submission *submission)
{
    return submission->report;
}

const char *sbgen_submission_remarks(const sbgen_submission *submission)
{
    return submission->remarks.len ? buf_str(&submission->remarks).ptr : "";
}

const char *const *sbgen_submission_arguments(const sbgen_submission *submission)
{
    return submission->call.arguments;
}

bool sbgen_submission_has_copy(const sbgen_submission *submission)
{
    return submission->has_copy;
}

sbgen_status sbgen_submission_explain(sbgen_text *output, const sbgen_submission *submission,
                                      const char *messages, size_t length, sbgen_format format,
                                      sbgen_error *error)
{
    *output = (sbgen_text){0};
    if (!submission->report)
        return SBGEN_OK;
    sbgen_diagnosis *diagnosis;
    sbgen_status status = sbgen_why_text(&diagnosis, submission->context, "sbatch", messages,
                                         length, submission->call.file, error);
    if (status == SBGEN_OK && sbgen_diagnosis_count(diagnosis))
        status = sbgen_diagnosis_format(output, diagnosis, format, error);
    sbgen_diagnosis_free(diagnosis);
    return status;
}

static void free_diagnosis(void *diagnosis)
{
    sbgen_diagnosis_free(diagnosis);
}

/* NULL unless waiting is futile. */
static const sbgen_cause *futile_cause(Arena *arena, const Context *context, Str job)
{
    sbgen_diagnosis *diagnosis;
    sbgen_error error;
    if (sbgen_why_text(&diagnosis, context, "scontrol", job.ptr, job.len, NULL, &error) != SBGEN_OK)
        arena_fail(arena, error.status, "%s", error.message);
    arena_defer(arena, free_diagnosis, diagnosis);
    const sbgen_cause *cause = sbgen_diagnosis_cause(diagnosis, 0);
    return cause && cause->waiting == SBGEN_WAITING_IS_FUTILE ? cause : NULL;
}

uint32_t sbgen_submitted_job_id(const char *line, size_t length)
{
    return submitted_job_id(api_given_text(line, length));
}

typedef struct {
    const Submission *submission;
    Str line;
} FollowCall;

static Str follow_job(Arena *arena, const void *argument)
{
    const FollowCall *call = argument;
    const Context *context = call->submission->context;
    uint32_t id = submitted_job_id(call->line);
    Str job = id && context ? ask_about_pending_job(arena, context, id) : (Str){0};
    const sbgen_cause *cause = job.len ? futile_cause(arena, context, job) : NULL;
    if (!cause)
        return STR("");
    Buf text = buf_new(arena);
    Painter painter = painter_new(&text, SBGEN_FORMAT_TEXT, context->columns);
    paint_wrapped(&painter, PAINT_PLAIN,
                  str_format(arena, "sbgen: job %u was submitted, but it will never start: %s", id,
                             cause->summary),
                  2);
    buf_format(&text, "To learn more: sbgen why %u\nTo cancel it:  scancel %u\n", id, id);
    return buf_str(&text);
}

sbgen_status sbgen_submission_follow(sbgen_text *output, const sbgen_submission *submission,
                                     const char *line, size_t length, sbgen_error *error)
{
    return api_make_text(output, follow_job,
                         &(FollowCall){submission, api_given_text(line, length)}, error);
}
