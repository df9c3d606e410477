/* The nearest requests that would run, found by trying changes on the model. */
#include "base/number.h"
#include "job/fit/advice.h"
#include "job/shape.h"
#include "slurm/memory.h"

enum {
    MOST_MOVES = 8,
    MOST_REMEDIES = 2, /* of each sort */
    MOST_PARTITIONS_TRIED = 200,
    ROUND_MEMORY_FROM_MIB = 8 * 1024,
};

typedef enum {
    LOWER, /* to the most that works */
    RAISE, /* to the least that works */
    SET_TO_LIMIT,
    SET_TO_WANTED,
    REMOVE,
} Change;

typedef struct {
    OptionId option; /* OPT_NONE ends a list */
    Change change;
} Move;

#define LOWER_MEMORY                                                                               \
    {OPT_MEM, LOWER}, {OPT_MEM_PER_CPU, LOWER},                                                    \
    {                                                                                              \
        OPT_MEM_PER_GPU, LOWER                                                                     \
    }
#define LOWER_CPUS                                                                                 \
    {OPT_CPUS_PER_TASK, LOWER}, {OPT_CPUS_PER_GPU, LOWER}, {OPT_NTASKS_PER_NODE, LOWER},           \
    {                                                                                              \
        OPT_NTASKS, LOWER                                                                          \
    }

static const Move moves[OBSTACLE_KINDS][MOST_MOVES] = {
    [OBSTACLE_LISTED_AND_EXCLUDED] = {{OPT_EXCLUDE, REMOVE}, {OPT_NODELIST, REMOVE}},
    [OBSTACLE_NODE_OUTSIDE] = {{OPT_NODELIST, REMOVE}},
    [OBSTACLE_TIME] = {{OPT_TIME, SET_TO_LIMIT}},
    [OBSTACLE_MAX_NODES] = {{OPT_NODES, LOWER}, {OPT_NTASKS, LOWER}},
    [OBSTACLE_TASKS_AS_NODES] = {{OPT_NODES, RAISE}},
    [OBSTACLE_MIN_NODES] = {{OPT_NODES, SET_TO_LIMIT}},
    [OBSTACLE_PARTITION_NODES] = {{OPT_NODES, LOWER}, {OPT_NTASKS, LOWER}},
    [OBSTACLE_PARTITION_CPUS] = {LOWER_CPUS, {OPT_NODES, LOWER}},
    [OBSTACLE_MEMORY_CEILING] = {LOWER_MEMORY, {OPT_MEM, SET_TO_LIMIT}},
    [OBSTACLE_QOS_TIME] = {{OPT_TIME, SET_TO_LIMIT}},
    [OBSTACLE_QOS_MOST] = {{OPT_NODES, LOWER}, LOWER_CPUS, LOWER_MEMORY},
    [OBSTACLE_ALL_EXCLUDED] = {{OPT_EXCLUDE, REMOVE}, {OPT_NODELIST, REMOVE}},
    [OBSTACLE_FEATURES] = {{OPT_NODELIST, REMOVE}, {OPT_CONSTRAINT, REMOVE}},
    [OBSTACLE_GRES_ABSENT] = {{OPT_CONSTRAINT, REMOVE},
                              {OPT_NODELIST, REMOVE},
                              {OPT_EXCLUDE, REMOVE}},
    [OBSTACLE_GRES_COUNT] = {{OPT_NTASKS_PER_NODE, LOWER},
                             {OPT_NODES, RAISE},
                             {OPT_CONSTRAINT, REMOVE}},
    [OBSTACLE_TASKS_PER_SOCKET] = {{OPT_NTASKS_PER_SOCKET, RAISE}, {OPT_NTASKS_PER_SOCKET, REMOVE}},
    [OBSTACLE_CPUS] = {LOWER_CPUS,
                       {OPT_NODES, RAISE},
                       {OPT_MEM, LOWER},
                       {OPT_MEM_PER_CPU, LOWER},
                       {OPT_HINT, REMOVE}},
    [OBSTACLE_MEMORY] = {LOWER_MEMORY,
                         {OPT_MEM, SET_TO_LIMIT},
                         {OPT_CPUS_PER_TASK, LOWER},
                         {OPT_EXCLUSIVE, REMOVE}},
    [OBSTACLE_FEATURE_COUNT] = {{OPT_NODES, RAISE}},
    [OBSTACLE_TOTAL_NODES] = {{OPT_NODES, LOWER},
                              {OPT_NTASKS, LOWER},
                              LOWER_MEMORY,
                              {OPT_CONSTRAINT, REMOVE}},
    [OBSTACLE_TOTAL_CPUS] = {{OPT_NODES, RAISE}, LOWER_CPUS, {OPT_MEM_PER_CPU, LOWER}},
    [OBSTACLE_TOTAL_GRES] = {{OPT_NODES, RAISE},
                             {OPT_NTASKS, LOWER},
                             {OPT_MEM_PER_GPU, LOWER},
                             {OPT_CPUS_PER_GPU, LOWER}},
    [OBSTACLE_UNPLACEABLE] = {{OPT_NODES, RAISE}, LOWER_CPUS},
    [OBSTACLE_STEP_CPUS] = {{OPT_CPUS_PER_TASK, SET_TO_WANTED}},
    [OBSTACLE_STEP_THREADS] = {{OPT_HINT, REMOVE}, {OPT_THREADS_PER_CORE, REMOVE}},
};

