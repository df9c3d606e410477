/* Finding a cluster's configuration files, and running the rules on them. */
#ifndef RULES_CONFIGURATION_CHECK_H
#define RULES_CONFIGURATION_CHECK_H

#include "lint/lint.h"

/* Adds each file to the report. `paths` are as for sbgen_cluster_check. */
void configuration_check(Report *report, const Context *context, const char *const *paths);

#endif
