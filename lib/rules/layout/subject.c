#include "lint/rule.h"

static const Rule *const rules[] = {
    NULL,
};

const Subject layout_subject = {
    .name = "layout",
    .summary = "requests that run, but not as meant",
    .scope = SCOPE_SCRIPT,
    .rules = rules,
};
