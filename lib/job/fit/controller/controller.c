/* A job's way through the controller: the limits, the test at submission, and the start. */
#include "job/fit/controller/controller.h"

enum {
    MOST_FEATURES = 128 /* in a constraint: each is held against every kind of node */
};

/* How the job fares in one partition. */
typedef struct {
    JobDetails details;
    Obstacle limit;         /* that it is over when submitted */
    Obstacle test_failure;  /* why the test at submission finds no nodes */
    Obstacle start_failure; /* why it does not start */
    bool is_held_back; /* a limit of accounting, or a reservation, ends that test before it can fail
                        */
    Allocation allocation;
    NodeSelection selection;
} PartitionResult;

/* The limit that stops the job before its nodes are chosen. */
static Obstacle early_limit(const JobDetails *details)
{
    Obstacle obstacle = limit_before_nodes(details);
    if (obstacle.kind)
        return obstacle;
    obstacle = limit_on_node_count(details);
    obstacle.wanted = details->counts.min_nodes;
    return obstacle.wanted > obstacle.limit && has_possible_node(details) ? obstacle
                                                                          : (Obstacle){0};
}

static Obstacle late_limit(const JobDetails *details, const Allocation *given)
{
    Obstacle obstacle = reservation_limit(details, given);
    if (obstacle.kind)
        return obstacle;
    obstacle = limit_on_node_count(details);
    obstacle.wanted = given ? given->nodes : 0;
    return obstacle.wanted > obstacle.limit ? obstacle : limit_on_nodes(details, given);
}

typedef enum {
    CLASS_TOO_SMALL,
    CLASS_WITHIN_LIMITS,
    CLASS_OVER_LIMIT
} ClassOutcome;

static ClassOutcome try_one_class(const JobDetails *details, const Candidate *candidate)
{
    Partition alike = *details->partition;
    JobDetails confined = *details;
    confined.partition = &alike;
    alike.shares.count = 1;
    alike.shares.items = &details->partition->shares.items[candidate->position];
    NodeSelection selection = {0};
    if (select_nodes(&selection, &confined, MODE_RUN_NOW).kind)
        return CLASS_TOO_SMALL;
    Allocation allocation = allocation_make(&confined, &selection.chosen);
    return late_limit(&confined, &allocation).kind ? CLASS_OVER_LIMIT : CLASS_WITHIN_LIMITS;
}

/* Slurm does not try other nodes for the sake of a limit, but on a busy cluster it may find them.
 */
static bool keeps_limits_on_other_nodes(const JobDetails *details, const CandidateList *candidates)
{
    for (size_t i = 0; i < candidates->count && candidates->count > 1; i++)
        if (try_one_class(details, &candidates->items[i]) == CLASS_WITHIN_LIMITS)
            return true;
    return false;
}

/* Among nodes of equal weight, Slurm's choice also depends on their order, which classes lack. */
static NodeClassList classes_over_limit(const PartitionResult *result)
{
    int64_t weight = 0;
    VEC_EACH (placement, result->allocation.placements)
        weight = number_max(weight, placement->class->weight);
    NodeClassList classes = {0};
    VEC_EACH (candidate, result->selection.candidates)
        if (candidate->class->weight <= weight &&
            try_one_class(&result->details, candidate) == CLASS_OVER_LIMIT)
            VEC_PUSH(result->details.job->arena, classes, candidate->class);
    return classes;
}

static void try_partition(PartitionResult *result, const JobRecord *job, const Partition *partition)
{
    const JobDetails *details = &result->details;
    *result = (PartitionResult){0};
    result->limit = partition_limit(job, partition, MODE_TEST_ONLY);
    Obstacle waiting =
        result->limit.kind ? partition_limit(job, partition, MODE_RUN_NOW) : result->limit;
    details_init(&result->details, job, partition, !waiting.kind);
    if (!result->limit.kind)
        result->limit = details_node_ceiling(details, MODE_TEST_ONLY);
    if (!waiting.kind)
        waiting = details_node_ceiling(details, MODE_RUN_NOW);
    Obstacle early = early_limit(details);
    result->is_held_back = early.kind || reservation_is_awaited(job);
    waiting = waiting.kind ? waiting : early;

    if (partition_nodes_unknown(job->cluster, partition)) {
        result->start_failure = waiting.kind ? waiting : late_limit(details, NULL);
        return;
    }
    result->start_failure = select_nodes(&result->selection, details, MODE_RUN_NOW);
    if (result->start_failure.kind || details->memory_follows_gpus)
        result->test_failure = select_nodes(&(NodeSelection){0}, details, MODE_TEST_ONLY);
    if (!result->start_failure.kind) {
        result->allocation = allocation_make(details, &result->selection.chosen);
        result->start_failure =
            start_check(details, &result->selection.chosen, &result->allocation);
    }
    if (!waiting.kind) {
        const Allocation *given = result->start_failure.kind ? NULL : &result->allocation;
        waiting = late_limit(details, given);
        if (waiting.kind && given && !limit_on_nodes(details, NULL).kind &&
            keeps_limits_on_other_nodes(details, &result->selection.candidates))
            waiting.doubt = "On other nodes it may be within the limit";
        /* Only as many nodes as the limits allow are tried, so the test at submission fails. */
        if (given && given->nodes > limit_on_node_count(details).limit)
            result->test_failure = waiting;
    }
    if (waiting.kind)
        result->start_failure = waiting;
}

