#include "rules/arrays/empty_variable.h"

bool is_first_unset_use(Lint *lint, SeenNames *seen, const Use *use)
{
    if (use->assignment || lint->body->past_limit || seen->count >= EMPTY_VARIABLE_LIMIT ||
        map_get(seen, use->name))
        return false;
    *map_slot(lint->arena, seen, use->name) = seen;
    return !body_assigns(lint->body, use->name);
}

/* A copy matters when it is exported, or used for more than printing. */
static Map names_that_matter(Arena *arena, const Body *body)
{
    Map names = {0};
    VEC_EACH (use, body->uses)
        if (!use_is_printed(*use))
            *map_slot(arena, &names, (*use)->name) = arena;
    return names;
}

/* The variable that gets the output of a chore such as $(sed -n "${N}p" list), or nothing.
 * `next` keeps the place among the assignments, for uses that come in order. */
static Str gets_output(const Body *body, const Use *use, size_t *next)
{
    while (*next < body->assignments.count && body->assignments.items[*next]->order < use->order)
        ++*next;
    if (*next == body->assignments.count || !use->command ||
        !program_is_housekeeping(use->command->program))
        return (Str){0};
    const Assignment *holder = body->assignments.items[*next];
    bool holds = holder->span.start <= use->span.start && use->span.end <= holder->span.end;
    return holds && !holder->command && use->block->context & IN_SUBSTITUTION ? holder->name
                                                                              : (Str){0};
}

const Use *first_use_that_matters(Lint *lint, Str name)
{
    const Body *body = lint->body;
    Map names = names_that_matter(lint->arena, body);
    size_t next = 0;
    VEC_EACH (each, body->uses) {
        const Use *use = *each;
        if (!str_equal(use->name, name) || use_is_printed(use))
            continue;
        Str copy = use->command ? gets_output(body, use, &next) : use->assigned_to;
        if (!copy.len || body_exports(body, copy) || map_get(&names, copy))
            return use;
    }
    return NULL;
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
