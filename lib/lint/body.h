/* The script below its header, parsed and modelled on first use. */
#ifndef LINT_BODY_H
#define LINT_BODY_H

#include "lint/rule.h"
#include "script/shell/tree.h"

/* NULL when the script's language is not a Bourne shell's. */
const ShellTree *lint_shell_tree(Lint *lint);

#endif
