#include "lint/rule.h"

static const Rule *const rules[] = {
    NULL,
};

const Subject syntax_subject = {
    .name = "syntax",
    .summary = "what sbatch refuses to read",
    .scope = SCOPE_SCRIPT,
    .rules = rules,
};
