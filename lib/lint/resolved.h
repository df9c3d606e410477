/* A request's shape and its fit on the cluster, worked out once in each pass. */
#ifndef LINT_RESOLVED_H
#define LINT_RESOLVED_H

#include "job/fit/fit.h"
#include "job/shape.h"
#include "lint/rule.h"

/* `request` is one of lint->job's. */
const Shape *lint_shape(Lint *lint, const Request *request);
/* NULL when the cluster is unknown. */
const Fit *lint_fit(Lint *lint, const Request *request);

#endif
