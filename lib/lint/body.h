/* The script below its header, parsed and modelled on first use. */
#ifndef LINT_BODY_H
#define LINT_BODY_H

#include "lint/rule.h"
#include "script/body/body.h"

/* NULL when the script's language is not a Bourne shell's. */
const ShellTree *lint_shell_tree(Lint *lint);
const Body *lint_body(Lint *lint);

#endif
