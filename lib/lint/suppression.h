/* Comments that switch rules off:
 *
 *     # sbgen: ignore=RULE,RULE      on its line or, alone on a line, on the next
 *     # sbgen: ignore-file=RULE      everywhere in the file */
#ifndef LINT_SUPPRESSION_H
#define LINT_SUPPRESSION_H

#include "lint/lint.h"

typedef struct {
    Str name;   /* of a rule or a subject; a slice of the text */
    Span reach; /* of the findings that it silences */
} Suppression;

typedef struct {
    VEC(Suppression) names;
    VEC(Span) malformed; /* comments that start with "sbgen: ignore" and go on otherwise */
} Suppressions;

Suppressions suppressions_read(Arena *arena, Str text);

/* Drops the findings that the file's own comments silence. */
void suppressions_apply(Arena *arena, FileReport *file);

#endif
