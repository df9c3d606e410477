#include "lint/edits.h"

#include "base/number.h"
#include "lint/registry.h"

Str edits_apply(Arena *arena, Str text, Span within, const Edit *edits, size_t count)
{
    Buf result = buf_new(arena);
    size_t done = within.start;
    for (size_t i = 0; i < count; i++) {
        buf_add(&result, str_slice(text, done, edits[i].span.start));
        buf_add(&result, edits[i].replacement);
        done = edits[i].span.end > done ? edits[i].span.end : done;
    }
    buf_add(&result, str_slice(text, done, within.end));
    return buf_str(&result);
}

/* An insertion holds the byte that follows it, since two fixes that add a line at one place may
 * well add the same line. */
static size_t claimed_length(const Edit *edit)
{
    return edit->span.end > edit->span.start ? edit->span.end - edit->span.start : 1;
}

Claims claims_new(Arena *arena, Str text)
{
    return (Claims){ARENA_ARRAY(arena, char, text.len + 1), text.len + 1};
}

void claims_mark(Claims claims, const EditList *edits, bool is_claimed)
{
    VEC_EACH (edit, *edits)
        memset(claims.bytes + edit->span.start, is_claimed, claimed_length(edit));
}

bool claims_add(Claims claims, const EditList *edits)
{
    VEC_EACH (edit, *edits)
        if (edit->span.start + claimed_length(edit) > claims.size ||
            memchr(claims.bytes + edit->span.start, true, claimed_length(edit)))
            return false;
    claims_mark(claims, edits, true);
    return true;
}

static int compare_edits(const void *left, const void *right)
{
    const Edit *a = *(const Edit *const *)left, *b = *(const Edit *const *)right;
    int order = compare_sizes(a->span.start, b->span.start);
    order = order ? order : compare_sizes(a->span.end, b->span.end);
    return order ? order : (a > b) - (a < b);
}

void edits_sort(Arena *arena, EditList *edits)
{
    VEC(const Edit *) order = {0};
    VEC_EACH (edit, *edits)
        VEC_PUSH(arena, order, edit);
    VEC_SORT(order, compare_edits);
    *edits = (EditList){0};
    VEC_EACH (edit, order)
        VEC_PUSH(arena, *edits, **edit);
}

Str edits_apply_all(Arena *arena, Str text, EditList edits)
{
    edits_sort(arena, &edits);
    return edits_apply(arena, text, (Span){0, text.len}, edits.items, edits.count);
}

Str edits_apply_outermost(Arena *arena, Str text, EditList edits)
{
    EditList apart = {0};
    edits_sort(arena, &edits);
    VEC_EACH (edit, edits)
        if (!apart.count || edit->span.start >= VEC_LAST(apart)->span.end)
            VEC_PUSH(arena, apart, *edit);
    return edits_apply(arena, text, (Span){0, text.len}, apart.items, apart.count);
}

static bool has_fix(const Finding *finding, sbgen_fix_safety allowed)
{
    return finding->edits.count && finding->fix <= allowed;
}

Str edits_apply_rule(Arena *arena, const FileReport *file, sbgen_fix_safety allowed,
                     const Rule *rule)
{
    Str text = file->source->text;
    Claims claims = claims_new(arena, text);
    EditList edits = {0};
    VEC_EACH (finding, file->findings)
        if ((!rule || (*finding)->rule == rule) && has_fix(*finding, allowed) &&
            claims_add(claims, &(*finding)->edits))
            VEC_APPEND(arena, edits, (*finding)->edits);
    return edits_apply_all(arena, text, edits);
}

Str edits_apply_fixes(Arena *arena, const FileReport *file, sbgen_fix_safety allowed)
{
    return edits_apply_rule(arena, file, allowed, NULL);
}

const Rule *rule_to_fix_next(const Report *report, sbgen_fix_safety allowed, const Map *skipped)
{
    Map fixable = {0};
    VEC_EACH (file, report->files)
        VEC_EACH (finding, file->findings)
            if (has_fix(*finding, allowed) && !map_get(skipped, str_of((*finding)->rule->name)))
                map_add(report->arena, &fixable, str_of((*finding)->rule->name));
    for (const Subject *const *subject = subjects; fixable.count && *subject; subject++)
        LIST_EACH (rule, (*subject)->rules)
            if (map_get(&fixable, str_of((*rule)->name)))
                return *rule;
    return NULL;
}
