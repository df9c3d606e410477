#include "lint/rule.h"

static const Rule *const rules[] = {
    NULL,
};

const Subject idle_subject = {
    .name = "idle",
    .summary = "resources that the script cannot use",
    .scope = SCOPE_SCRIPT,
    .rules = rules,
};
