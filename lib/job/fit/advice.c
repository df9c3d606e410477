#include "job/fit/advice.h"

Advice fit_advise(Arena *arena, const Cluster *cluster, const Request *request, const Fit *fit,
                  const Obstacle *obstacle, Release *release)
{
    const Situation situation = {arena,    arena_child(arena), cluster, request, fit,
                                 obstacle, .release = *release};
    Advice advice = {.message = obstacle_describe(&situation)};
    advice_on_name(&advice, &situation);
    if (!advice.help.len)
        advice_on_changes(&advice, &situation);
    bool by_default = obstacle->partition && obstacle->partition->is_default &&
                      !request_has(request, OPT_PARTITION);
    if (by_default && cluster->partitions.count > 1 && !obstacle_is_of_qos(obstacle->kind))
        advice.help = str_format(arena, "the job names no partition, so it goes to %.*s; %.*s",
                                 STR_ARG(obstacle->partition->name), STR_ARG(advice.help));
    return advice;
}
