/* Changing one option of a request, and finding the amount at which the change works. */
#include "base/number.h"
#include "job/fit/advice/advice.h"
#include "job/fit/node.h"
#include "job/shape.h"

enum {
    NEAR_LIMIT_PARTS = 128 /* an amount within one of so many parts of a limit is near it */
};

/* One that is found first may hide the other, except for the time limit, which hides nothing. */
static bool comes_later(ObstacleKind kind, ObstacleKind other)
{
    return kind > other || (kind == OBSTACLE_TIME && other > kind);
}

bool obstacle_may_remain(const AdviceInput *input, ObstacleKind kind)
{
    VEC_EACH (other, input->fit->obstacles)
        if (other != input->obstacle && other->kind == kind)
            return true;
    return input->step_by_step && comes_later(kind, input->obstacle->kind);
}

bool change_works(const AdviceInput *input, OptionValue change)
{
    Arena *scratch = input->scratch;
    arena_reset(scratch);
    Release release = input->release;
    release.assumed = false;
    Request changed = *input->request;
    if (change.value.len)
        request_set(scratch, &changed, change.option, change.value, ORIGIN_DIRECTIVE, &release);
    else
        changed.settings[change.option] = NULL;
    if ((request_has(&changed, OPT_MEM) &&
         (request_has(&changed, OPT_MEM_PER_CPU) || request_has(&changed, OPT_MEM_PER_GPU))) ||
        !shape_resolve(scratch, &changed, &release).known)
        return false;
    Fit fit = fit_request(scratch, input->cluster, &changed, &release);
    /* Where a job gets more CPUs than it asks for, srun may start a task on each. */
    if (change.option == OPT_PARTITION && !input->step_by_step)
        return !fit.obstacles.count &&
               !(fit.allocation.tasks_fill_cpus && fit.allocation.tasks > fit.allocation.nodes);
    VEC_EACH (obstacle, fit.obstacles)
        if (!obstacle_may_remain(input, obstacle->kind))
            return false;
    return true;
}

/* The item that the obstacle is about; GPUs, when it names none. */
static size_t gres_item(const Obstacle *obstacle, const TresList *list)
{
    bool named = obstacle_is_of_nodes(obstacle->kind) && obstacle->name.len;
    size_t i = 0;
    while (i < list->count && !(named ? str_equal(list->items[i].name, obstacle->name) &&
                                            str_equal(list->items[i].type, obstacle->type)
                                      : str_is(list->items[i].name, "gpu")))
        i++;
    return i;
}

Str change_gres_value(const AdviceInput *input, OptionId option, Str type, int64_t count)
{
    const Setting *setting = request_known(input->request, option);
    if (!setting || !options_have(gpu_options, option))
        return (Str){0};
    size_t item = gres_item(input->obstacle, &setting->tres);
    TresList list = {0};
    VEC_APPEND(input->arena, list, setting->tres);
    if (item >= list.count)
        return (Str){0};
    list.items[item].type = type.len ? type : list.items[item].type;
    list.items[item].count = count ? count : list.items[item].count;
    return tres_print(input->arena, &list, option == OPT_GRES ? TRES_OF_GRES : TRES_OF_GPUS);
}

OptionValue change_to_amount(const AdviceInput *input, OptionId option, int64_t amount)
{
    OptionValue change = {.option = option};
    if (options_have(gpu_options, option))
        change.value = change_gres_value(input, option, (Str){0}, amount);
    else if (option == OPT_TIME || option == OPT_TIME_MIN)
        change.value = duration_print(input->arena, amount);
    else if (options_have(memory_options, option) || option == OPT_TMP)
        change.value = memory_print_rounded(input->arena, amount);
    else
        change.value = str_of_number(input->arena, amount);
    return change;
}

static int64_t amount_asked(const AdviceInput *input, OptionId option)
{
    const Setting *setting = request_known(input->request, option);
    if (!setting)
        return 0;
    if (!options_have(gpu_options, option))
        return option == OPT_NODES ? setting->maximum : setting->number;
    size_t item = gres_item(input->obstacle, &setting->tres);
    return item < setting->tres.count ? setting->tres.items[item].count : 0;
}

static bool works_at(const AdviceInput *input, OptionId option, int64_t amount)
{
    return change_works(input, change_to_amount(input, option, amount));
}

/* The amount nearest to `bad` that works, on the way from `good`, which does. Sizes are rounded,
 * so near the end many amounts are the same change. */
static int64_t narrow(const AdviceInput *input, OptionId option, int64_t good, int64_t bad)
{
    Str works = change_to_amount(input, option, good).value, fails = {0};
    for (int64_t middle; (middle = good + (bad - good) / 2) != good;) {
        OptionValue change = change_to_amount(input, option, middle);
        if (str_equal(change.value, works) ||
            (!str_equal(change.value, fails) && change_works(input, change))) {
            good = middle;
            works = change.value;
        } else {
            bad = middle;
            fails = change.value;
        }
    }
    return good;
}

/* The obstacle's limit is mostly the answer, so the search starts just above it. */
int64_t change_lowered(const AdviceInput *input, OptionId option)
{
    int64_t asked = amount_asked(input, option), limit = input->obstacle->limit;
    if (limit > 0 && limit < asked && works_at(input, option, limit)) {
        int64_t above = number_min(number_add(limit, limit / NEAR_LIMIT_PARTS + 1), asked);
        return above < asked && works_at(input, option, above)
                   ? narrow(input, option, above, asked)
                   : narrow(input, option, limit, above);
    }
    for (int64_t amount = asked / 2; amount > 0; amount /= 2)
        if (works_at(input, option, amount))
            return narrow(input, option, amount, number_min(2 * amount + 1, asked));
    return 0;
}

int64_t change_raised(const AdviceInput *input, OptionId option)
{
    int64_t asked = amount_asked(input, option);
    const Partition *partition = input->fit->partition;
    int64_t most = option == OPT_NODES    ? number_min(partition->node_count, partition->max_nodes)
                   : option == OPT_NTASKS ? request_number(input->request, OPT_GPUS, 0)
                                          : input->obstacle->wanted;
    for (int64_t bad = asked; bad < most;) {
        int64_t amount = number_min(number_max(number_times(bad, 2), 1), most);
        if (works_at(input, option, amount))
            return narrow(input, option, amount, bad);
        bad = amount;
    }
    return 0;
}
