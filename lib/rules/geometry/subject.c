#include "lint/rule.h"

static const Rule *const rules[] = {
    NULL,
};

const Subject geometry_subject = {
    .name = "geometry",
    .summary = "nodes, tasks, CPUs and GPUs that do not add up",
    .scope = SCOPE_SCRIPT,
    .rules = rules,
};
