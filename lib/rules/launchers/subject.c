#include "lint/rule.h"

static const Rule *const rules[] = {
    NULL,
};

const Subject launchers_subject = {
    .name = "launchers",
    .summary = "torchrun, MPI, OpenMP and other launchers against the allocation",
    .scope = SCOPE_SCRIPT,
    .rules = rules,
};
