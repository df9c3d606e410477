#include "cluster/accounting/in_force.h"

#include "base/number.h"
#include "cluster/field.h"

LimitSources limit_sources(Arena *arena, const Cluster *cluster, const Association *association,
                           const Qos *qos, const Partition *partition)
{
    if (cluster->ignores_qos_limits)
        return (LimitSources){0};
    const Qos *other = partition ? cluster_qos(arena, cluster, partition->qos) : NULL;
    if (!other || other == qos)
        return (LimitSources){qos, NULL, association};
    return qos_has_flag(qos, "OverPartQOS") ? (LimitSources){qos, other, association}
                                            : (LimitSources){other, qos, association};
}

bool limit_overrides(LimitKind of_qos, LimitKind of_association)
{
    return of_qos == of_association ||
           (of_qos == LIMIT_SUBMITTED_PER_ACCOUNT && of_association == LIMIT_SUBMITTED_PER_USER) ||
           (of_qos == LIMIT_RUNNING_PER_ACCOUNT && of_association == LIMIT_RUNNING_PER_USER);
}

static bool is_paired(LimitKind kind)
{
    return kind == LIMIT_GROUP_TRES || kind == LIMIT_TRES_PER_USER;
}

static bool replaces(const LimitInForce *earlier, const LimitInForce *later, LimitStage stage)
{
    LimitKind kind = later->limit.kind, other = earlier->limit.kind;
    if (later->qos)
        return kind == other || (stage == LIMITS_AT_SUBMISSION_PAIRED &&
                                 earlier->qos != later->qos && is_paired(kind) && is_paired(other));
    if (earlier->qos)
        return limit_overrides(other, kind);
    return kind == other &&
           (!limit_types[kind].is_of_group || (stage != LIMITS_AT_START && limit_is_on_time(kind)));
}

static void add(Arena *arena, LimitsInForce *list, LimitInForce added, LimitStage stage)
{
    VEC_EACH (earlier, *list)
        if (replaces(earlier, &added, stage) &&
            str_equal(earlier->limit.resource, added.limit.resource))
            return;
    VEC_PUSH(arena, *list, added);
}

/* sacctmgr repeats an inherited limit in the row of each association below the one that set it. */
static const Association *setter_of(const Association *association, const Limit *limit)
{
    while (!limit_types[limit->kind].is_of_group && association->parent) {
        const Limit *above =
            limits_find(&association->parent->limits, limit->kind, limit->resource);
        if (!above || above->count != limit->count)
            break;
        association = association->parent;
    }
    return association;
}

static int by_precedence(const void *left, const void *right)
{
    const LimitInForce *a = left, *b = right;
    int order = limit_types[b->limit.kind].is_of_group - limit_types[a->limit.kind].is_of_group;
    order = order ? order : compare_sizes(a->limit.kind, b->limit.kind);
    return order ? order : str_compare(a->limit.resource, b->limit.resource);
}

static Limit scaled(Limit limit, LimitSources sources)
{
    const Qos *qos =
        sources.second && !sources.first->limit_factor.len ? sources.second : sources.first;
    double factor = qos ? field_decimal(qos->limit_factor) : 0;
    if (factor <= 0 || (limit.kind != LIMIT_GROUP_TRES && limit.kind != LIMIT_TRES_PER_JOB))
        return limit;
    double count = (double)limit.count * factor;
    limit.count = count < (double)NO_LIMIT ? (int64_t)count : NO_LIMIT;
    return limit;
}

LimitsInForce limits_in_force(Arena *arena, LimitSources sources, LimitStage stage)
{
    LimitsInForce list = {0};
    LIST_EACH (qos, ((const Qos *[]){sources.first, sources.second, NULL}))
        VEC_EACH (limit, (*qos)->limits)
            add(arena, &list, (LimitInForce){*limit, *qos, NULL}, stage);
    for (const Association *each = sources.association; each; each = each->parent) {
        size_t first = list.count;
        VEC_EACH (limit, each->limits)
            add(arena, &list, (LimitInForce){scaled(*limit, sources), NULL, setter_of(each, limit)},
                stage);
        if (list.count > first + 1)
            qsort(list.items + first, list.count - first, sizeof *list.items, by_precedence);
    }
    return list;
}

Association association_as_inherited(Arena *arena, const Accounting *accounting,
                                     const Association *association)
{
    Association whole = *association;
    whole.qos = association_qos_names(arena, association);
    whole.default_qos = association_default_qos(arena, accounting, association);
    whole.limits = (Limits){0};
    LimitsInForce limits =
        limits_in_force(arena, (LimitSources){.association = association}, LIMITS_AT_START);
    VEC_EACH (each, limits) {
        Limit *lower = (Limit *)limits_find(&whole.limits, each->limit.kind, each->limit.resource);
        if (lower)
            lower->count = number_min(lower->count, each->limit.count);
        else
            VEC_PUSH(arena, whole.limits, each->limit);
    }
    return whole;
}

const char *limit_name(const LimitInForce *limit)
{
    const LimitType *type = &limit_types[limit->limit.kind];
    return limit->qos ? type->name : type->association_name;
}

Str limit_holder(Arena *arena, const LimitInForce *limit)
{
    const Association *association = limit->association;
    if (limit->qos)
        return str_format(arena, "the QOS %.*s", STR_ARG(limit->qos->name));
    if (association->user.len)
        return str_format(arena, "the user %.*s in the account %.*s", STR_ARG(association->user),
                          STR_ARG(association->account));
    return association->parent || association->has_unknown_parent
               ? str_format(arena, "the account %.*s", STR_ARG(association->account))
               : STR("the cluster");
}
