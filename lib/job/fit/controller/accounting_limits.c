/* The limits of QOS and associations that a job can exceed all by itself. They are held against
 * what it asks for when it is submitted, and against what it is given at the start. */
#include "cluster/field.h"
#include "job/fit/controller/controller.h"

static bool is_unknown(const Qos *qos, const char *key)
{
    return str_list_has(&qos->unknown, str_of(key));
}

static bool may_have_flag(const Qos *qos, const char *flag)
{
    return qos_has_flag(qos, flag) || is_unknown(qos, "flags");
}

/* The job's own or, if that is not known, all. */
static QosList possible_qos(const JobRecord *job)
{
    const JobIdentity *identity = &job->identity;
    return identity->qos          ? (QosList){(Qos *)identity->qos, 1, 1}
           : identity->has_no_qos ? (QosList){0}
                                  : job->cluster->qos;
}

bool qos_lifts(const JobRecord *job, const char *flag)
{
    if (!job->assumes_best_qos)
        return qos_has_flag(job->identity.qos, flag);
    if (!job->cluster->qos.count)
        return job->identity.qos_name.len || request_has(job->request, OPT_QOS) ||
               job->cluster->accounting.is_unreachable;
    QosList possible = possible_qos(job);
    VEC_EACH (qos, possible)
        if (may_have_flag(qos, flag))
            return true;
    return false;
}

static bool may_override(const Qos *qos, const LimitInForce *other)
{
    const Limit *limit = &other->limit;
    if (qos == other->qos || (other->qos && !may_have_flag(qos, "OverPartQOS")))
        return false;
    VEC_EACH (own, qos->limits)
        if (limit_overrides(own->kind, limit->kind) && str_equal(own->resource, limit->resource))
            return true;
    return is_unknown(qos, limit_types[limit->kind].key) ||
           (other->association && limit->resource.len && field_decimal(qos->limit_factor) > 1);
}

static bool may_be_overridden(const JobRecord *job, const LimitInForce *limit)
{
    const Qos *own = job->identity.qos;
    if (own && !own->unknown.count)
        return false;
    QosList possible = possible_qos(job);
    VEC_EACH (qos, possible)
        if (may_override(qos, limit))
            return true;
    return !job->cluster->qos.count;
}

static LimitSources sources_in(const JobRecord *job, const Partition *partition)
{
    return limit_sources(job->arena, job->cluster, job->identity.association, job->identity.qos,
                         partition);
}

static LimitsInForce limits_in(const JobRecord *job, const Partition *partition, LimitStage stage)
{
    LimitsInForce limits = limits_in_force(job->arena, sources_in(job, partition), stage);
    VEC_KEEP(limit, limits, !job->assumes_best_qos || !may_be_overridden(job, limit));
    return limits;
}

static LimitMeasure measure_of(const LimitInForce *limit)
{
    return limit_types[limit->limit.kind].measure;
}

static Obstacle obstacle_of(const JobDetails *details, const LimitInForce *limit, ObstacleKind kind,
                            OptionId option)
{
    return (Obstacle){.kind = kind,
                      .option = option,
                      .type = limit->limit.resource,
                      .limit = limit->limit.count,
                      .setting = limit_name(limit),
                      .partition = details->partition,
                      .source = *limit};
}

/* The obstacle of a job that runs longer than the limit lets it. */
static Obstacle longest_time(const JobDetails *details, const Allocation *given,
                             const LimitInForce *limit)
{
    Obstacle longest = obstacle_of(details, limit, OBSTACLE_LIMIT_TIME, OPT_TIME);
    if (measure_of(limit) == MEASURE_MINUTES)
        return longest;
    longest.use = resource_use(details, given, limit->limit.resource, &(OptionId){0});
    longest.limit = longest.use > 0 ? longest.limit / longest.use : NO_LIMIT;
    return longest;
}

static Obstacle check_time(Obstacle longest, int64_t minutes)
{
    longest.wanted = minutes;
    return minutes > longest.limit ? longest : (Obstacle){0};
}

static Obstacle check_amount(const JobDetails *details, const Allocation *given,
                             const LimitInForce *limit)
{
    LimitMeasure measure = measure_of(limit);
    bool is_least = measure == MEASURE_LEAST_AMOUNT;
    Obstacle obstacle = obstacle_of(
        details, limit, is_least ? OBSTACLE_LIMIT_LEAST : OBSTACLE_LIMIT_MOST, OPT_NONE);
    obstacle.wanted = resource_use(details, given, obstacle.type, &obstacle.option);
    if (obstacle.wanted == AMOUNT_UNKNOWN)
        return (Obstacle){0};
    if (measure == MEASURE_AMOUNT_PER_NODE)
        obstacle.wanted /= resource_use(details, given, STR("node"), &(OptionId){0});
    bool holds = is_least ? obstacle.wanted >= obstacle.limit : obstacle.wanted <= obstacle.limit;
    return holds ? (Obstacle){0} : obstacle;
}

