/* The steps in their order, and the search for a partition and a node count. */
#include "job/normalise/normalise.h"

#include "job/normalise/counts.h"
#include "job/normalise/steps.h"
#include "job/vram.h"

enum {
    MOST_NODE_COUNTS = 64, /* that are tried in one partition */
    CRITERIA = 8,
};

static Str sentence(Arena *arena, Str message, Str help)
{
    return str_format(arena, "%.*s%s%.*s", STR_ARG(message), help.len ? "; " : "", STR_ARG(help));
}

static Str draft_trouble(const Draft *draft, sbgen_verdict *verdict)
{
    Conflict conflict = draft_shape(draft).conflict;
    *verdict = conflict.kind ? SBGEN_VERDICT_REJECTED : SBGEN_VERDICT_OK;
    if (conflict.kind)
        return sentence(draft->arena, conflict.message, conflict.help);
    Fit fit = draft->cluster ? draft_fit(draft) : (Fit){0};
    const Obstacle *worst = fit.obstacles.items;
    if (!fit.obstacles.count)
        return (Str){0};
    VEC_EACH (obstacle, fit.obstacles)
        if (!obstacle->doubt && (worst->doubt || obstacle->verdict > worst->verdict))
            worst = obstacle;
    *verdict = fit.verdict;
    Release release = *draft->release;
    Advice advice =
        fit_advise(draft->arena, draft->cluster, &draft->request, &fit, worst, &release);
    return sentence(draft->arena, advice.message, advice.help);
}

static void add_vram(Arena *arena, void *draft)
{
    (void)arena;
    survey_vram(draft);
    ask_for_vram(draft);
}

Str draft_judge(Draft draft, sbgen_verdict *verdict)
{
    sbgen_error refusal;
    if (!draft.vram_mib || arena_attempt(draft.arena, add_vram, &draft, &refusal))
        return draft_trouble(&draft, verdict);
    *verdict = SBGEN_VERDICT_REJECTED;
    return str_copy(draft.arena, str_of(refusal.message));
}

typedef struct {
    Draft draft;
    bool is_arranged, runs;
    Fit fit;
    sbgen_error refusal; /* of a step; the fit says the rest */
} Attempt;

/* A partition's limits on nodes are held against a job that gives only its tasks. */
static void meet_node_limits(Draft *draft)
{
    Shape shape = draft_shape(draft);
    int64_t tasks = shape.tasks.least;
    if (!draft->cluster || tasks <= 1 || request_has(&draft->request, OPT_NODES) ||
        !draft_accepts(draft, OPT_NODES))
        return;
    Fit fit = draft_fit(draft);
    VEC_EACH (obstacle, fit.obstacles) {
        if (obstacle->kind != OBSTACLE_MIN_NODES && obstacle->kind != OBSTACLE_TASKS_AS_NODES)
            continue;
        int64_t largest = 1;
        VEC_EACH (class, obstacle->partition->classes)
            largest = number_max(largest, (*class)->cpus);
        int64_t nodes = number_divide_up(number_times(tasks, shape.cpus_per_task.least), largest);
        nodes = number_max(nodes, number_max(draft->least_nodes, obstacle->partition->min_nodes));
        if (nodes > tasks)
            return;
        draft->picked_nodes = nodes;
        draft_set_count(draft, SBGEN_FIX_SAFE, OPT_NODES, nodes,
                        STR("the fewest that hold the tasks and that the partition allows"));
    }
}

static void take_steps(Arena *arena, void *argument)
{
    (void)arena;
    Attempt *attempt = argument;
    Draft *draft = &attempt->draft;
    arrange_tasks(draft);
    ask_for_vram(draft);
    restate_for_site(draft);
    pay_for_memory(draft);
    meet_node_limits(draft);
    attempt->is_arranged = true;
    attempt->runs = draft_runs(draft);
    if (attempt->runs)
        size_request(draft);
    if (draft->cluster)
        attempt->fit = draft_fit(draft);
}

