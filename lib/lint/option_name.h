/* Names of options that Slurm does not know, in a directive or on an srun or sbatch line. */
#ifndef LINT_OPTION_NAME_H
#define LINT_OPTION_NAME_H

#include "lint/rule.h"

/* Whether the option may exist after all: a plugin may add it, or a release newer than the tables.
 */
bool option_may_be_added(const Lint *lint, const Argument *argument);
/* Says which of the two, to follow "unless". */
Str how_option_may_be_added(const Lint *lint);

/* The long option that is meant by a word such as -mem=4G, or NULL. `word` is set to what follows
 * the dash. */
const Option *option_with_one_dash(const Lint *lint, const Argument *argument, Tool tool,
                                   Str *word);

/* Offers the option that was probably meant, as help and as a fix. False when none is near. */
bool suggest_option_name(Lint *lint, Finding *finding, const Argument *argument, Tool tool);
/* The same when the option is known. */
void offer_option_name(Finding *finding, sbgen_fix_safety safety, const Argument *argument,
                       OptionId id);

#endif
