#include "lint/rule.h"

static const Rule *const rules[] = {
    NULL,
};

const Subject header_subject = {
    .name = "header",
    .summary = "directives that sbatch ignores or misreads",
    .scope = SCOPE_SCRIPT,
    .rules = rules,
};