/* One that is found first may hide the other, except for the time limit, which hides nothing. */
static bool comes_later(ObstacleKind kind, ObstacleKind other)
{
    return kind > other || (kind == OBSTACLE_TIME && other > kind);
}

/* Whether the change ends the obstacle, and brings no new one. */
static bool works(const Situation *situation, Remedy remedy)
{
    Release release = situation->release;
    release.assumed = false;
    Request changed = *situation->request;
    if (remedy.value.len)
        request_set(situation->arena, &changed, remedy.option, remedy.value, ORIGIN_DIRECTIVE,
                    &release);
    else
        changed.settings[remedy.option] = NULL;
    if ((request_has(&changed, OPT_MEM) &&
         (request_has(&changed, OPT_MEM_PER_CPU) || request_has(&changed, OPT_MEM_PER_GPU))) ||
        !shape_resolve(situation->arena, &changed, &release).known)
        return false;
    Fit fit = fit_request(situation->arena, situation->cluster, &changed, &release);
    VEC_EACH (obstacle, fit.obstacles) {
        if (situation->step_by_step && comes_later(obstacle->kind, situation->obstacle->kind))
            continue;
        bool is_old = false;
        VEC_EACH (old, situation->fit->obstacles)
            is_old |= old != situation->obstacle && old->kind == obstacle->kind;
        if (!is_old || (remedy.option == OPT_PARTITION && !situation->step_by_step))
            return false;
    }
    return true;
}

static bool is_gres_option(OptionId option)
{
    return option == OPT_GRES || option == OPT_GPUS || option == OPT_GPUS_PER_NODE ||
           option == OPT_GPUS_PER_TASK || option == OPT_GPUS_PER_SOCKET;
}

/* The item that the obstacle is about; GPUs, when it names none. */
static size_t gres_item(const Obstacle *obstacle, const TresList *list)
{
    bool named = obstacle->kind >= OBSTACLE_ALL_EXCLUDED && obstacle->name.len;
    size_t i = 0;
    while (i < list->count && !(named ? str_equal(list->items[i].name, obstacle->name) &&
                                            str_equal(list->items[i].type, obstacle->type)
                                      : str_is(list->items[i].name, "gpu")))
        i++;
    return i;
}

Str advice_gres_value(const Situation *situation, OptionId option, Str type, int64_t count)
{
    const Setting *setting = request_known(situation->request, option);
    if (!setting || !is_gres_option(option))
        return (Str){0};
    size_t item = gres_item(situation->obstacle, &setting->tres);
    TresList list = {0};
    VEC_EACH (tres, setting->tres)
        VEC_PUSH(situation->arena, list, *tres);
    if (item >= list.count)
        return (Str){0};
    list.items[item].type = type.len ? type : list.items[item].type;
    list.items[item].count = count ? count : list.items[item].count;
    return tres_print(situation->arena, &list, option == OPT_GRES ? TRES_OF_GRES : TRES_OF_GPUS);
}

