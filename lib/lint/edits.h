/* Applying edits to a text. */
#ifndef LINT_EDITS_H
#define LINT_EDITS_H

#include "lint/lint.h"

/* The part `within` of the text, with the edits made. They are in order, inside it and apart. */
Str edits_apply(Arena *arena, Str text, Span within, const Edit *edits, size_t count);

/* The file's text after each fix of class `allowed` or safer that touches no earlier one. */
Str edits_apply_fixes(Arena *arena, const FileReport *file, sbgen_fix_safety allowed);

#endif
