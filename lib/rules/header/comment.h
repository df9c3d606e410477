/* What a script's author says about a directive. */
#ifndef RULES_HEADER_COMMENT_H
#define RULES_HEADER_COMMENT_H

#include "lint/rule.h"

/* In lower case: the comment on the argument's line, or else one on the line above. */
Str comment_beside(const Lint *lint, const Argument *argument);

#endif
