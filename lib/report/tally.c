#include "report/tally.h"

#include "base/data/json.h"

static void count_rule(Arena *arena, Tally *tally, RuleCount more)
{
    VEC_EACH (entry, tally->rules)
        if (entry->rule == more.rule) {
            entry->count += more.count;
            return;
        }
    VEC_PUSH(arena, tally->rules, more);
}

void tally_report(Arena *arena, Tally *tally, const Report *report)
{
    VEC_EACH (file, report->files)
        VEC_EACH (finding, file->findings)
            count_rule(arena, tally, (RuleCount){(*finding)->rule, 1});
    VEC_EACH (finding, report->published) {
        tally->by_severity[finding->severity]++;
        tally->by_fix[finding->fix]++;
    }
}

void tally_merge(Arena *arena, Tally *tally, const Tally *other)
{
    VEC_EACH (entry, other->rules)
        count_rule(arena, tally, *entry);
    for (size_t i = 0; i < COUNT_OF(tally->by_severity); i++)
        tally->by_severity[i] += other->by_severity[i];
    for (size_t i = 0; i < COUNT_OF(tally->by_fix); i++)
        tally->by_fix[i] += other->by_fix[i];
}

static int compare_counts(const void *left, const void *right)
{
    const RuleCount *a = left, *b = right;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return strcmp(a->rule->name, b->rule->name);
}

void tally_sort(Tally *tally)
{
    VEC_SORT(tally->rules, compare_counts);
}

void tally_write(const Painter *painter, const Tally *tally, bool as_json)
{
    Buf *out = painter->out;
    Arena *arena = out->arena;
    if (!as_json) {
        VEC_EACH (entry, tally->rules) {
            size_t start = out->len;
            buf_format(out, "%6zu  %-34s ", entry->count, entry->rule->name);
            paint_wrapped(painter, PAINT_PLAIN, str_of(entry->rule->summary), out->len - start);
        }
        return;
    }
    json_t *root = json_document(arena);
    json_t *counts = json_put(arena, root, "statistics", json_object());
    VEC_EACH (entry, tally->rules)
        json_put(arena, counts, entry->rule->name, json_integer((json_int_t)entry->count));
    json_write_line(out, root, 0);
}