static Obstacle check_jobs(const JobDetails *details, const LimitInForce *limit, int64_t jobs)
{
    Obstacle obstacle = obstacle_of(details, limit, OBSTACLE_LIMIT_JOBS,
                                    limit->limit.count ? OPT_ARRAY
                                    : limit->qos       ? OPT_QOS
                                                       : OPT_ACCOUNT);
    obstacle.wanted = jobs;
    return jobs > obstacle.limit ? obstacle : (Obstacle){0};
}

static bool leaves_time_to_limits(const JobRecord *job)
{
    return !request_has(job->request, OPT_TIME) && (!job->minutes || job->time_holder.len);
}

/* A job with no time limit gets the longest that it may have, even where its partition allows
 * less. Unless limits refuse jobs, only a QOS's walls and an association's first one count. */
static Obstacle admit_time(JobRecord *job, const JobDetails *details, const LimitInForce *limit,
                           bool refuses)
{
    bool counts =
        refuses || (measure_of(limit) == MEASURE_MINUTES && (limit->qos || !job->minutes));
    if (!counts || request_is_unknown(job->request, OPT_TIME))
        return (Obstacle){0};
    Obstacle longest = longest_time(details, NULL, limit);
    if (!leaves_time_to_limits(job))
        return refuses ? check_time(longest, job->minutes) : (Obstacle){0};
    if (!longest.limit && !job->minutes)
        return refuses || limit->association ? check_time(longest, details->partition->max_minutes)
                                             : (Obstacle){0};
    if (longest.limit != NO_LIMIT && (!job->minutes || longest.limit < job->minutes)) {
        job->minutes = number_max(longest.limit, 1);
        job->time_holder = limit_holder(job->arena, limit);
        /* A QOS's MaxWall takes the place of an association's. */
        job->account_may_shorten_time =
            !job->identity.association && limit->limit.kind != LIMIT_WALL;
    }
    return (Obstacle){0};
}

/* What it asks for is worked out once, with the first partition's default memory. What MaxMemPerCPU
 * and DefCpuPerGPU add is not counted yet. */
static JobDetails details_as_submitted(const JobRecord *job)
{
    JobDetails details;
    details_init(&details, job, job->partitions.items[0], false);
    if (details.cpu_source == SOURCE_GPU_DEFAULT)
        details.gpu_cpus = 0;
    if (details.memory_source == SOURCE_GPU_DEFAULT)
        details.memory_follows_gpus =
            release_has(job->release, FACT_GPU_MEMORY_COUNTS_AT_SUBMISSION);
    return details;
}

static Obstacle admit_to(JobRecord *job, const Partition *partition)
{
    LimitSources sources = sources_in(job, partition);
    if (!sources.first && !sources.association)
        return (Obstacle){0};
    bool refuses = sources.first ? limit_sources_deny(sources) : job->identity.has_no_qos;
    bool is_paired = refuses && sources.second && release_has(job->release, FACT_QOS_LIMITS_PAIRED);
    LimitsInForce limits =
        limits_in(job, partition, is_paired ? LIMITS_AT_SUBMISSION_PAIRED : LIMITS_AT_SUBMISSION);
    JobDetails details = details_as_submitted(job);
    Obstacle obstacle = {0};
    for (size_t i = 0; i < limits.count && !obstacle.kind; i++) {
        const LimitInForce *limit = &limits.items[i];
        if (measure_of(limit) == MEASURE_SUBMITTED_JOBS)
            obstacle = check_jobs(&details, limit, request_number(job->request, OPT_ARRAY, 1));
        else if (limit_is_on_time(limit->limit.kind))
            obstacle = admit_time(job, &details, limit, refuses);
        else if (refuses && limit_has_resources(limit->limit.kind))
            obstacle = check_amount(&details, NULL, limit);
    }
    obstacle.partition = partition;
    return obstacle;
}

Obstacle limits_admit(JobRecord *job)
{
    Obstacle obstacle = {0};
    for (size_t i = 0; i < job->partitions.count && !obstacle.kind; i++)
        obstacle = admit_to(job, job->partitions.items[i]);
    return obstacle;
}

/* With the flag UsageFactorSafe, each minute of a job counts as UsageFactor minutes. */
static Obstacle check_charged_time(const JobRecord *job, Obstacle longest, int64_t minutes)
{
    const Qos *qos = job->identity.qos;
    if (qos_has_flag(qos, "UsageFactorSafe") && longest.limit != NO_LIMIT) {
        double factor = field_decimal(qos->usage_factor),
               most = factor > 0 ? ((double)longest.limit + 1) / factor : (double)NO_LIMIT;
        longest.limit =
            most >= (double)NO_LIMIT ? NO_LIMIT : (int64_t)most - ((double)(int64_t)most >= most);
    }
    return check_time(longest, minutes);
}

/* A budget of time stops a job before it is used up only under AccountingStorageEnforce=safe. */
static bool binds_at_start(const JobRecord *job, const LimitInForce *limit)
{
    LimitKind kind = limit->limit.kind;
    return (kind != LIMIT_GROUP_WALL && kind != LIMIT_GROUP_TRES_MINUTES) || !limit->limit.count ||
           job->cluster->enforces_safe_limits;
}

