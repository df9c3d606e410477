/* What the rules about variables that will be empty share. */
#ifndef RULES_ARRAYS_EMPTY_VARIABLE_H
#define RULES_ARRAYS_EMPTY_VARIABLE_H

#include "rules/steps/reach.h"

enum {
    EMPTY_VARIABLE_LIMIT = 32 /* names that one rule looks into, in one script */
};

/* The names that a rule has dealt with. A zeroed one is empty. */
typedef Map SeenNames;

/* True once for each name that the script never sets. */
bool is_first_unset_use(Lint *lint, SeenNames *seen, const Use *use);

/* How far an empty value in place of this variable of Slurm's has to get to do evident harm. */
Reach harmful_reach(Str name);

/* A fix that writes `replacement` for the name in all of its uses. */
void rename_uses(Lint *lint, Finding *finding, sbgen_fix_safety safety, Str name, Str replacement);

#endif
