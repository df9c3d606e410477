/* One file of any kind that sbgen lints: a job script, a Markdown page or a lane template. */
#ifndef BATCH_DOCUMENT_H
#define BATCH_DOCUMENT_H

#include "lint/lint.h"

/* Adds the file's findings to the report. `source` must last as long as the report. */
void document_lint(Report *report, const Context *context, const Source *source);

/* Applies the fixes of class `allowed` or safer to the one file of `linted`, again and again until
 * none is left. Gives the report of the text that results, which is `linted` when none applies. */
Report document_settle(Arena *arena, const Context *context, const Report *linted,
                       sbgen_fix_safety allowed);
/* The text of a report's one file. */
Str document_text(const Report *report);

/* All three in turn: the text after the fixes. */
Str document_fix(Arena *arena, const Context *context, const Source *source,
                 sbgen_fix_safety allowed);

#endif
