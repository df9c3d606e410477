/* The controller model's answer, with the doubts that come from what the cluster's files cannot
 * tell. */
#include "job/fit/controller/controller.h"
#include "job/fit/screen.h"
#include "job/release_digest.h"

typedef struct {
    Arena *arena;
    const Cluster *cluster;
    const Request *request;
} FitInput;

static bool is_waivable(ObstacleKind kind)
{
    return kind == OBSTACLE_TIME || kind == OBSTACLE_MAX_NODES || kind == OBSTACLE_TASKS_AS_NODES ||
           kind == OBSTACLE_MIN_NODES || kind == OBSTACLE_NEEDS_RESERVATION ||
           obstacle_is_of_limit(kind);
}

static bool is_about_nodes(ObstacleKind kind)
{
    return kind == OBSTACLE_UNKNOWN_NODE || kind == OBSTACLE_UNKNOWN_FEATURE ||
           kind == OBSTACLE_NODE_OUTSIDE || kind == OBSTACLE_PARTITION_NODES ||
           kind == OBSTACLE_PARTITION_CPUS || obstacle_is_of_nodes(kind) ||
           kind == OBSTACLE_STEP_GPUS;
}

static bool has_unknown_reservation(const JobRecord *job)
{
    return request_has(job->request, OPT_RESERVATION) &&
           !cluster_reservation(job->cluster, request_text(job->request, OPT_RESERVATION));
}

static const char *doubt_about(const JobRecord *job, const Obstacle *obstacle)
{
    const Cluster *cluster = job->cluster;
    ObstacleKind kind = obstacle->kind;
    if (kind == OBSTACLE_PARTITION_DOWN ||
        (kind == OBSTACLE_PARTITION_CLOSED && cluster->is_snapshot))
        return "The site may open the partition again";
    if (cluster->is_snapshot && kind >= OBSTACLE_UNKNOWN_RESERVATION &&
        kind <= OBSTACLE_RESERVATION_OVER)
        return "The reservations may have changed since sbgen read them";
    if (cluster->has_dynamic_nodes && is_about_nodes(kind))
        return "Suitable dynamic nodes may still join the cluster";
    if (cluster->nodes_report_hardware && is_about_nodes(kind))
        return "The nodes may have more than the configuration says";
    if (cluster->has_changeable_features &&
        (kind == OBSTACLE_UNKNOWN_FEATURE || kind == OBSTACLE_FEATURES))
        return "The nodes may have more features than the configuration says";
    if (kind == OBSTACLE_FEATURES && defers_constraint(job))
        return "It waits until such a node joins the cluster";
    if (kind == OBSTACLE_UNKNOWN_PARTITION && !obstacle->name.len && has_unknown_reservation(job))
        return "The reservation may name a partition";
    if (obstacle->time_may_be_shorter && !obstacle->doubt)
        return "Your account or another QOS may give it a shorter time";
    return obstacle->doubt;
}

static Fit with_verdict(Fit fit)
{
    fit.verdict = SBGEN_VERDICT_OK;
    VEC_EACH (obstacle, fit.obstacles)
        if (!obstacle->doubt && obstacle->verdict > fit.verdict)
            fit.verdict = obstacle->verdict;
    return fit;
}

static Fit run_model(const JobRecord *job, const Partition *forced)
{
    Fit fit = controller_run(*job, forced);
    VEC_EACH (obstacle, fit.obstacles)
        obstacle->doubt = doubt_about(job, obstacle);
    return with_verdict(fit);
}

/* `if_cured` is how the job fares if the doubt is borne out; it keeps the obstacles that go then.
 */
static Fit mark_curable(Arena *arena, const Fit *strict, Fit if_cured, const char *doubt)
{
    size_t certain = if_cured.obstacles.count;
    VEC_EACH (obstacle, strict->obstacles) {
        bool stays = false;
        for (size_t i = 0; i < certain; i++)
            stays |= if_cured.obstacles.items[i].kind == obstacle->kind;
        if (stays)
            continue;
        VEC_PUSH(arena, if_cured.obstacles, *obstacle);
        VEC_LAST(if_cured.obstacles)->doubt = doubt;
    }
    return if_cured;
}

static bool is_qos_unknown(const JobRecord *job, const JobIdentity *identity)
{
    if (identity->qos)
        return identity->qos->unknown.count;
    return job->cluster->qos.count || identity->association || request_has(job->request, OPT_QOS) ||
           job->cluster->accounting.is_unreachable;
}

