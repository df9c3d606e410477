#include "rules/arrays/empty_variable.h"

bool is_first_unset_use(Lint *lint, SeenNames *seen, const Use *use)
{
    if (use->assignment || lint->body->past_limit || seen->count >= EMPTY_VARIABLE_LIMIT ||
        map_get(seen, use->name))
        return false;
    *map_slot(lint->arena, seen, use->name) = seen;
    return !body_assigns(lint->body, use->name);
}

Reach harmful_reach(Str name)
{
    /* Without its index every task writes one file; without its folder, a file is misplaced. */
    bool places_output = str_contains(name, "ARRAY") || str_ends(name, "DIR");
    return places_output ? REACH_OUTPUT : REACH_WORK;
}

void rename_uses(Lint *lint, Finding *finding, sbgen_fix_safety safety, Str name, Str replacement)
{
    size_t done = 0; /* text that is run twice gives the same place again */
    VEC_EACH (use, lint->body->uses) {
        Span span = (*use)->name_span;
        if (span.start >= done && str_equal((*use)->name, name) &&
            str_equal(span_text(lint->text, span), name)) {
            bool needs_braces = str_starts(replacement, "{");
            if (!needs_braces || lint->text.ptr[span.start - 1] == '$')
                finding_edit(finding, safety, span, replacement);
            done = span.end;
        }
    }
}
