/* What the rules about lines that sbatch does not read have in common. */
#ifndef RULES_HEADER_DEAD_LINE_H
#define RULES_HEADER_DEAD_LINE_H

#include "lint/rule.h"

/* The first option of `words`, a slice of the script, if they would make a directive that sbatch
 * reads without fault; else NULL, as for prose or an sbatch command line. */
const Argument *dead_line_option(Lint *lint, Str words);
/* Whether a live directive already says the same. */
bool dead_line_is_redundant(const Lint *lint, const Argument *argument);

#endif
