#include "api/request.h"

#include "api/text.h"
#include "lane/write.h"
#include "slurm/memory.h"

typedef struct {
    Order *order;
    OrderWork *work;
    const void *argument;
} OrderCall;

/* A copy of the order that works in its spare arena. */
static Order in_spare_arena(const Order *order)
{
    Order copy = *order;
    arena_reset(copy.spare);
    copy.arena = copy.spare;
    return copy;
}

/* What the copy has derived takes the place of the order's. */
static void commit(Order *order, Order copy)
{
    copy.arena = copy.lasting;
    copy.spare = order->derived;
    copy.derived = order->spare;
    *order = copy;
}

static void change(Arena *arena, void *argument)
{
    (void)arena;
    const OrderCall *call = argument;
    Order copy = *call->order;
    call->work(&copy, call->argument);
    copy = in_spare_arena(&copy);
    order_derive(&copy);
    commit(call->order, copy);
}

sbgen_status api_change_order(Order *order, OrderWork *work, const void *argument,
                              sbgen_error *error)
{
    return arena_run(order->lasting, change, &(OrderCall){order, work, argument}, error);
}

static void use_plan(Arena *arena, void *argument)
{
    const OrderCall *call = argument;
    if (lane_tool(call->order))
        arena_fail(arena, SBGEN_ERROR_USAGE,
                   "this template makes a lane, not a job script: use sbgen_lane_new");
    Order copy = in_spare_arena(call->order);
    bool is_planned = copy.plan;
    if (!is_planned) {
        order_derive(&copy);
        copy.plan = order_plan(&copy);
    }
    if (call->work)
        call->work(&copy, call->argument);
    if (!is_planned)
        commit(call->order, copy);
}

sbgen_status api_use_plan(Order *order, OrderWork *work, const void *argument, sbgen_error *error)
{
    return arena_run(order->lasting, use_plan, &(OrderCall){order, work, argument}, error);
}

Str api_text_argument(Arena *arena, const char *text)
{
    if (!text)
        arena_fail(arena, SBGEN_ERROR_USAGE, "a text that is needed is NULL");
    return str_copy(arena, str_of(text));
}

typedef struct {
    const Context *context;
    Order *order;
} Opening;

static void open_order(Arena *arena, void *argument)
{
    Opening *opening = argument;
    if (!opening->context)
        arena_fail(arena, SBGEN_ERROR_USAGE, "a request needs a context");
    Order *order = ARENA_NEW(arena, Order);
    *order = (Order){.arena = arena, .lasting = arena, .context = opening->context};
    order->derived = arena_child(arena);
    order->spare = arena_child(arena);
    order->values_read = ARENA_ARRAY(arena, const char *, OPTION_COUNT);
    order->release = ARENA_NEW(arena, Release);
    *order->release = release_of(opening->context->release);
    order_derive(order);
    opening->order = order;
}

sbgen_status sbgen_request_new(sbgen_request **request, const sbgen_context *context,
                               sbgen_error *error)
{
    Opening opening = {.context = context};
    Arena *arena;
    sbgen_status status = arena_run_and_keep(&arena, open_order, &opening, error);
    *request = opening.order;
    return status;
}

void sbgen_request_free(sbgen_request *request)
{
    arena_free(request ? request->lasting : NULL);
}

static void set_option(Order *order, const void *argument)
{
    const char *const *pair = argument;
    Str value = str_of(pair[1]);
    wishes_set(order, &order->given, api_text_argument(order->arena, pair[0]),
               pair[1] ? &value : NULL, ORIGIN_COMMAND_LINE);
}

sbgen_status sbgen_request_set(sbgen_request *request, const char *option, const char *value,
                               sbgen_error *error)
{
    return api_change_order(request, set_option, (const char *[]){option, value}, error);
}

static void set_options(Order *order, const void *argument)
{
    WordList words = {0};
    for (const char *const *word = argument; word && *word; word++)
        VEC_PUSH(order->arena, words, (Word){.text = api_text_argument(order->arena, *word)});
    wishes_set_words(order, &order->given, &words, ORIGIN_COMMAND_LINE);
}

sbgen_status sbgen_request_set_options(sbgen_request *request, const char *const *words,
                                       sbgen_error *error)
{
    return api_change_order(request, set_options, words, error);
}

typedef struct {
    const char *option;
    int64_t number;
    Str (*print)(Arena *arena, int64_t number);
    const char *gpu_type;
} Amount;

