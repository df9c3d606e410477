#include "lint/rule.h"

static const Rule *const rules[] = {
    NULL,
};

const Subject steps_subject = {
    .name = "steps",
    .summary = "srun steps against the allocation",
    .scope = SCOPE_SCRIPT,
    .rules = rules,
};