static Fit allow_for_qos(const JobRecord *job, const Partition *forced)
{
    Fit fit = run_model(job, forced);
    if (!is_qos_unknown(job, &fit.identity))
        return fit;
    VEC_EACH (obstacle, fit.obstacles)
        if (is_waivable(obstacle->kind) ||
            (obstacle->partition && obstacle->partition->min_nodes > 1)) {
            JobRecord waiving = *job;
            waiving.assumes_best_qos = true;
            return mark_curable(job->arena, &fit, run_model(&waiving, forced),
                                "Its QOS may lift this limit");
        }
    return fit;
}

/* Slurm starts a job with a list of QOS under whichever lets it. */
static Fit allow_for_qos_list(const JobRecord *job, const Partition *forced)
{
    Fit fit = allow_for_qos(job, forced);
    Str list = request_text(job->request, OPT_QOS);
    if (!str_has(list, ',') || !job->cluster->qos.count || fit.verdict == SBGEN_VERDICT_REJECTED)
        return fit;
    JobRecord trial = *job;
    Map tried = {0};
    while (str_next_field(&list, ',', &trial.assumed_qos)) {
        const Qos *qos = cluster_qos(job->arena, job->cluster, trial.assumed_qos);
        if (!qos || !map_add(job->arena, &tried, qos->name))
            continue;
        Fit other = allow_for_qos(&trial, forced);
        fit = tried.count == 1 || other.verdict < fit.verdict ? other : fit;
    }
    return fit;
}

/* Obstacles come in the order in which a job meets them. */
static bool is_nearer_to_running(const Obstacle *one, const Obstacle *other)
{
    return one->kind != other->kind            ? one->kind > other->kind
           : one->kind == OBSTACLE_LIMIT_LEAST ? one->limit < other->limit
                                               : one->limit > other->limit;
}

/* What stops the job under that association, found without trying any node if that suffices. */
static Obstacle obstacle_under(JobRecord job, const Fit *open, const Partition *forced)
{
    Str partitions = request_text(job.request, OPT_PARTITION);
    job.assumes_best_qos = true;
    if (!str_has(partitions, ',') && open->placed) {
        Obstacle obstacle = controller_limit(job, open->partition);
        if (obstacle.kind && !doubt_about(&job, &obstacle))
            return obstacle;
    }
    job.assumes_best_qos = false;
    Fit fit = allow_for_qos_list(&job, forced);
    return fit.verdict > SBGEN_VERDICT_FAILS ? fit.obstacles.items[0] : (Obstacle){0};
}

/* A job whose association is open is doomed if it is under each that it may have. The one that
 * comes nearest to running then speaks for all. */
static Fit allow_for_associations(const JobRecord *job, const Partition *forced)
{
    Fit fit = allow_for_qos_list(job, forced);
    if (fit.identity.association || fit.verdict > SBGEN_VERDICT_FAILS || !fit.partition ||
        !fit.partition->name.len || job->cluster->ignores_associations ||
        (request_has(job->request, OPT_ACCOUNT) && !fit.identity.account.len))
        return fit;
    AssociationList possible = accounting_associations(job->arena, &job->cluster->accounting,
                                                       fit.identity.account, fit.partition->name);
    if (!possible.count)
        return fit;
    JobRecord trial = *job, nearest = *job;
    trial.arena = arena_child(job->arena);
    Obstacle mildest = {0};
    VEC_EACH (association, possible) {
        trial.assumed_association = *association;
        Obstacle obstacle = obstacle_under(trial, &fit, forced);
        if (!obstacle.kind)
            return fit;
        if (is_nearer_to_running(&obstacle, &mildest)) {
            mildest = obstacle;
            nearest.assumed_association = *association;
        }
        arena_reset(trial.arena);
    }
    Fit doomed = allow_for_qos_list(&nearest, forced);
    return doomed.verdict > SBGEN_VERDICT_FAILS ? doomed : fit;
}

static const Partition *first_that_runs(JobRecord job)
{
    job.arena = arena_child(job.arena);
    VEC_EACH (partition, job.cluster->partitions) {
        bool runs = !allow_for_associations(&job, partition).verdict;
        arena_reset(job.arena);
        if (runs)
            return partition;
    }
    return NULL;
}

