#include "lint/rule.h"

static const Rule *const rules[] = {
    NULL,
};

const Subject lanes_subject = {
    .name = "lanes",
    .summary = "cryoSPARC lanes and RELION queue templates",
    .scope = SCOPE_LANE,
    .rules = rules,
};
