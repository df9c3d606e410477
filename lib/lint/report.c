#include "base/number.h"
#include "lint/edits.h"
#include "lint/fold.h"
#include "lint/selection.h"
#include "lint/supersede.h"
#include "lint/suppression.h"

/* An offset, and where its line and column go. */
typedef struct {
    size_t offset, *line, *column;
} Position;

typedef VEC(Position) Positions;

static int compare_offsets(const void *left, const void *right)
{
    const Position *a = left, *b = right;
    return compare_sizes(a->offset, b->offset);
}

static void add_range(Arena *arena, Positions *positions, sbgen_range *range, Span span)
{
    *range = (sbgen_range){.start_offset = span.start, .end_offset = span.end};
    VEC_PUSH(arena, *positions, (Position){span.start, &range->line, &range->column});
    VEC_PUSH(arena, *positions, (Position){span.end, &range->end_line, &range->end_column});
}

static const char *text_of(Arena *arena, Str text)
{
    return text.len ? str_cstring(arena, text) : "";
}

static void publish(Arena *arena, Positions *positions, sbgen_finding *public, Finding *finding)
{
    edits_sort(arena, &finding->edits);
    sbgen_range *repeats = ARENA_ARRAY(arena, sbgen_range, finding->repeats.count);
    sbgen_edit *edits = ARENA_ARRAY(arena, sbgen_edit, finding->edits.count);
    *public = (sbgen_finding){
        .path = finding->source->path,
        .rule = finding->rule->name,
        .severity = finding->severity,
        .message = text_of(arena, finding->message),
        .help = text_of(arena, finding->help),
        .fix = finding->edits.count ? finding->fix : SBGEN_FIX_NONE,
        .edits = edits,
        .edit_count = finding->edits.count,
        .repeats = repeats,
        .repeat_count = finding->repeats.count,
    };
    add_range(arena, positions, &public->range, finding->span);
    VEC_EACH (span, finding->repeats)
        add_range(arena, positions, repeats++, *span);
    VEC_EACH (edit, finding->edits) {
        edits->replacement = text_of(arena, edit->replacement);
        add_range(arena, positions, &(edits++)->range, edit->span);
    }
}

static void publish_file(Report *report, const FileReport *file)
{
    Arena *arena = report->arena;
    size_t first = report->published.count;
    for (size_t i = 0; i < file->findings.count; i++)
        VEC_PUSH(arena, report->published, (sbgen_finding){0});
    Positions positions = {0};
    VEC_EACH (finding, file->findings)
        publish(arena, &positions, &report->published.items[first++], *finding);
    VEC_SORT(positions, compare_offsets);
    Locator locator = locator_new(file->source->text);
    VEC_EACH (position, positions) {
        locator_move(&locator, position->offset);
        *position->line = locator.line;
        *position->column = locator.column;
    }
}

Report *report_new(Arena *arena)
{
    return ARENA_COPY(arena, Report, {.arena = arena});
}

void findings_filter(Arena *arena, const Context *context, FileReport *files, size_t count)
{
    for (FileReport *file = files; file < files + count; file++) {
        suppressions_apply(arena, file);
        selection_apply(arena, context->selection, file);
        /* An error that the user has switched off is no longer held against the job. */
        sbgen_verdict left = findings_verdict(&file->findings);
        file->verdict = left < file->verdict ? left : file->verdict;
    }
    drop_superseded(arena, files, count);
}

void report_add_filtered(Report *report, const Context *context, FileReport file)
{
    report->columns = context->columns;
    if (!report->keeps_repeats)
        fold_repeats(report->arena, &file);
    VEC_PUSH(report->arena, report->files, file);
    publish_file(report, &file);
}

void report_add(Report *report, const Context *context, FileReport file)
{
    findings_filter(report->arena, context, &file, 1);
    report_add_filtered(report, context, file);
}

sbgen_verdict report_verdict(const Report *report)
{
    sbgen_verdict worst = SBGEN_VERDICT_OK;
    VEC_EACH (file, report->files)
        worst = file->verdict > worst ? file->verdict : worst;
    return worst;
}
