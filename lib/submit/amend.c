#include "submit/amend.h"

#include <errno.h>
#include <stdio.h>

#include "base/system/file.h"
#include "base/system/file_write.h"
#include "batch/document.h"
#include "report/diff.h"
#include "submit/restate.h"

static void remove_path(void *path)
{
    remove(path);
}

/* The copy has a private folder, so that its own name can be the job's default name. */
static Str write_copy(Submission *submission, const SbatchCall *call)
{
    Arena *arena = submission->arena;
    Str text = call->source.text;
    /* A common way for a job to find its own folder is `scontrol show job | grep Command`. */
    if (call->file && str_contains(text, "scontrol") && str_contains(text, "Command"))
        arena_fail(arena, SBGEN_ERROR_REFUSED,
                   "the script asks scontrol for its own path, and a copy has another path. "
                   "Use `sbgen lint --fix` to fix the file itself");
    const char *parent = host_variable(&submission->context->host, "TMPDIR");
    parent = parent && *parent == '/' ? parent : "/tmp";
    char *folder = (char *)path_join(arena, parent, STR("sbgen-XXXXXX"));
    if (!mkdtemp(folder))
        file_fail(arena, "make a directory in", parent, errno);
    arena_defer(arena, remove_path, folder);

    Str name = call->origin == SCRIPT_STDIN ? STR("sbatch") : path_base(str_of(call->source.path));
    const char *path = path_join(arena, folder, name);
    arena_defer(arena, remove_path, (void *)path);
    file_create(arena, path, text, false);
    submission->has_copy = true;
    return str_of(path);
}

static Str wrapped_text(Arena *arena, Str script)
{
    if (!str_take(&script, WRAP_SHEBANG))
        arena_fail(arena, SBGEN_ERROR_REFUSED, "--wrap cannot name another interpreter");
    return str_slice(script, 0, script.len - str_ends(script, "\n"));
}

static void replace_call(Submission *submission, SbatchCall call)
{
    Arena *arena = submission->arena;
    if (!str_equal(call.source.text, submission->call.source.text))
        call_set_script(arena, &call,
                        call.origin == SCRIPT_WRAP ? wrapped_text(arena, call.source.text)
                                                   : write_copy(submission, &call));
    submission->context->command_line = words_of(arena, call.options);
    submission->call = call;
}

static void apply_restatement(Arena *arena, void *argument)
{
    Submission *submission = argument;
    Restatement restatement = restate(arena, submission->context, &submission->call);
    if (!restatement.changes.len)
        return;
    replace_call(submission, restatement.call);
    submission_remark(submission, "changed for this site: ", restatement.changes.ptr);
}

typedef struct {
    Submission *submission;
    sbgen_fix_safety allowed;
} Fixing;

static void apply_fixes(Arena *arena, void *argument)
{
    const Fixing *fixing = argument;
    Submission *submission = fixing->submission;
    SbatchCall call = submission->call;
    Source old = call.source;
    call.source.text = document_fix(arena, submission->context, &old, fixing->allowed);
    if (str_equal(call.source.text, old.text))
        return;
    replace_call(submission, call);
    submission_remark(submission, "fixed a copy of ", old.path);
    Buf diff = buf_new(arena);
    diff_write(&diff, old.path, old.text, call.source.text);
    buf_printable(&submission->remarks, buf_str(&diff));
}

void submission_amend(Submission *submission, sbgen_fix_safety fix)
{
    Arena *arena = submission->arena;
    sbgen_error error;
    if (str_is(submission->context->site->config.submit_restate.value, "true") &&
        !arena_attempt(arena, apply_restatement, submission, &error))
        submission_remark(submission,
                          "the options were not changed for this site: ", error.message);
    if (fix != SBGEN_FIX_NONE &&
        !arena_attempt(arena, apply_fixes, &(Fixing){submission, fix}, &error))
        submission_remark(submission, "nothing was fixed: ", error.message);
}
