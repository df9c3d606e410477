#include "lint/rule.h"

static const Rule *const rules[] = {
    NULL,
};

const Subject arrays_subject = {
    .name = "arrays",
    .summary = "job arrays, chains of jobs and Slurm's variables",
    .scope = SCOPE_SCRIPT,
    .rules = rules,
};
