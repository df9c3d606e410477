/* The script below its header, parsed and modelled on first use. */
#ifndef LINT_BODY_H
#define LINT_BODY_H

#include "lint/rule.h"
#include "script/body/body.h"

/* NULL when the script's language is not a Bourne shell's. */
const ShellTree *lint_shell_tree(Lint *lint);
const Body *lint_body(Lint *lint);
/* The same, but NULL too when nothing shows that the script runs as a job: with no directive, it
 * may be one that submits jobs from a login node. */
const Body *lint_job_body(Lint *lint);

#endif
