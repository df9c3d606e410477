/* Linting a cluster's configuration. */
#ifndef SBGEN_CLUSTER_CHECK_H
#define SBGEN_CLUSTER_CHECK_H

#include "sbgen/lint.h"

/* Lints slurm.conf, gres.conf, cgroup.conf and the allowed-devices file together, and compares them
 * with saved output of scontrol and sinfo. Each path is one of these files or a folder of them;
 * the list ends with NULL. With none, the context's slurm.conf is checked. A malformed file is a
 * finding, not a failure. */
SBGEN_API sbgen_status sbgen_cluster_check(sbgen_report **report, const sbgen_context *context,
                                           const char *const *paths, sbgen_error *error);

/* The same, after rewriting the files with the fixes of class `allowed` or safer. */
SBGEN_API sbgen_status sbgen_cluster_fix(sbgen_report **report, const sbgen_context *context,
                                         const char *const *paths, sbgen_fix_safety allowed,
                                         sbgen_error *error);

#endif
