/* Applying edits to a text. */
#ifndef LINT_EDITS_H
#define LINT_EDITS_H

#include "base/memory/map.h"
#include "lint/lint.h"

enum {
    MOST_FIX_ROUNDS = 50
};

/* The part `within` of the text, with the edits made. They are in order, inside it and apart. */
Str edits_apply(Arena *arena, Str text, Span within, const Edit *edits, size_t count);

/* The whole text, with edits that are in any order. */
Str edits_apply_all(Arena *arena, Str text, EditList edits);
/* The same, without each edit that starts inside an earlier one. */
Str edits_apply_outermost(Arena *arena, Str text, EditList edits);
/* By place; those at one place keep their order. */
void edits_sort(Arena *arena, EditList *edits);

/* The bytes of a text that fixes have taken, and that no other fix may touch in the same round. */
typedef struct {
    char *bytes;
    size_t size;
} Claims;

Claims claims_new(Arena *arena, Str text);
/* Takes the bytes of all the edits; false, and none, if one was taken already. */
bool claims_add(Claims claims, const EditList *edits);
void claims_mark(Claims claims, const EditList *edits, bool is_claimed);

/* The file's text after each fix of class `allowed` or safer that touches no earlier one. */
Str edits_apply_fixes(Arena *arena, const FileReport *file, sbgen_fix_safety allowed);
/* The same for the findings of one rule. */
Str edits_apply_rule(Arena *arena, const FileReport *file, sbgen_fix_safety allowed,
                     const Rule *rule);

/* A fix was worked out for the text as it is, and another rule's fix may change what it depends on.
 * So a round of fixing takes one rule, and then the text is checked again. This is the first rule
 * that has a fix, in the order that they run, and is not among the names `skipped`; or NULL. */
const Rule *rule_to_fix_next(const Report *report, sbgen_fix_safety allowed, const Map *skipped);

#endif
