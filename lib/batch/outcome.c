#include "batch/outcome.h"

#include "base/file.h"
#include "base/file_write.h"
#include "batch/document.h"
#include "batch/sniff.h"
#include "lint/registry.h"
#include "lint/selection.h"
#include "report/diff.h"
#include "report/format.h"

typedef struct {
    const sbgen_batch *batch;
    const Target *target;
    Source source;
    Report report;
    Outcome outcome; /* its texts are in the scratch arena */
} Work;

/* False for a file of no interest. */
static bool read_target(Arena *arena, Work *work)
{
    Source *source = &work->source;
    if (work->target->kind == TARGET_INPUT) {
        source->text =
            file_read_descriptor(arena, work->batch->input, "standard input", SCRIPT_LIMIT_BYTES);
        return true;
    }
    if (work->target->kind == TARGET_FOUND) {
        source->text = file_read_start(arena, source->path, SNIFF_BYTES);
        if (!sniff_is_wanted(source))
            return false;
        if (source->text.len < SNIFF_BYTES)
            return true;
    }
    source->text = file_read(arena, source->path, SCRIPT_LIMIT_BYTES);
    return true;
}

/* What is wrong in a job is not wrong in a program that writes one. Only if its directives were
 * meant for sbatch after all do the header rules have something to say. */
static void relint_as_generator(Work *work)
{
    Arena *arena = work->report.arena;
    FileReport file = {.source = &work->source};
    VEC_EACH (finding, work->report.files.items[0].findings)
        if (rule_answers_to((*finding)->rule, STR("header"))) {
            (*finding)->edits.count = 0;
            VEC_PUSH(arena, file.findings, *finding);
        }
    work->report = (Report){.arena = arena};
    report_add_unsuppressed(&work->report, work->target->context, file);
}

static void fix(Arena *arena, Work *work)
{
    const Source *source = &work->source;
    Report settled = document_settle(arena, work->target->context, &work->report, work->batch->fix);
    Str fixed = document_text(&settled);
    if (work->batch->diff) {
        Buf diff = buf_new(arena);
        diff_write(&diff, source->path, source->text, fixed);
        work->outcome.text = buf_str(&diff);
        return;
    }
    bool is_input = work->target->kind == TARGET_INPUT;
    if (is_input)
        work->outcome.text = fixed;
    if (str_equal(fixed, source->text))
        return;
    if (!is_input) {
        file_replace(arena, source->path, source->text, fixed);
        work->outcome.message = str_format(arena, "fixed %s", source->path);
    }
    work->report = settled;
}

static void lint_target(Arena *arena, void *argument)
{
    Work *work = argument;
    const sbgen_batch *batch = work->batch;
    const Context *context = work->target->context;
    if (!read_target(arena, work))
        return;
    document_lint(&work->report, context, &work->source);
    if (work->target->kind == TARGET_FOUND && sniff_may_be_generator(&work->report.files.items[0]))
        relint_as_generator(work);
    else if (batch->fix != SBGEN_FIX_NONE)
        fix(arena, work);
    sbgen_severity fail_on = batch->fail_on ? batch->fail_on : context->selection->fail_on;
    VEC_EACH (finding, work->report.published)
        work->outcome.failed |= finding->severity >= fail_on;
    Buf findings = buf_new(arena);
    if (!batch->diff && !batch->statistics)
        format_write_files(&findings, batch->format, &work->report);
    work->outcome.findings = buf_str(&findings);
    work->outcome.linted = true;
}

static Str keep(Arena *kept, Str text)
{
    return text.len ? str_copy(kept, text) : (Str){0};
}

Outcome outcome_of(Arena *kept, Arena *scratch, const sbgen_batch *batch, const Target *target,
                   Tally *tally)
{
    Work work = {batch, target, {.path = target->path}, {.arena = scratch}, {.linted = false}};
    sbgen_error error;
    if (arena_attempt(scratch, lint_target, &work, &error))
        tally_report(kept, tally, &work.report);
    else
        work.outcome = (Outcome){.message = str_of(error.message), .unreadable = true};
    Outcome outcome = work.outcome;
    outcome.findings = keep(kept, outcome.findings);
    outcome.text = keep(kept, outcome.text);
    outcome.message = keep(kept, outcome.message);
    arena_reset(scratch);
    return outcome;
}