static void set_amount(Order *order, const void *argument)
{
    const Amount *amount = argument;
    Arena *arena = order->arena;
    int64_t least = str_is(str_of(amount->option), "gpus") ? 0 : 1;
    if (amount->number < least)
        arena_fail(arena, SBGEN_ERROR_USAGE, "--%s is at least %" PRId64 ", not %" PRId64,
                   amount->option, least, amount->number);
    Str type = amount->number ? str_of(amount->gpu_type) : (Str){0};
    if (str_has(type, ':') || str_has(type, ','))
        arena_fail(arena, SBGEN_ERROR_USAGE, "`%s` is not the name of one GPU type", type.ptr);
    Str value = amount->print ? amount->print(arena, amount->number)
                              : str_format(arena, "%.*s%s%" PRId64, STR_ARG(type),
                                           type.len ? ":" : "", amount->number);
    wishes_set(order, &order->given, str_of(amount->option), &value, ORIGIN_COMMAND_LINE);
}

sbgen_status sbgen_request_set_nodes(sbgen_request *request, int64_t count, sbgen_error *error)
{
    return api_change_order(request, set_amount, &(Amount){.option = "nodes", .number = count},
                            error);
}

sbgen_status sbgen_request_set_tasks(sbgen_request *request, int64_t count, sbgen_error *error)
{
    return api_change_order(request, set_amount, &(Amount){.option = "ntasks", .number = count},
                            error);
}

sbgen_status sbgen_request_set_cpus_per_task(sbgen_request *request, int64_t count,
                                             sbgen_error *error)
{
    return api_change_order(request, set_amount,
                            &(Amount){.option = "cpus-per-task", .number = count}, error);
}

sbgen_status sbgen_request_set_gpus(sbgen_request *request, int64_t count, const char *type,
                                    sbgen_error *error)
{
    return api_change_order(request, set_amount, &(Amount){"gpus", count, NULL, type}, error);
}

sbgen_status sbgen_request_set_memory_mib(sbgen_request *request, int64_t mib, sbgen_error *error)
{
    return api_change_order(request, set_amount, &(Amount){"mem", mib, memory_print, NULL}, error);
}

sbgen_status sbgen_request_set_vram_mib(sbgen_request *request, int64_t mib, sbgen_error *error)
{
    return api_change_order(request, set_amount, &(Amount){"vram", mib, memory_print, NULL}, error);
}

sbgen_status sbgen_request_set_time_minutes(sbgen_request *request, int64_t minutes,
                                            sbgen_error *error)
{
    return api_change_order(request, set_amount, &(Amount){"time", minutes, duration_print, NULL},
                            error);
}

sbgen_status sbgen_request_normalise(sbgen_request *request, sbgen_error *error)
{
    return api_use_plan(request, NULL, NULL, error);
}

static const Request *current_request(const Order *order)
{
    return order->plan ? &order->plan->draft.request : &order->asked;
}

typedef struct {
    const Order *order;
    Str name;
    const char *value;
} Reading;

static void read_value(Arena *arena, void *argument)
{
    Reading *reading = argument;
    const Order *order = reading->order;
    const Option *option = option_named(reading->name);
    const Setting *setting = option ? current_request(order)->settings[option->id] : NULL;
    int64_t vram = order->plan ? order->plan->draft.vram_mib : order_vram_mib(order);
    if (!setting && !(vram && str_is(reading->name, "vram")))
        return;
    Str value =
        setting ? setting->argument->value : memory_print(in_spare_arena(order).arena, vram);
    const char **last = &order->values_read[setting ? option->id : OPT_NONE];
    if (!*last || !str_is(value, *last))
        *last = str_cstring(arena, value);
    reading->value = *last;
}

const char *sbgen_request_get(const sbgen_request *request, const char *option)
{
    Reading reading = {request, str_of(option), NULL};
    arena_run(request->lasting, read_value, &reading, NULL);
    return reading.value;
}

size_t sbgen_request_change_count(const sbgen_request *request)
{
    return request->plan ? request->plan->changes.count : 0;
}

const sbgen_change *sbgen_request_change(const sbgen_request *request, size_t index)
{
    return index < sbgen_request_change_count(request) ? &request->plan->changes.items[index]
                                                       : NULL;
}

typedef struct {
    const Order *order;
    sbgen_verdict *verdict;
} Judging;

static Str judge(Arena *arena, const void *argument)
{
    const Judging *judging = argument;
    const Order *order = judging->order;
    Draft draft = order_draft(order, current_request(order), LAYOUT_ANY);
    draft.vram_mib = order->plan ? 0 : draft.vram_mib;
    draft.arena = arena;
    return draft_judge(draft, judging->verdict);
}

sbgen_status sbgen_request_fit(sbgen_verdict *verdict, sbgen_text *reason,
                               const sbgen_request *request, sbgen_error *error)
{
    sbgen_text unwanted = {0};
    *verdict = SBGEN_VERDICT_OK;
    sbgen_status status =
        api_make_text(reason ? reason : &unwanted, judge, &(Judging){request, verdict}, error);
    sbgen_text_dispose(&unwanted);
    return status;
}
