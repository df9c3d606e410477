/* A job's way through the controller: the limits, the test at submission, and the start. */
#include "job/fit/controller/partition_result.h"

enum {
    MOST_FEATURES = 128 /* in a constraint: each is held against every kind of node */
};

static void add(Fit *fit, Arena *arena, Obstacle obstacle, sbgen_verdict verdict)
{
    obstacle.verdict = verdict;
    if (obstacle.kind)
        VEC_PUSH(arena, fit->obstacles, obstacle);
}

/* A limit on time or access is reported beside what the nodes lack; one on size says it all. */
static void add_failure(Fit *fit, const JobRecord *job, const PartitionResult *result,
                        sbgen_verdict verdict)
{
    Obstacle limit = result->limit,
             other = result->test_failure.kind ? result->test_failure : result->start_failure;
    bool excused = limit.kind == OBSTACLE_TIME && result->start_failure.kind != OBSTACLE_TIME;
    bool on_size = is_node_limit(limit.kind) || limit.kind == OBSTACLE_PARTITION_CPUS ||
                   limit.kind == OBSTACLE_MEMORY_CEILING;
    bool alone = limit.kind && (on_size || other.kind == limit.kind);
    if (excused && job->cluster->enforce_partition_limits == ENFORCE_NO)
        limit.kind = OBSTACLE_NONE;
    bool enforced = alone || job->cluster->enforce_partition_limits != ENFORCE_NO;
    add(fit, job->arena, limit, enforced ? verdict : SBGEN_VERDICT_NEVER_STARTS);
    if (!alone)
        add(fit, job->arena, other, verdict);
}

static void set_time(Fit *fit, const JobRecord *job)
{
    int64_t longest =
        number_min(fit->partition->max_minutes, limit_on_minutes(job, fit->partition));
    fit->minutes = job->minutes ? job->minutes : partition_default_minutes(fit->partition);
    fit->time_source = request_has(job->request, OPT_TIME) ? SOURCE_REQUEST
                       : job->time_holder.len              ? SOURCE_LIMIT
                                                           : SOURCE_SITE_DEFAULT;
    fit->time_holder = job->time_holder;
    if (!fit->minutes || (fit->minutes > longest && request_has(job->request, OPT_TIME_MIN))) {
        fit->minutes = longest;
        fit->time_source = SOURCE_LIMIT;
    }
}

static void set_classes(Fit *fit, const PartitionResult *result)
{
    Arena *arena = result->details.job->arena;
    const NodeShares *shares = &fit->partition->shares;
    bool *suitable = ARENA_ARRAY(arena, bool, shares->count);
    VEC_EACH (candidate, result->selection.candidates)
        suitable[candidate->position] = true;
    VEC_EACH (share, *shares)
        if (suitable[share - shares->items]) {
            VEC_PUSH(arena, fit->classes, share->class);
            fit->node_count += share->count;
        }
}

static void schedule(Fit *fit, const JobRecord *job)
{
    const PartitionResult *results = try_partitions(job), *runs = NULL;
    for (size_t i = 0; !runs && i < job->partitions.count; i++)
        runs = results[i].start_failure.kind ? NULL : &results[i];
    /* The nodes are not tried for a job that is held. */
    const PartitionResult *refused =
        request_has(job->request, OPT_HOLD) ? NULL : find_refusal(job, results);
    const PartitionResult *outcome = refused ? refused : runs ? runs : results;
    fit->partition = outcome->details.partition;
    set_classes(fit, outcome);
    if (refused || !runs) {
        add_failure(fit, job, outcome,
                    refused ? SBGEN_VERDICT_REJECTED : SBGEN_VERDICT_NEVER_STARTS);
        return;
    }
    if (!runs->allocation.nodes)
        return;
    fit->placed = true;
    fit->allocation = runs->allocation;
    fit->billing = billing_charged(&runs->details, &runs->allocation);
    if (job->finds_classes_over_limit)
        fit->classes_over_limit = classes_over_limit(runs);
    add(fit, job->arena, step_check(&runs->details, &runs->allocation), SBGEN_VERDICT_FAILS);
}

static bool can_be_modelled(const JobRecord *job)
{
    size_t features = 0;
    VEC_EACH (term, job->constraint)
        features += term->features.count;
    if (features > MOST_FEATURES)
        arena_note_limit(job->arena,
                         "--constraint names more than %d features, so the job is not checked "
                         "against the cluster's nodes and limits",
                         MOST_FEATURES);
    return job->desc.known && !job->desc.conflict.kind && features <= MOST_FEATURES;
}

JobRecord job_record_new(Arena *arena, const Cluster *cluster, const Request *request,
                         Release *release)
{
    JobRecord job = {.arena = arena,
                     .cluster = cluster,
                     .request = request,
                     .release = release,
                     .select = cluster->select,
                     .desc = job_desc_of(arena, request, release),
                     .minutes = request_number(request, OPT_TIME, 0)};
    if (job.select == SELECT_DEFAULT)
        job.select =
            release_has(release, FACT_CONS_TRES_IS_DEFAULT) ? SELECT_CONS_TRES : SELECT_LINEAR;
    job.tasks_stated = job.desc.tasks > 0;
    return job;
}

Obstacle controller_limit(JobRecord job, const Partition *partition)
{
    VEC_PUSH(job.arena, job.partitions, partition);
    Obstacle obstacle = identity_resolve(&job);
    if (!obstacle.kind)
        obstacle = partitions_admit(&job);
    if (!obstacle.kind)
        obstacle = partition_limit(&job, job.partitions.items[0], MODE_RUN_NOW);
    if (!obstacle.kind)
        obstacle = limits_admit(&job);
    if (!obstacle.kind && job.time_holder.len)
        obstacle = partition_limit(&job, job.partitions.items[0], MODE_RUN_NOW);
    if (obstacle.kind)
        return obstacle;
    JobDetails details;
    details_init(&details, &job, job.partitions.items[0], true);
    obstacle = details_node_ceiling(&details, MODE_RUN_NOW);
    if (!obstacle.kind)
        obstacle = limit_before_nodes(&details);
    return obstacle.kind ? obstacle : limit_on_nodes(&details, NULL);
}

Fit controller_run(JobRecord job, const Partition *forced)
{
    Fit fit = {.billing = AMOUNT_UNKNOWN};
    if (forced)
        VEC_PUSH(job.arena, job.partitions, forced);
    names_resolve(&job, &fit.obstacles);
    fit.identity = job.identity;
    if (!job.partitions.count)
        return fit;
    fit.partition = job.partitions.items[0];
    job.lists_partitions = job.partitions.count > 1;
    if (!fit.obstacles.count && can_be_modelled(&job)) {
        Obstacle obstacle = partitions_admit(&job);
        if (!obstacle.kind)
            obstacle = limits_admit(&job);
        add(&fit, job.arena, obstacle, SBGEN_VERDICT_REJECTED);
        if (!obstacle.kind)
            schedule(&fit, &job);
    }
    set_time(&fit, &job);
    return fit;
}
