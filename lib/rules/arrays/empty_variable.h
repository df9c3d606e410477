/* What the rules about variables that will be empty share. */
#ifndef RULES_ARRAYS_EMPTY_VARIABLE_H
#define RULES_ARRAYS_EMPTY_VARIABLE_H

#include "rules/steps/reach.h"

/* How far an empty value in place of this variable of Slurm's has to get to do evident harm. */
Reach harmful_reach(Str name);

/* A fix that writes `replacement` for the name in all of its uses. */
void rename_uses(const Lint *lint, Finding *finding, sbgen_fix_safety safety, Str name,
                 Str replacement);

/* Whether set -u is in force at the use, and ends the script there if the variable is unset. */
bool stops_if_unset(const Lint *lint, const Use *use);

#endif