static Remedy with_amount(const Situation *situation, OptionId option, int64_t amount)
{
    Remedy remedy = {.option = option};
    if (is_gres_option(option))
        remedy.value = advice_gres_value(situation, option, (Str){0}, amount);
    else if (option == OPT_TIME || option == OPT_TIME_MIN)
        remedy.value = duration_print(situation->arena, amount);
    else if (option == OPT_MEM || option == OPT_MEM_PER_CPU || option == OPT_MEM_PER_GPU ||
             option == OPT_TMP)
        remedy.value = memory_print(
            situation->arena, amount < ROUND_MEMORY_FROM_MIB ? amount : amount - amount % 1024);
    else
        remedy.value = str_format(situation->arena, "%" PRId64, amount);
    return remedy;
}

static int64_t amount_asked(const Situation *situation, OptionId option)
{
    const Setting *setting = request_known(situation->request, option);
    if (!setting || !is_gres_option(option))
        return !setting ? 0 : option == OPT_NODES ? setting->maximum : setting->number;
    size_t item = gres_item(situation->obstacle, &setting->tres);
    return item < setting->tres.count ? setting->tres.items[item].count : 0;
}

static bool works_at(const Situation *situation, OptionId option, int64_t amount)
{
    return works(situation, with_amount(situation, option, amount));
}

/* The amount nearest to `bad` that works, on the way from `good`, which does. */
static int64_t narrow(const Situation *situation, OptionId option, int64_t good, int64_t bad)
{
    for (int64_t middle; (middle = good + (bad - good) / 2) != good;)
        *(works_at(situation, option, middle) ? &good : &bad) = middle;
    return good;
}

static int64_t lowered(const Situation *situation, OptionId option)
{
    int64_t asked = amount_asked(situation, option), limit = situation->obstacle->limit;
    if (limit > 0 && limit < asked && works_at(situation, option, limit))
        return narrow(situation, option, limit, asked);
    for (int64_t amount = asked / 2; amount > 0; amount /= 2)
        if (works_at(situation, option, amount))
            return narrow(situation, option, amount, asked);
    return 0;
}

static int64_t raised(const Situation *situation, OptionId option)
{
    int64_t asked = amount_asked(situation, option);
    const Partition *partition = situation->fit->partition;
    int64_t most = option == OPT_NODES ? number_min(partition->node_count, partition->max_nodes)
                                       : situation->obstacle->wanted;
    for (int64_t bad = asked; bad < most;) {
        int64_t amount = number_min(number_max(number_times(bad, 2), 1), most);
        if (works_at(situation, option, amount))
            return narrow(situation, option, amount, bad);
        bad = amount;
    }
    return 0;
}

/* OPT_NONE when the move does not help. */
static Remedy try_move(const Situation *situation, Move move)
{
    const Obstacle *obstacle = situation->obstacle;
    Remedy remedy = {.option = move.option};
    if (move.change == REMOVE)
        return request_has(situation->request, move.option) && works(situation, remedy)
                   ? remedy
                   : (Remedy){0};
    int64_t amount = move.change == LOWER          ? lowered(situation, move.option)
                     : move.change == RAISE        ? raised(situation, move.option)
                     : move.change == SET_TO_LIMIT ? obstacle->limit
                                                   : obstacle->wanted;
    return amount > 0 && works_at(situation, move.option, amount)
               ? with_amount(situation, move.option, amount)
               : (Remedy){0};
}

typedef VEC(Remedy) RemedyList;

static void try_moves(RemedyList *found, const Situation *situation)
{
    const Obstacle *obstacle = situation->obstacle;
    const Move *move = moves[obstacle->kind];
    /* First the obstacle's own option, where the table cannot name it. */
    Move own = {obstacle->option, obstacle->option == OPT_EXCLUSIVE ? REMOVE : LOWER};
    bool has_own = is_gres_option(own.option) || own.option == OPT_EXCLUSIVE ||
                   obstacle->kind == OBSTACLE_CPU_LAYOUT || obstacle->kind == OBSTACLE_TMP_DISK ||
                   own.option == OPT_TIME_MIN;
    for (size_t i = !has_own;
         i <= MOST_MOVES && found->count < MOST_REMEDIES && (!i || move[i - 1].option); i++) {
        Remedy remedy = try_move(situation, i ? move[i - 1] : own);
        if (remedy.option && (!found->count || VEC_LAST(*found)->option != remedy.option))
            VEC_PUSH(situation->arena, *found, remedy);
    }
}

