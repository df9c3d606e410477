#include "job/normalise/counts.h"
#include "lint/rule.h"

extern const Rule gpus_may_span_nodes_rule, tasks_may_miss_gpus_rule, gpus_multiply_with_nodes_rule,
    vram_without_gpu_rule, vram_without_unit_rule, fewer_cpus_than_gpus_rule,
    less_memory_than_vram_rule;

static const Rule *const rules[] = {
    &gpus_may_span_nodes_rule,      &tasks_may_miss_gpus_rule,
    &gpus_multiply_with_nodes_rule, &vram_without_gpu_rule,
    &vram_without_unit_rule,        &fewer_cpus_than_gpus_rule,
    &less_memory_than_vram_rule,    NULL,
};

static bool mentions_gpus(Lint *lint)
{
    VEC_EACH (request, lint->job->requests)
        if (request_has(request, OPT_GRES) || request_asks_for_gpus(request))
            return true;
    return false;
}

const Subject layout_subject = {
    .name = "layout",
    .summary = "requests that run, but not as meant",
    .scope = SCOPE_SCRIPT,
    .prepare = mentions_gpus,
    .rules = rules,
};
