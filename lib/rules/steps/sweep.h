/* Steps whose size is the variable of a loop, as in a test of scaling. */
#ifndef RULES_STEPS_SWEEP_H
#define RULES_STEPS_SWEEP_H

#include "lint/body.h"

/* The step as the round with the largest number runs it, or else as it is. Only one loop's
 * variable is filled in. The cost is the length of that loop's text. */
const Command *step_in_largest_round(Lint *lint, const Command *step);

#endif
