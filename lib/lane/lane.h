/* Workflow tools' script templates: cryoSPARC lanes and RELION queue templates. */
#ifndef LANE_LANE_H
#define LANE_LANE_H

#include "lint/lint.h"

/* Whether the file is one of those, and so no job script. */
bool lane_recognise(const Source *source);

/* Renders the template for a range of jobs and lints the results. Findings lie in the template
 * and have no edits. Selection and suppression are left to report_add. */
FileReport lane_lint(Arena *arena, const Context *context, const Source *source);

#endif
