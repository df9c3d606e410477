#include "lint/edits.h"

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

/* The bytes that no other fix may touch in the same round. An insertion holds the byte that follows
 * it, since two fixes that add a line at one place may well add the same line. */
static Span claim_of(const Edit *edit)
{
    Span span = edit->span;
    return (Span){span.start, span.end > span.start ? span.end : span.start + 1};
}

static bool claim(char *claimed, size_t size, const EditList *edits)
{
    VEC_EACH (edit, *edits) {
        Span span = claim_of(edit);
        if (span.end > size || memchr(claimed + span.start, true, span.end - span.start))
            return false;
    }
    VEC_EACH (edit, *edits) {
        Span span = claim_of(edit);
        memset(claimed + span.start, true, span.end - span.start);
    }
    return true;
}

/* Edits at one place belong to one fix, whose array gives their order. */
static int compare_edits(const void *left, const void *right)
{
    const Edit *a = *(const Edit *const *)left, *b = *(const Edit *const *)right;
    if (edit_precedes(a, b) || edit_precedes(b, a))
        return edit_precedes(a, b) ? -1 : 1;
    return (a > b) - (a < b);
}

Str edits_apply_fixes(Arena *arena, const FileReport *file, sbgen_fix_safety allowed)
{
    Str text = file->source->text;
    char *claimed = ARENA_ARRAY(arena, char, text.len + 1);
    VEC(const Edit *) chosen = {0};
    VEC_EACH (finding, file->findings)
        if ((*finding)->fix <= allowed && claim(claimed, text.len + 1, &(*finding)->edits))
            VEC_EACH (edit, (*finding)->edits)
                VEC_PUSH(arena, chosen, edit);
    VEC_SORT(chosen, compare_edits);
    EditList edits = {0};
    VEC_EACH (edit, chosen)
        VEC_PUSH(arena, edits, **edit);
    return edits_apply(arena, text, (Span){0, text.len}, edits.items, edits.count);
}
