/* The limits of the job's QOS and its partition's that a job can exceed all by itself. */
#include "job/fit/model.h"

bool qos_has_flag(const Qos *qos, const char *flag)
{
    if (qos)
        VEC_EACH (name, qos->flags)
            if (str_is_nocase(*name, flag))
                return true;
    return false;
}

static const struct {
    size_t limits;
    const char *setting;
    bool per_node, least;
} kinds[] = {
    {offsetof(Qos, max_per_job), "MaxTRESPerJob", false, false},
    {offsetof(Qos, max_per_node), "MaxTRESPerNode", true, false},
    {offsetof(Qos, max_per_user), "MaxTRESPerUser", false, false},
    {offsetof(Qos, max_per_account), "MaxTRESPerAccount", false, false},
    {offsetof(Qos, group), "GrpTRES", false, false},
    {offsetof(Qos, min_per_job), "MinTRESPerJob", false, true},
};

static const TresLimits *limits_of(const Qos *qos, size_t kind)
{
    return (const TresLimits *)(const void *)((const char *)qos + kinds[kind].limits);
}

static bool sets_limit(const Qos *qos, size_t kind, Str name)
{
    VEC_EACH (limit, *limits_of(qos, kind))
        if (str_equal(limit->name, name))
            return true;
    return false;
}

static int64_t gres_use(const Plan *plan, Str text, OptionId *option)
{
    Str name, type;
    str_cut(text, ':', &name, &type);
    int64_t total = 0;
    VEC_EACH (gres, plan->counts.gres)
        if (str_equal(gres->name, name) && (!type.len || str_equal(gres->type, type))) {
            total = number_add(total, demand_gres_total(&plan->counts, gres));
            *option = gres->option;
        }
    return total;
}

/* The least of a resource that the job takes wherever it runs; -1 for one that is not modelled. */
static int64_t use_of(const Plan *plan, Str name, OptionId *option)
{
    const Demand *counts = &plan->counts;
    int64_t nodes = counts->min_nodes;
    if (counts->tasks_per_node)
        nodes = number_max(nodes, number_divide_up(counts->tasks, counts->tasks_per_node));
    int64_t cpus = number_max(number_max(counts->cpus, plan->gpu_cpus),
                              number_times(counts->cpus_per_node, nodes));
    if (str_take(&name, "gres/")) {
        *option = OPT_GRES;
        return gres_use(plan, name, option);
    }
    if (str_is(name, "node")) {
        *option = OPT_NODES;
        return nodes;
    }
    if (str_is(name, "cpu")) {
        *option = OPT_NTASKS;
        return cpus;
    }
    if (!str_is(name, "mem"))
        return -1;
    *option = plan->memory_follows_gpus ? OPT_MEM_PER_GPU
              : plan->memory_per_cpu    ? OPT_MEM_PER_CPU
                                        : OPT_MEM;
    if (plan->memory_follows_gpus)
        return number_times(plan->memory_per_gpu, demand_gpus(counts));
    return number_max(number_times(plan->memory_per_cpu, cpus),
                      number_times(plan->memory_per_node, nodes));
}

/* `overruled`, unless NULL, is the QOS whose limits take the place of this one's. */
static Obstacle check_one(const Plan *plan, const Qos *qos, const Qos *overruling)
{
    Obstacle obstacle = {.kind = OBSTACLE_QOS_TIME,
                         .option = OPT_TIME,
                         .name = qos->name,
                         .limit = qos->max_minutes,
                         .wanted =
                             request_number(plan->job->request, OPT_TIME_MIN, plan->job->minutes)};
    if (obstacle.wanted > obstacle.limit && (!overruling || overruling->max_minutes == NO_LIMIT))
        return obstacle;
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++)
        VEC_EACH (limit, *limits_of(qos, kind)) {
            int64_t use = use_of(plan, limit->name, &obstacle.option);
            if (use < 0 || (overruling && sets_limit(overruling, kind, limit->name)))
                continue;
            if (kinds[kind].per_node)
                use /= plan->counts.min_nodes;
            /* Whole nodes may bring the job up to a minimum. */
            if (kinds[kind].least ? use >= limit->count || plan->whole_nodes : use <= limit->count)
                continue;
            obstacle.kind = kinds[kind].least ? OBSTACLE_QOS_LEAST : OBSTACLE_QOS_MOST;
            obstacle.type = limit->name;
            obstacle.setting = kinds[kind].setting;
            obstacle.wanted = use;
            obstacle.limit = limit->count;
            return obstacle;
        }
    return (Obstacle){0};
}

Obstacle qos_limit(const Plan *plan)
{
    const Submission *job = plan->job;
    if (!job->cluster->qos.count || job->cluster->ignores_qos_limits)
        return (Obstacle){0};
    const Qos *first = cluster_qos(job->cluster, plan->partition->qos), *second = job->qos;
    if (!first || qos_has_flag(second, "OverPartQOS")) {
        second = first;
        first = job->qos;
    }
    Obstacle obstacle = first ? check_one(plan, first, NULL) : (Obstacle){0};
    if (!obstacle.kind && second)
        obstacle = check_one(plan, second, first);
    bool denies = qos_has_flag(first, "DenyOnLimit") || qos_has_flag(second, "DenyOnLimit");
    obstacle.verdict = denies ? SBGEN_VERDICT_REJECTED : SBGEN_VERDICT_NEVER_STARTS;
    obstacle.partition = plan->partition;
    return obstacle;
}

int64_t qos_max_minutes(const Submission *job, const Partition *partition)
{
    const Qos *own = cluster_qos(job->cluster, partition->qos);
    int64_t minutes = own && !qos_has_flag(job->qos, "OverPartQOS") ? own->max_minutes : NO_LIMIT;
    return minutes == NO_LIMIT && job->qos ? job->qos->max_minutes : minutes;
}