/* Where the steps had to pick a node count, more nodes are tried until the job fits. */
static Attempt *attempt_as_named(const Draft *draft)
{
    const Partition *partition = draft_partition(draft);
    Attempt *first = NULL;
    for (int64_t nodes = 1, tries = 1;; tries++) {
        Attempt *attempt = ARENA_NEW(draft->arena, Attempt);
        attempt->draft = *draft;
        attempt->draft.least_nodes = nodes;
        arena_attempt(draft->arena, take_steps, attempt, &attempt->refusal);
        first = first ? first : attempt;
        nodes = attempt->draft.picked_nodes + 1;
        if (attempt->runs)
            return attempt;
        if (nodes == 1 || !partition || tries == MOST_NODE_COUNTS ||
            nodes > number_min(partition->node_count, partition->max_nodes))
            return first;
    }
}

static bool has_gpus(const Partition *partition)
{
    VEC_EACH (class, partition->classes)
        if (gpus_of_node(*class))
            return true;
    return false;
}

static bool has_plain_nodes(const Partition *partition)
{
    VEC_EACH (class, partition->classes)
        if (!gpus_of_node(*class))
            return true;
    return false;
}

/* A job without GPUs goes to GPU nodes only when the user says so, or there are no others. */
static bool may_use_gpu_nodes(const Draft *draft)
{
    if (request_asks_for_gpus(&draft->request) ||
        request_has_any(&draft->request,
                        (const OptionId[]){OPT_GRES, OPT_NODELIST, OPT_CONSTRAINT, OPT_NONE}))
        return true;
    VEC_EACH (other, draft->cluster->partitions)
        if (has_plain_nodes(other))
            return false;
    return true;
}

/* How likely the user is to be let in: 0 for a partition with no restriction, and less with each.
 */
static int64_t openness(const Draft *draft, const Partition *partition)
{
    bool needs_account =
        partition->allow_accounts.count && !request_has(&draft->request, OPT_ACCOUNT);
    bool needs_qos = partition->allow_qos.count && !request_has(&draft->request, OPT_QOS) &&
                     !str_list_has(&partition->allow_qos, STR("normal"));
    bool is_for_staff = partition->hidden || partition->needs_reservation;
    return -(4 * is_for_staff + 2 * (partition->allow_groups.count || needs_account) + needs_qos);
}

/* Compared in order; the greater wins. */
typedef struct {
    int64_t points[CRITERIA];
} Merit;

static Merit merit_of_success(const Attempt *attempt, const Partition *partition)
{
    const Draft *draft = &attempt->draft;
    int64_t nodes = 0;
    VEC_EACH (class, attempt->fit.classes)
        nodes += (*class)->count;
    bool idles_gpus = !request_asks_for_gpus(&draft->request) && has_gpus(partition);
    return (Merit){{2, partition->is_default, openness(draft, partition), -draft->picked_nodes,
                    !idles_gpus, !attempt->fit.allocation.whole_nodes, nodes,
                    -partition->max_minutes}};
}

/* The partition that came nearest explains a refusal best. */
static Merit merit_of_failure(const Attempt *attempt, const Partition *partition)
{
    const Draft *draft = &attempt->draft;
    /* A time limit is met first, and would hide whether the nodes are large enough. */
    Draft untimed = *draft;
    untimed.request.settings[OPT_TIME] = NULL;
    Fit fit = attempt->is_arranged ? draft_fit(&untimed) : (Fit){0};
    const ObstacleList *obstacles = &fit.obstacles;
    const Obstacle *last = obstacles->count ? VEC_LAST(*obstacles) : &(Obstacle){0};
    bool suits = request_asks_for_gpus(&draft->request) == has_gpus(partition);

    return (Merit){
        {0, suits, partition->state == PARTITION_UP ? openness(draft, partition) : INT64_MIN,
         attempt->is_arranged, -(int64_t)obstacles->count, last->kind,
         obstacles->count ? last->limit : partition->max_minutes, partition->node_count}};
}