static Fit allow_for_reservation(const JobRecord *job)
{
    Fit fit = allow_for_associations(job, NULL);
    const Partition *elsewhere =
        fit.verdict && has_unknown_reservation(job) && !request_has(job->request, OPT_PARTITION)
            ? first_that_runs(*job)
            : NULL;
    return elsewhere ? mark_curable(job->arena, &fit, allow_for_associations(job, elsewhere),
                                    "The reservation may be in another partition")
                     : fit;
}

/* Filters choose partitions and QOS, rename features and GRES, and cut requests down to limits. */
static bool filter_may_cure(const Obstacle *obstacle)
{
    ObstacleKind kind = obstacle->kind;
    return !obstacle_is_of_cluster(kind) || kind == OBSTACLE_UNKNOWN_PARTITION ||
           kind == OBSTACLE_UNKNOWN_FEATURE || kind == OBSTACLE_UNKNOWN_GRES ||
           obstacle_is_of_identity(kind);
}

/* With a submit filter, what no node of the cluster has is all that stays certain. */
static Fit allow_for_filter(const JobRecord *job)
{
    Fit fit = allow_for_reservation(job);
    if (!job->cluster->has_submit_filter || !fit.obstacles.count)
        return fit;
    Obstacle lack = screen_new(job->arena, job->cluster, job->request, job->release).lack;
    bool certain = lack.kind && !doubt_about(job, &lack) &&
                   !(lack.kind == OBSTACLE_GRES_ABSENT && lack.type.len);
    bool unreported = certain;
    VEC_EACH (obstacle, fit.obstacles)
        if (certain && obstacle->kind == lack.kind && obstacle->partition->node_count)
            unreported = false;
        else if (filter_may_cure(obstacle) && !obstacle->doubt)
            obstacle->doubt = "The site's submit filter may change the job so that it runs";
    if (unreported)
        VEC_PUSH(job->arena, fit.obstacles, lack);
    return with_verdict(fit);
}

static Fit fit_on(const FitInput *input, Release *release)
{
    JobRecord job = job_record_new(input->arena, input->cluster, input->request, release);
    return allow_for_filter(&job);
}

static uint64_t digest_of(const Fit *fit)
{
    uint64_t digest = digest_mix(digest_mix(fit->verdict, fit->placed), fit->allocation.tasks);
    VEC_EACH (obstacle, fit->obstacles)
        digest = digest_mix(digest_mix(digest, obstacle->kind), obstacle->verdict);
    return digest;
}

static uint64_t digest_on(const void *input, Release *release)
{
    Fit fit = fit_on(input, release);
    return digest_of(&fit);
}

Fit fit_request(Arena *arena, const Cluster *cluster, const Request *request, Release *release)
{
    const FitInput input = {arena, cluster, request};
    Release tried = *release;
    Fit fit = fit_on(&input, &tried);
    release_narrow_to_digest(release, &tried, digest_of(&fit), digest_on, &input);
    return fit;
}

LimitInForce fit_submit_limit(Arena *arena, const Cluster *cluster, const Fit *fit)
{
    LimitSources sources =
        limit_sources(arena, cluster, fit->identity.association, fit->identity.qos, fit->partition);
    LimitsInForce limits = limits_in_force(arena, sources, LIMITS_AT_SUBMISSION);
    LimitInForce least = {.limit.count = NO_LIMIT};
    VEC_EACH (each, limits)
        if (limit_types[each->limit.kind].measure == MEASURE_SUBMITTED_JOBS &&
            each->limit.count < least.limit.count)
            least = *each;
    return least;
}

Hostlist fit_hosts(Arena *arena, const Fit *fit)
{
    return fit->classes.count ? partition_hosts_of(arena, fit->partition, &fit->classes)
                              : (Hostlist){0};
}

Hostlist fit_hosts_over_limit(Arena *arena, const Cluster *cluster, const Request *request,
                              const Fit *fit, Release release)
{
    if (!fit->placed || fit->classes.count < 2 || !fit->identity.association ||
        (!fit->allocation.whole_nodes && cluster->unit != CONSUME_SOCKET))
        return (Hostlist){0};
    JobRecord job = job_record_new(arena, cluster, request, &release);
    job.finds_classes_over_limit = true;
    Fit over = controller_run(job, NULL);
    return over.placed ? partition_hosts_of(arena, over.partition, &over.classes_over_limit)
                       : (Hostlist){0};
}
