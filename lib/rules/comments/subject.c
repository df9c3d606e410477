#include "lint/rule.h"

extern const Rule invalid_suppression_rule;

static const Rule *const rules[] = {
    &invalid_suppression_rule,
    NULL,
};

const Subject comments_subject = {
    .name = "comments",
    .summary = "the comments that switch sbgen's rules off",
    .scope = SCOPE_SCRIPT,
    .rules = rules,
};
