/* What the rules about variables that will be empty share. */
#ifndef RULES_ARRAYS_EMPTY_VARIABLE_H
#define RULES_ARRAYS_EMPTY_VARIABLE_H

#include "lint/body.h"

enum {
    EMPTY_VARIABLE_LIMIT = 32 /* names that one rule looks into, in one script */
};

/* The names that a rule has dealt with. A zeroed one is empty. */
typedef Map SeenNames;

/* True once for each name that the script never sets. */
bool is_first_unset_use(Lint *lint, SeenNames *seen, const Use *use);

/* The first use of the name that does more than print it, or NULL. */
const Use *first_use_that_matters(Lint *lint, Str name);

/* A fix that writes `replacement` for the name in all of its uses. */
void rename_uses(Lint *lint, Finding *finding, sbgen_fix_safety safety, Str name, Str replacement);

#endif