static void try_gres_types(RemedyList *found, const Situation *situation)
{
    const Obstacle *obstacle = situation->obstacle;
    StrList tried = {0};
    size_t most = found->count + MOST_REMEDIES;
    if (!obstacle->type.len || !is_gres_option(obstacle->option) || !obstacle->partition)
        return;
    VEC_EACH (class, obstacle->partition->classes)
        VEC_EACH (gres, (*class)->gres) {
            if (found->count == most || !gres->type.len || !str_equal(gres->name, obstacle->name) ||
                str_list_has(&tried, gres->type))
                continue;
            VEC_PUSH(situation->arena, tried, gres->type);
            Remedy remedy = {.option = obstacle->option,
                             advice_gres_value(situation, obstacle->option, gres->type, 0)};
            if (remedy.value.len && works(situation, remedy))
                VEC_PUSH(situation->arena, *found, remedy);
        }
}

static void try_partitions(RemedyList *found, const Situation *situation)
{
    const Cluster *cluster = situation->cluster;
    size_t most = found->count + MOST_REMEDIES;
    for (size_t i = 0;
         i < cluster->partitions.count && i < MOST_PARTITIONS_TRIED && found->count < most; i++) {
        const Partition *partition = &cluster->partitions.items[i];
        Remedy remedy = {.option = OPT_PARTITION, partition->name};
        if (!partition->hidden && works(situation, remedy))
            VEC_PUSH(situation->arena, *found, remedy);
    }
}

static Str general_help(const Situation *situation)
{
    const Obstacle *obstacle = situation->obstacle;
    switch (obstacle->kind) {
    case OBSTACLE_ARRAY_SIZE:
        return STR(
            "submit several arrays, and add an offset to $SLURM_ARRAY_TASK_ID in the script");
    case OBSTACLE_NEEDS_CONS_TRES:
        return STR(
            "ask for GPUs with --gres=gpu:COUNT, which counts per node, and for CPUs and memory with --cpus-per-task and --mem");
    case OBSTACLE_LICENCE_COUNT:
        return str_format(situation->arena, "ask for at most %.*s:%" PRId64,
                          STR_ARG(obstacle->name), obstacle->limit);
    default:
        return STR(
            "no single change makes it fit; `sbgen cluster show` lists the partitions and their nodes");
    }
}

static RemedyList find_remedies(const Situation *situation)
{
    RemedyList found = {0};
    if (situation->fit->partition)
        try_moves(&found, situation);
    try_gres_types(&found, situation);
    if (!found.count || !situation->step_by_step)
        try_partitions(&found, situation);
    return found;
}

/* Other changes take resources away, or are a matter of choice. */
static bool is_evident(const Obstacle *obstacle, const Remedy *remedy)
{
    ObstacleKind kind = obstacle->kind;
    return remedy->option != OPT_PARTITION &&
           (kind == OBSTACLE_TIME || kind == OBSTACLE_QOS_TIME || kind == OBSTACLE_TASKS_AS_NODES ||
            kind == OBSTACLE_STEP_CPUS);
}

void advice_on_changes(Advice *advice, const Situation *situation)
{
    RemedyList found = find_remedies(situation);
    bool runs = found.count &&
                (situation->fit->obstacles.count == 1 || found.items[0].option == OPT_PARTITION);
    if (!found.count) {
        Situation lenient = *situation;
        lenient.step_by_step = true;
        found = find_remedies(&lenient);
    }
    if (!found.count) {
        advice->help = general_help(situation);
        return;
    }
    if (is_evident(situation->obstacle, found.items)) {
        advice->fix = found.items[0];
        advice->fix.same_intent = situation->obstacle->kind == OBSTACLE_STEP_CPUS;
    }
    StrList changes = {0};
    VEC_EACH (remedy, found)
        VEC_PUSH(situation->arena, changes,
                 str_format(situation->arena, "%s --%s%s%.*s",
                            remedy->value.len ? "with" : "without",
                            option_get(remedy->option)->name.ptr, remedy->value.len ? "=" : "",
                            STR_ARG(remedy->value)));
    Buf help = buf_new(situation->arena);
    buf_puts(&help, runs ? "it would run "
                         : "more than one thing is in its way; it would get past this one ");
    buf_join(&help, &changes, "or");
    advice->help = buf_str(&help);
}
