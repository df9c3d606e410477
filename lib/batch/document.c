#include "batch/document.h"

#include "lane/lane.h"
#include "lint/edits.h"
#include "lint/page.h"
#include "script/markdown.h"

/* One fix can uncover another, and overlapping ones wait for the next round. */
enum {
    MOST_FIX_ROUNDS = 50
};

void document_lint(Report *report, const Context *context, const Source *source)
{
    if (markdown_is_page(source->path))
        report_add_unsuppressed(report, context, lint_page(report->arena, context, source));
    else if (lane_recognise(source))
        report_add(report, context, lane_lint(report->arena, context, source));
    else
        report_add(report, context, lint_script(report->arena, context, source));
}

Str document_fix(Arena *arena, const Context *context, const Source *source,
                 sbgen_fix_safety allowed)
{
    Arena *scratch = arena_child(arena);
    Source current = *source;
    StrList seen = {0};
    bool was_ok = false;
    for (int round = 0; round < MOST_FIX_ROUNDS; round++) {
        Report report = {.arena = scratch};
        document_lint(&report, context, &current);
        bool is_ok = report_verdict(&report) == SBGEN_VERDICT_OK;
        was_ok = round == 0 ? is_ok : was_ok;
        Str next = edits_apply_fixes(scratch, &report.files.items[0], allowed);
        /* Where two fixes undo each other, the text stays as it was before the first of them. */
        bool settled = str_equal(next, current.text) || str_list_has(&seen, current.text);
        VEC_PUSH(arena, seen, current.text);
        if (settled) {
            bool broke_the_job = allowed == SBGEN_FIX_SAFE && was_ok && !is_ok;
            return broke_the_job ? source->text : current.text;
        }
        current.text = str_copy(arena, next);
        arena_reset(scratch);
    }
    arena_fail(arena, SBGEN_ERROR_LIMIT, "%s is left alone: its fixes did not settle in %d rounds",
               source->path, MOST_FIX_ROUNDS);
}
