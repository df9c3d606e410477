#include "lint/fold.h"

#include "base/memory/map.h"
#include "base/text/line_starts.h"
#include "lint/edits.h"

enum {
    MOST_LINES_NAMED = 8
};

static Str key_of(Arena *arena, const Finding *finding)
{
    const unsigned kind[] = {finding->severity, finding->fix, finding->releases};
    Buf key = buf_new(arena);
    buf_add(&key, (Str){(const char *)kind, sizeof kind});
    buf_puts(&key, finding->rule->name);
    buf_char(&key, ' ');
    buf_add(&key, finding->cause.len ? finding->cause : finding->message);
    buf_char(&key, '\n');
    buf_add(&key, finding->cause.len ? STR("") : finding->help);
    return buf_str(&key);
}

static void name_other_lines(Arena *arena, Finding *finding, const LineStarts *starts)
{
    StrList lines = {0};
    size_t previous = line_starts_find(starts, finding->span.start), count = 0;
    VEC_EACH (repeat, finding->repeats) {
        size_t line = line_starts_find(starts, repeat->start);
        if (line != previous && ++count <= MOST_LINES_NAMED)
            VEC_PUSH(arena, lines, str_format(arena, "%zu", line));
        previous = line;
    }
    if (count == 0)
        return;
    if (count > lines.count)
        VEC_PUSH(arena, lines, str_format(arena, "%zu more", count - MOST_LINES_NAMED));
    finding->message = str_format(arena, "%.*s (also on line%s %s)", STR_ARG(finding->message),
                                  plural((int64_t)count), str_join(arena, &lines, "and").ptr);
}

/* A repeat whose edits touch earlier ones is found again, if need be, once those are made. */
static void fold(Arena *arena, const FindingList *group, Claims claims)
{
    Finding *first = group->items[0];
    EditList edits = {0};
    Span previous = first->span;
    VEC_EACH (entry, *group) {
        const Finding *finding = *entry;
        if (finding->span.start != previous.start || finding->span.end != previous.end)
            VEC_PUSH(arena, first->repeats, finding->span);
        previous = finding->span;
        first->verdict = finding->verdict > first->verdict ? finding->verdict : first->verdict;
        if (claims_add(claims, &finding->edits))
            VEC_APPEND(arena, edits, finding->edits);
    }
    claims_mark(claims, &edits, false);
    first->edits = edits;
}

void fold_repeats(Arena *arena, FileReport *file)
{
    if (file->findings.count < 2)
        return;
    Map by_key = {0};
    FindingList *groups = ARENA_ARRAY(arena, FindingList, file->findings.count);
    size_t count = 0;
    VEC_EACH (finding, file->findings) {
        void **slot = map_slot(arena, &by_key, key_of(arena, *finding));
        FindingList *group = *slot = *slot ? *slot : &groups[count++];
        VEC_PUSH(arena, *group, *finding);
    }
    if (count == file->findings.count)
        return;
    Claims claims = claims_new(arena, file->source->text);
    LineStarts starts = line_starts_of(arena, file->source->text);
    file->findings.count = count;
    for (size_t i = 0; i < count; i++) {
        file->findings.items[i] = groups[i].items[0];
        if (groups[i].count == 1)
            continue;
        fold(arena, &groups[i], claims);
        name_other_lines(arena, groups[i].items[0], &starts);
    }
}