Obstacle limit_before_nodes(const JobDetails *details)
{
    const JobRecord *job = details->job;
    LimitsInForce limits = limits_in(job, details->partition, LIMITS_AT_START);
    /* A time that came from a limit yields to a QOS's walls, and to an association's first. */
    bool yields = leaves_time_to_limits(job);
    Obstacle obstacle = {0};
    for (size_t i = 0; i < limits.count && !obstacle.kind; i++) {
        const LimitInForce *limit = &limits.items[i];
        if (measure_of(limit) == MEASURE_RUNNING_JOBS)
            obstacle = check_jobs(details, limit, 1);
        if (measure_of(limit) != MEASURE_MINUTES || request_is_unknown(job->request, OPT_TIME))
            continue;
        int64_t minutes = job->minutes ? job->minutes : details->partition->max_minutes;
        if (leaves_time_to_limits(job) && limit->limit.count &&
            (yields || limit->limit.kind == LIMIT_WALL))
            minutes = number_min(minutes, limit->limit.count);
        if (binds_at_start(job, limit))
            obstacle = check_charged_time(job, longest_time(details, NULL, limit), minutes);
        yields &= !limit->association;
    }
    return obstacle;
}

static Obstacle check_at_start(const JobDetails *details, const Allocation *given,
                               const LimitsInForce *limits)
{
    const JobRecord *job = details->job;
    int64_t minutes = job->minutes ? job->minutes : partition_default_minutes(details->partition);
    /* Backfill shortens a job to --time-min. One with no time does not count as having MaxTime. */
    minutes = request_number(job->request, OPT_TIME_MIN, minutes ? minutes : TIME_UNLIMITED);
    Obstacle obstacle = {0};
    for (size_t i = 0; i < limits->count && !obstacle.kind; i++) {
        const LimitInForce *limit = &limits->items[i];
        bool depends_on_nodes = measure_of(limit) == MEASURE_LEAST_AMOUNT ||
                                (measure_of(limit) == MEASURE_AMOUNT_PER_NODE &&
                                 details->counts.max_nodes != details->counts.min_nodes);
        if (!limit_has_resources(limit->limit.kind) || !binds_at_start(job, limit) ||
            (depends_on_nodes && !given))
            continue;
        if (!limit_is_on_time(limit->limit.kind))
            obstacle = check_amount(details, given, limit);
        else if (!request_is_unknown(job->request, OPT_TIME))
            obstacle = check_charged_time(job, longest_time(details, given, limit), minutes);
    }
    return obstacle;
}

Obstacle limit_on_nodes(const JobDetails *details, const Allocation *given)
{
    const JobRecord *job = details->job;
    LimitsInForce limits = limits_in(job, details->partition, LIMITS_AT_START);
    /* Where memory is not allocated, a job is given none. */
    JobDetails started = *details;
    started.memory_unknown |= !job->cluster->tracks_memory;
    Obstacle obstacle = check_at_start(&started, given, &limits);
    if (!obstacle.kind)
        return obstacle;
    Obstacle asked = check_at_start(&started, NULL, &limits);
    if (asked.kind == OBSTACLE_LIMIT_MOST)
        return asked;
    if (obstacle.kind == OBSTACLE_LIMIT_MOST && given && !str_is(obstacle.type, "node") &&
        resource_use(&started, given, obstacle.type, &(OptionId){0}) >
            resource_use(&started, NULL, obstacle.type, &(OptionId){0}))
        obstacle.kind = OBSTACLE_LIMIT_GIVEN;
    if (obstacle.kind == OBSTACLE_LIMIT_TIME && !job->minutes && leaves_time_to_limits(job))
        obstacle.time_may_be_shorter =
            !job->identity.qos || !job->identity.association || job->assumed_qos.len;
    return obstacle;
}

Obstacle limit_on_node_count(const JobDetails *details)
{
    LimitsInForce limits = limits_in(details->job, details->partition, LIMITS_AT_START);
    Obstacle least = {.limit = NO_LIMIT};
    bool qos_caps_job = false;
    VEC_EACH (limit, limits) {
        if (measure_of(limit) != MEASURE_AMOUNT || !str_is(limit->limit.resource, "node"))
            continue;
        bool is_of_group = limit->limit.kind == LIMIT_GROUP_TRES;
        qos_caps_job |= limit->qos && !is_of_group;
        if (limit->limit.count < least.limit && (limit->qos || is_of_group || !qos_caps_job))
            least = obstacle_of(details, limit, OBSTACLE_LIMIT_MOST, OPT_NODES);
    }
    return least;
}

int64_t limit_on_minutes(const JobRecord *job, const Partition *partition)
{
    LimitsInForce limits = limits_in(job, partition, LIMITS_AT_START);
    VEC_EACH (limit, limits)
        if (limit->limit.kind == LIMIT_WALL)
            return limit->limit.count;
    return NO_LIMIT;
}
