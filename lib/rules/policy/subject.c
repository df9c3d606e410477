#include "lint/rule.h"

static const Rule *const rules[] = {
    NULL,
};

const Subject policy_subject = {
    .name = "policy",
    .summary = "the site's own requirements",
    .scope = SCOPE_SCRIPT,
    .rules = rules,
};
