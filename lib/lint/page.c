#include "lint/page.h"

#include "lint/registry.h"
#include "script/markdown.h"

/* A manual leaves blanks for its reader to fill in, and a fragment leaves out the rest of the job,
 * so only the spelling of a fragment can be wrong. */
static bool applies(const Rule *rule, const Fence *fence)
{
    if (rule_answers_to(rule, STR("unfilled-placeholder")))
        return false;
    return !fence->is_fragment || rule_answers_to(rule, STR("syntax"));
}

static Str with_line_breaks(Arena *arena, Str text, Str line_break)
{
    Buf buf = buf_new(arena);
    for (Str line; str_next_field(&text, '\n', &line);) {
        buf_add(&buf, line);
        buf_add(&buf, text.ptr ? line_break : STR(""));
    }
    return buf_str(&buf);
}

static void move_to_page(Finding *finding, const Fence *fence, const Source *page)
{
    finding->source = page;
    finding->span = fence_page_span(fence, finding->span);
    VEC_EACH (edit, finding->edits)
        *edit = (Edit){fence_page_span(fence, edit->span),
                       with_line_breaks(finding->arena, edit->replacement, fence->line_break)};
}

FileReport lint_page(Arena *arena, const Context *context, const Source *page)
{
    FileReport report = {.source = page, .is_not_a_job = true};
    FenceList fences = markdown_scripts(arena, page->text);
    Locator locator = locator_new(page->text);
    Context *in_page = ARENA_COPY(arena, Context, *context);
    VEC_EACH (fence, fences) {
        locator_move(&locator, fence->lines.items[0].in_page);
        in_page->lines_before = locator.line - 1;
        Source source = {page->path, fence->script};
        FileReport script = lint_script(arena, in_page, &source);
        VEC_KEEP(finding, script.findings, applies((*finding)->rule, fence));
        findings_filter(arena, context, &script, 1);
        report.verdict = script.verdict > report.verdict ? script.verdict : report.verdict;
        VEC_EACH (finding, script.findings) {
            move_to_page(*finding, fence, page);
            VEC_PUSH(arena, report.findings, *finding);
        }
    }
    return report;
}
