/* One file of any kind that sbgen lints: a job script, a Markdown page or a lane template. */
#ifndef BATCH_DOCUMENT_H
#define BATCH_DOCUMENT_H

#include "lint/lint.h"

/* Adds the file's findings to the report. `source` must last as long as the report. */
void document_lint(Report *report, const Context *context, const Source *source);

/* The text after all fixes of class `allowed` or safer; the same text when there are none. */
Str document_fix(Arena *arena, const Context *context, const Source *source,
                 sbgen_fix_safety allowed);

#endif
