#include <inttypes.h>

#include "lint/directive_edit.h"
#include "rules/header/comment.h"
#include "script/foreign.h"

enum {
    SECONDS_PER_HOUR = 3600
};

/* As in "48  # 48 hours" or "2 # 2h": the comment gives the same number a longer unit. */
static const char *unit_given_to(Str comment, int64_t number)
{
    for (Str rest = comment; rest.len; rest = str_from(rest, 1)) {
        int64_t written;
        /* In "0.5 hours" and "0:30 hours", the digits before the unit are only a fraction. */
        bool is_fraction = rest.ptr - comment.ptr >= 2 && is_digit(rest.ptr[-2]) &&
                           str_has(STR(".,:"), rest.ptr[-1]);
        if (!str_take_number(&rest, &written) || written != number || is_fraction)
            continue;
        Str after = rest, unit = {0};
        str_next_word(&after, &unit);
        if (str_starts(unit, "hour") || str_starts(unit, "hr") || str_is(unit, "h"))
            return ":00:00";
        if (str_starts(unit, "day"))
            return "-00:00:00";
    }
    return NULL;
}

static void check_lone_number(Lint *lint, const Setting *time, int64_t minutes)
{
    Str comment = comment_beside(lint, time->argument);
    if (minutes >= SECONDS_PER_HOUR && minutes % 60 == 0 && str_contains(comment, "second") &&
        !str_contains(comment, "min"))
        finding_help(
            lint_report_argument(lint, time->argument,
                                 "a lone number is minutes, not seconds, so this asks for %s",
                                 duration_describe(lint->arena, time->number).ptr),
            "for what the comment says, write --time=%" PRId64, minutes / 60);
    const char *fields = minutes ? unit_given_to(comment, minutes) : NULL;
    if (!fields || str_contains(comment, "min"))
        return;
    Finding *finding = lint_report_argument(
        lint, time->argument, "a lone number is minutes, so the job is ended after %s",
        duration_describe(lint->arena, time->number).ptr);
    Str meant = str_format(lint->arena, "%" PRId64 "%s", minutes, fields);
    finding_help(finding, "for what the comment says, write %s",
                 directive_text(lint->arena, OPT_TIME, meant).ptr);
    directive_replace_value(finding, SBGEN_FIX_UNSAFE, time->argument, meant);
}

static void check(Lint *lint, const Request *request)
{
    const Setting *time = request_known(request, OPT_TIME);
    Str text = request_text(request, OPT_TIME), first, second;
    int64_t minutes, seconds;
    if (!time || (time->argument->translated && foreign_is_refused(lint->header)))
        return;
    if (str_to_number(text, &minutes))
        check_lone_number(lint, time, minutes);
    if (!str_cut(text, ':', &first, &second) || !str_to_number(first, &minutes) ||
        !str_to_number(second, &seconds) || time->number == TIME_UNLIMITED)
        return;
    Str comment = comment_beside(lint, time->argument);
    if (str_contains(comment, "min") || str_contains(comment, "sec") ||
        str_contains(comment, ":ss"))
        return;
    /* Nobody picks 48 minutes, or counts a job in seconds; but 30:00 is a usual half hour. */
    bool evident = str_contains(comment, "hour") || str_contains(comment, "hh:mm") ||
                   str_contains(comment, "day") ||
                   (seconds == 0 && minutes % 24 == 0 && minutes % 60 != 0);
    if (!evident && minutes >= 5 && minutes % 5 == 0)
        return;
    /* Beside 15, 30 or 45 minutes, "an hour" is left from before the limit was shortened. */
    if (minutes && minutes < 60 && minutes % 15 == 0 &&
        (str_contains(comment, "an hour") || str_contains(comment, "one hour")))
        evident = false;
    Finding *finding = lint_report_argument(
        lint, time->argument, "two fields are minutes and seconds, so the job is ended after %s",
        duration_describe(lint->arena, time->number).ptr);
    finding->severity = evident ? SBGEN_WARNING : SBGEN_NOTE;
    Str meant = str_format(lint->arena, "%.*s:00", STR_ARG(text));
    finding_help(finding, "for hours and minutes, write %s",
                 directive_text(lint->arena, OPT_TIME, meant).ptr);
    if (evident)
        directive_replace_value(finding, SBGEN_FIX_UNSAFE, time->argument, meant);
}

const Rule time_in_minutes_rule = {
    .name = "time-in-minutes",
    .summary = "a time limit of one or two fields is minutes, not hours",
    .explanation =
        "--time=03:00 looks like three hours, and other schedulers read it so. To Slurm it is three minutes. Hours need three fields, as in 03:00:00.\n\nThis is a warning when a comment or the number itself suggests hours. Round numbers of minutes, such as 30:00, pass.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_UNSAFE,
    .example = {.bad = "#SBATCH --time=48:00\n", .good = "#SBATCH --time=48:00:00\n"},
    .check_request = check,
};
