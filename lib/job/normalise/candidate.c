/* The steps in their order, and the search for a node count. */
#include "job/normalise/candidate.h"

#include "job/normalise/access.h"
#include "job/normalise/steps.h"

enum {
    MOST_NODE_COUNTS = 64 /* that are tried in one partition */
};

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
        VEC_EACH (share, obstacle->partition->shares)
            largest = number_max(largest, share->class->cpus);
        int64_t nodes = number_divide_up(number_times(tasks, shape.cpus_per_task.least), largest);
        nodes = number_max(nodes, number_max(draft->least_nodes, obstacle->partition->min_nodes));
        if (nodes > tasks)
            return;
        draft->picked_nodes = nodes;
        draft_set_count(draft, SBGEN_FIX_SAFE, OPT_NODES, nodes,
                        STR("the fewest that hold the tasks and that the partition allows"));
    }
}

/* A job with no time limit can be over a limit on minutes with the time that it gets by default. */
static bool meet_minute_limits(Draft *draft, const Fit *fit)
{
    const Obstacle *obstacle = fit->obstacles.count == 1 ? fit->obstacles.items : NULL;
    if (!obstacle || request_has(&draft->request, OPT_TIME) || !draft_accepts(draft, OPT_TIME) ||
        !obstacle->limit ||
        (obstacle->kind != OBSTACLE_TIME && obstacle->kind != OBSTACLE_LIMIT_TIME))
        return false;
    Str holder = obstacle->kind == OBSTACLE_TIME ? STR("the partition")
                                                 : limit_holder(draft->arena, &obstacle->source);
    draft_set(
        draft, SBGEN_FIX_UNSAFE, OPT_TIME,
        duration_print(draft->arena, number_min(obstacle->limit, obstacle->partition->max_minutes)),
        str_format(draft->arena, "without a time limit, %.*s would not let the job start",
                   STR_ARG(holder)));
    return true;
}

static void take_steps(Arena *arena, void *argument)
{
    (void)arena;
    Candidate *candidate = argument;
    Draft *draft = &candidate->draft;
    lay_out_tasks(draft);
    request_vram(draft);
    use_site_syntax(draft);
    add_cpus_for_memory(draft);
    meet_node_limits(draft);
    name_required_qos(draft);
    candidate->is_complete = true;
    candidate->fit = draft_fit(draft);
    if (meet_least_cpus(draft, &candidate->fit))
        candidate->fit = draft_fit(draft);
    if (meet_minute_limits(draft, &candidate->fit))
        candidate->fit = draft_fit(draft);
    candidate->runs = draft_shape(draft).known && !candidate->fit.obstacles.count;
    if (candidate->runs && !draft->is_estimate)
        add_default_sizes(draft);
}

/* Where the steps had to pick a node count, more nodes are tried until the job fits. */
Candidate *candidate_as_named(const Draft *draft)
{
    const Partition *partition = draft_partition(draft);
    Candidate *first = NULL;
    for (int64_t nodes = 1, tries = 1;; tries++) {
        Candidate *candidate = ARENA_NEW(draft->arena, Candidate);
        candidate->draft = *draft;
        candidate->draft.least_nodes = nodes;
        arena_attempt(draft->arena, take_steps, candidate, &candidate->refusal);
        first = first ? first : candidate;
        nodes = candidate->draft.picked_nodes + 1;
        if (candidate->runs)
            return candidate;
        if (tries == MOST_NODE_COUNTS)
            arena_note_limit(draft->arena,
                             "only %d numbers of nodes were tried. To try more, give --nodes",
                             MOST_NODE_COUNTS);
        if (nodes == 1 || !partition || tries == MOST_NODE_COUNTS ||
            nodes > number_min(partition->node_count, partition->max_nodes))
            return first;
    }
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
    const Partition *usual = draft->cluster->default_partition;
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
        why = str_format(draft->arena, "the default, %.*s, %s", STR_ARG(usual->name),
                         partition_is_of_login_nodes(draft->arena, usual) ? "has only login nodes"
                                                                          : "cannot run the job");
    draft_set(draft, SBGEN_FIX_UNSAFE, OPT_PARTITION, partition->name, why);
}

Candidate *candidate_in(Draft draft, const Partition *partition)
{
    move_to(&draft, partition);
    return candidate_as_named(&draft);
}
