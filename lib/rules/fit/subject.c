#include "lint/rule.h"

static const Rule *const rules[] = {
    NULL,
};

const Subject fit_subject = {
    .name = "fit",
    .summary = "requests that the cluster cannot serve",
    .scope = SCOPE_SCRIPT,
    .rules = rules,
};