static bool is_greater(const Merit *a, const Merit *b)
{
    for (size_t i = 0; i < CRITERIA; i++)
        if (a->points[i] != b->points[i])
            return a->points[i] > b->points[i];
    return false;
}

static bool site_requires(const Draft *draft, OptionId id)
{
    if (draft->policy)
        VEC_EACH (requirement, draft->policy->required)
            if (requirement->options.count == 1 && requirement->options.items[0]->id == id)
                return true;
    return false;
}

static void move_to(Draft *draft, const Partition *partition)
{
    const Partition *usual = cluster_default_partition(draft->cluster);
    Str named = request_text(&draft->request, OPT_PARTITION);
    if (usual && partition == usual && !named.len && !site_requires(draft, OPT_PARTITION))
        return;
    Str why = STR("a partition that holds the job");
    if (named.len)
        why = str_format(draft->arena,
                         draft_partition(draft) ? "%.*s cannot run the job"
                                                : "this cluster has no partition %.*s",
                         STR_ARG(named));
    else if (usual && partition != usual)
        why =
            str_format(draft->arena, "the default, %.*s, cannot run the job", STR_ARG(usual->name));
    draft_set(draft, SBGEN_FIX_UNSAFE, OPT_PARTITION, partition->name, why);
}

static Attempt *attempt_in(Draft draft, const Partition *partition)
{
    move_to(&draft, partition);
    return attempt_as_named(&draft);
}

/* The one that suits the job best, or else comes nearest; NULL when none may be tried. */
static const Partition *best_partition(Draft draft)
{
    const Partition *best = NULL;
    Merit best_merit = {{-1}};
    bool any_will_do = may_use_gpu_nodes(&draft);
    draft.arena = arena_child(draft.arena);
    VEC_EACH (partition, draft.cluster->partitions) {
        if (!any_will_do && !partition->is_default && !has_plain_nodes(partition))
            continue;
        const Attempt *attempt = attempt_in(draft, partition);
        Merit merit = attempt->runs ? merit_of_success(attempt, partition)
                                    : merit_of_failure(attempt, partition);
        arena_reset(draft.arena);
        if (is_greater(&merit, &best_merit)) {
            best = partition;
            best_merit = merit;
        }
    }
    return best;
}

/* A personal default, or an old script's partition, is only a first choice. */
static bool may_choose_partition(const Draft *draft)
{
    const Setting *named = draft->request.settings[OPT_PARTITION];
    return draft->cluster && draft->cluster->partitions.count &&
           draft_accepts(draft, OPT_PARTITION) &&
           (!named || named->argument->origin == ORIGIN_CONFIGURATION ||
            named->argument->origin == ORIGIN_DIRECTIVE);
}

Draft normalise(Draft draft, bool needs_gpus)
{
    if (draft.is_script && draft.cluster)
        carry_over(&draft);
    gather_gpus(&draft, needs_gpus);
    survey_vram(&draft);

    bool chooses = may_choose_partition(&draft);
    Draft first_choice = draft;
    if (chooses && !request_has(&draft.request, OPT_PARTITION) && draft_partition(&draft))
        move_to(&first_choice, draft_partition(&draft));
    Attempt *attempt = attempt_as_named(&first_choice);
    bool is_settled = !chooses || (attempt->runs && draft_partition(&attempt->draft));
    const Partition *best = is_settled ? NULL : best_partition(draft);
    if (best)
        attempt = attempt_in(draft, best);
    if (attempt->runs)
        return attempt->draft;
    if (!attempt->is_arranged)
        draft_refuse(&draft, "%s", attempt->refusal.message);
    Str trouble = draft_trouble(&attempt->draft, &(sbgen_verdict){0});
    if (!trouble.len)
        return attempt->draft;
    draft_refuse(&draft, "%s", trouble.ptr);
}
