/* The normaliser's changes as edits of a script's header. */
#ifndef LINT_CHANGE_EDIT_H
#define LINT_CHANGE_EDIT_H

#include "job/normalise/draft.h"
#include "lint/finding.h"

/* Makes the changes to `request`, which is the file's, the finding's fix. An option that takes
 * over from another is written in its place. False, with no edit, if one cannot be made. */
bool finding_edit_changes(Finding *finding, const Request *request, const ChangeList *changes);

/* What the user should do to the same end: "write --mem=50G", "add --nodes=1". */
Str changes_advice(Arena *arena, const ChangeList *changes);

#endif
