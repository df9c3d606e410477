/* Fixes that change a header. Each adds minimal edits to a finding, and keeps comments.
 *
 * Each returns false, and adds nothing, when the argument is not the file's own to change (it came
 * from the command line, a variable or a #PBS line) or the value cannot be written. */
#ifndef LINT_DIRECTIVE_EDIT_H
#define LINT_DIRECTIVE_EDIT_H

#include <inttypes.h>

#include "job/request.h"
#include "lint/finding.h"

/* For a fix of several steps to ask first. */
bool directive_can_edit(const Argument *argument);

bool directive_replace_value(Finding *finding, sbgen_fix_safety safety, const Argument *argument,
                             Str value);
/* Writes another option in its place. */
bool directive_replace(Finding *finding, sbgen_fix_safety safety, const Argument *argument,
                       OptionId id, Str value);
/* With its line, when it is alone there. */
bool directive_remove(Finding *finding, sbgen_fix_safety safety, const Argument *argument);

/* Adds a line at the end of the request's component, spelt as its neighbours are. */
bool directive_add(Finding *finding, sbgen_fix_safety safety, const Request *request, OptionId id,
                   Str value);
/* Replaces the option's value, or adds it when the component does not give it. */
bool directive_set(Finding *finding, sbgen_fix_safety safety, const Request *request, OptionId id,
                   Str value);
static inline bool directive_set_count(Finding *finding, sbgen_fix_safety safety,
                                       const Request *request, OptionId id, int64_t count)
{
    return directive_set(finding, safety, request, id, str_of_number(finding->arena, count));
}

/* Removes every mention of the option from the component, so that no earlier one takes over. */
bool directive_unset(Finding *finding, sbgen_fix_safety safety, const Request *request,
                     OptionId id);

/* "--name=value", for a message. */
Str directive_text(Arena *arena, OptionId id, Str value);

#endif
