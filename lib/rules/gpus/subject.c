#include "lint/rule.h"

static const Rule *const rules[] = {
    NULL,
};

const Subject gpus_subject = {
    .name = "gpus",
    .summary = "how the script picks its GPUs",
    .scope = SCOPE_SCRIPT,
    .rules = rules,
};
