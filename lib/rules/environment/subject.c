#include "lint/rule.h"

static const Rule *const rules[] = {
    NULL,
};

const Subject environment_subject = {
    .name = "environment",
    .summary = "the shell, files and signals of a batch job",
    .scope = SCOPE_SCRIPT,
    .rules = rules,
};
