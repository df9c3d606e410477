#include "lint/rule.h"

static const Rule *const rules[] = {
    NULL,
};

const Subject configuration_subject = {
    .name = "configuration",
    .summary = "slurm.conf, gres.conf and cgroup.conf",
    .scope = SCOPE_CONFIGURATION,
    .rules = rules,
};
