#include "job/fit/advice/advice.h"

/* Without a user, changes are tried for the association that came nearest, not for each in turn. */
static const Cluster *narrowed_to(Arena *arena, const Cluster *cluster, const Association *nearest)
{
    if (accounting_knows_user(&cluster->accounting))
        return cluster;
    Cluster *narrowed = ARENA_COPY(arena, Cluster, *cluster);
    Accounting *accounting = &narrowed->accounting;
    accounting->distinct = accounting->distinct_defaults = (AssociationList){0};
    accounting->lists_all_users = false;
    if (nearest) {
        VEC_PUSH(arena, accounting->own, nearest);
        accounting->user = (User){.default_account = nearest->account};
    }
    return narrowed;
}

Advice fit_advise(Arena *arena, const Cluster *cluster, const Request *request, const Fit *fit,
                  const Obstacle *obstacle, Release *release)
{
    AdviceInput input = {arena,    arena_child(arena), cluster, request, fit,
                         obstacle, .release = *release};
    Advice advice = {.message = obstacle_describe(&input)};
    advice_on_name(&advice, &input);
    input.cluster = narrowed_to(arena, cluster, fit->identity.association);
    if (!advice.help.len)
        advice_on_changes(&advice, &input);
    bool by_default = obstacle->partition && obstacle->partition->is_default &&
                      !request_has(request, OPT_PARTITION);
    if (by_default && cluster->partitions.count > 1 && !obstacle_is_of_limit(obstacle->kind) &&
        !fit->identity.reservation)
        advice.help = str_format(arena, "%.*s. The job names no partition, so it goes to %.*s",
                                 STR_ARG(advice.help), STR_ARG(obstacle->partition->name));
    return advice;
}
