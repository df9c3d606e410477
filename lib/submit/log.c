#include "submit/log.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/data/json.h"
#include "base/system/file.h"

enum {
    SHARED_LOG_MODE = 0666
};

static void put_check(Arena *arena, json_t *line, const Submission *submission)
{
    const SbatchCall *call = &submission->call;
    json_put(arena, line, "command", json_string(call->command));
    json_put(arena, line, "script", json_text_or_null(str_of(call->file)));
    json_put(arena, line, "verdict",
             json_string(sbgen_verdict_name(report_verdict(submission->report))));
    json_put(arena, line, "would_stop", json_boolean(submission->would_stop));
    json_t *findings = json_put(arena, line, "findings", json_array());
    VEC_EACH (finding, submission->report->published) {
        json_t *item = json_push(arena, findings, json_object());
        json_put(arena, item, "rule", json_string(finding->rule));
        json_put(arena, item, "severity", json_string(sbgen_severity_name(finding->severity)));
        json_put(arena, item, "line", json_integer((json_int_t)finding->range.line));
        json_put(arena, item, "message", json_text(str_of(finding->message)));
    }
}

static Str format_entry(Arena *arena, const LogEntry *entry)
{
    char when[32], folder[SBGEN_PATH_BYTES];
    struct tm now;
    strftime(when, sizeof when, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&(time_t){time(NULL)}, &now));
    json_t *line = json_own(arena, json_object());
    json_put(arena, line, "time", json_string(when));
    json_put(arena, line, "uid", json_integer(getuid()));
    json_put(arena, line, "directory", json_text(str_of(getcwd(folder, sizeof folder))));
    json_put(arena, line, "outcome", json_text(str_of(entry->outcome)));
    json_put(arena, line, "job_id", entry->job_id ? json_integer(entry->job_id) : json_null());
    Buf message = buf_new(arena);
    if (entry->submission) {
        put_check(arena, line, entry->submission);
        buf_add(&message, buf_str(&entry->submission->remarks));
    }
    buf_add(&message, entry->message);
    json_put(arena, line, "message", json_text_or_null(str_trim(buf_str(&message))));
    Buf text = buf_new(arena);
    json_write_line(&text, line, JSON_ENSURE_ASCII);
    return buf_str(&text);
}

/* Every user appends to a site's log, whoever made it. Linux may refuse O_CREAT on another user's
 * file in a sticky directory, so a log that exists is opened without it. */
static int open_log(const char *path)
{
    const int flags = O_WRONLY | O_APPEND | O_NONBLOCK | O_CLOEXEC;
    int log = open(path, flags | O_CREAT | O_EXCL, SHARED_LOG_MODE);
    if (log >= 0)
        fchmod(log, SHARED_LOG_MODE);
    return log < 0 && errno == EEXIST ? open(path, flags) : log;
}

void log_append(Arena *arena, const char *path, const LogEntry *entry)
{
    Str line = format_entry(arena, entry);
    int log = open_log(path);
    if (log < 0)
        file_fail(arena, "write", path, errno);
    ssize_t written = write(log, line.ptr, line.len);
    int failure = written < 0 ? errno : (size_t)written < line.len ? ENOSPC : 0;
    close(log);
    if (failure)
        file_fail(arena, "write", path, failure);
}
