/* What the geometry rules share. */
#ifndef RULES_GEOMETRY_GEOMETRY_H
#define RULES_GEOMETRY_GEOMETRY_H

#include "base/number.h"
#include "lint/directive_edit.h"
#include "lint/resolved.h"

/* Gives a finding about --ntasks-per-node the verdict that the known cluster gives it. Returns
 * false, and changes nothing, when the cluster is unknown or stops the job for another reason. */
bool geometry_take_verdict(Lint *lint, const Request *request, Finding *finding);

#endif