static bool is_node_limit(ObstacleKind kind)
{
    return kind == OBSTACLE_MAX_NODES || kind == OBSTACLE_TASKS_AS_NODES ||
           kind == OBSTACLE_MIN_NODES || kind == OBSTACLE_PARTITION_NODES;
}

/* Whether the nodes are tried although the job is over a limit. */
static bool tries_nodes(const JobRecord *job, ObstacleKind limit)
{
    if (!release_has(job->release, FACT_NODES_TRIED_OVER_LIMITS))
        return job->lists_partitions;
    return limit != OBSTACLE_PARTITION_CPUS &&
           !(is_node_limit(limit) && release_has(job->release, FACT_NODES_UNTRIED_OVER_NODE_LIMIT));
}

/* Whether it is the partition's limits, rather than its nodes, that the test fails on. */
static bool fails_on_limits(const PartitionResult *result)
{
    const JobDesc *counts = &result->details.counts;
    const Partition *partition = result->details.partition;
    ObstacleKind kind = result->test_failure.kind;
    if (result->limit.kind >= OBSTACLE_GROUP_DENIED && result->limit.kind <= OBSTACLE_QOS_DENIED)
        return true;
    bool outside = (counts->min_nodes > partition->max_nodes &&
                    !qos_lifts(result->details.job, "PartitionMaxNodes")) ||
                   (counts->max_nodes && counts->max_nodes < partition->min_nodes &&
                    !qos_lifts(result->details.job, "PartitionMinNodes"));
    return outside && kind != OBSTACLE_NODE_OUTSIDE && has_possible_node(&result->details);
}

/* The result that makes the controller refuse the job; NULL when it accepts it. */
static const PartitionResult *refusal(const JobRecord *job, const PartitionResult *results)
{
    PartitionEnforcement enforcement = job->cluster->enforce_partition_limits;
    const PartitionResult *failed = NULL, *limited = results;
    bool accepted = false, down = false;
    for (const PartitionResult *result = results; result < results + job->partitions.count;
         result++) {
        ObstacleKind limit = result->limit.kind;
        down = limit == OBSTACLE_PARTITION_DOWN;

        if (down && !job->lists_partitions &&
            !release_has(job->release, FACT_NODES_TRIED_OVER_LIMITS))
            return (fails_on_limits(result) ? enforcement != ENFORCE_NO : result->test_failure.kind)
                       ? result
                       : NULL;
        if (limit && !down && enforcement == ENFORCE_ALL)
            return result;
        accepted |= down && enforcement == ENFORCE_ALL;
        if (limit && (enforcement == ENFORCE_ANY || !tries_nodes(job, limit)))
            continue;
        if (!result->is_held_back && fails_on_limits(result)) {
            if (enforcement == ENFORCE_ALL)
                return result;
            failed = NULL;
            limited = result;
        } else if (!result->is_held_back && result->test_failure.kind) {
            failed = result;
        } else {
            accepted = true;
            if (enforcement != ENFORCE_ALL)
                break;
        }
    }
    if (accepted || down)
        return NULL;
    return failed ? failed : enforcement == ENFORCE_NO ? NULL : limited;
}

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

/* An exclusive partition marks the job as one for whole nodes. The mark stays when the job then
 * lacks the memory for all of their CPUs, and goes on to the next partition of its list. */
static bool marks_job_exclusive(const PartitionResult *result)
{
    return result->details.partition->exclusive && !result->limit.kind &&
           result->test_failure.kind == OBSTACLE_MEMORY && result->details.memory_per_cpu &&
           has_possible_node(&result->details);
}

static void retry_as_exclusive(PartitionResult *results, const JobRecord *job)
{
    PartitionResult *end = results + job->partitions.count, *marking = results;
    while (marking < end && !marks_job_exclusive(marking))
        marking++;
    if (marking == end || !release_has(job->release, FACT_EXCLUSIVE_PARTITION_MARKS_JOB))
        return;
    JobRecord *marked = ARENA_COPY(job->arena, JobRecord, *job);
    marked->made_exclusive = true;
    bool always = release_has(job->release, FACT_EXCLUSIVE_MARK_IN_ANY_ORDER);
    for (PartitionResult *result = always ? results : marking; result < end; result++) {
        Obstacle unmarked = result->test_failure;
        try_partition(result, marked, result->details.partition);
        if (result < marking || !always)
            result->test_failure = unmarked;
    }
}

static void schedule(Fit *fit, const JobRecord *job)
{
    PartitionResult *results = ARENA_ARRAY(job->arena, PartitionResult, job->partitions.count);
    for (size_t i = 0; i < job->partitions.count; i++)
        try_partition(&results[i], job, job->partitions.items[i]);
    if (job->lists_partitions)
        retry_as_exclusive(results, job);
    const PartitionResult *runs = NULL;
    for (size_t i = 0; !runs && i < job->partitions.count; i++)
        runs = results[i].start_failure.kind ? NULL : &results[i];
    /* The nodes are not tried for a job that is held. */
    const PartitionResult *refused =
        request_has(job->request, OPT_HOLD) ? NULL : refusal(job, results);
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
