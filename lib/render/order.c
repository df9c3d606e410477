#include "render/order.h"

#include "lint/directive_edit.h"
#include "render/command_intent.h"
#include "render/port.h"

/* One way to ask for a thing replaces the other ways of weaker sources. */
static void displace_relatives(Draft *layers, const Setting *setting)
{
    const OptionId *family = family_of(setting);
    if (!family)
        return;
    LIST_EACH (other, family) {
        const Setting *weaker = layers->request.settings[*other];
        if (!weaker || weaker->argument->origin >= setting->argument->origin)
            continue;
        if (*other == OPT_GRES)
            draft_set_gres(layers, SBGEN_FIX_SAFE, STR("gpu"), NULL, (Str){0});
        else
            layers->request.settings[*other] = NULL;
    }
}

static void lay_over(Draft *layers, const ArgumentList *options)
{
    VEC_EACH (argument, *options)
        if (argument->option) {
            request_apply(layers->arena, &layers->request, argument, layers->release);
            const Setting *setting = layers->request.settings[argument->option->id];
            if (setting)
                displace_relatives(layers, setting);
        }
}

typedef struct {
    const Order *order;
    Wishes *wishes;
    Str name, value;
    Origin origin;
} Default;

static void set_default(Arena *arena, void *argument)
{
    (void)arena;
    const Default *entry = argument;
    wishes_set_text(entry->order, entry->wishes, entry->name, entry->value, entry->origin);
}

static void add_default(Default entry, Str source)
{
    sbgen_error error;
    if (!arena_attempt(entry.order->arena, set_default, &entry, &error))
        arena_fail(entry.order->arena, SBGEN_ERROR_INPUT, "%.*s: %s", STR_ARG(source),
                   error.message);
}

/* A script keeps its own values, but for those that say who submits it. */
static bool is_personal(OptionId id)
{
    return id == OPT_ACCOUNT || id == OPT_MAIL_USER;
}

static Wishes personal_defaults(const Order *order)
{
    Wishes wishes = {0};
    VEC_EACH (entry, order->context->site->config.defaults) {
        const Option *option = option_named(entry->key);
        if (option && (!order->script || is_personal(option->id)))
            add_default((Default){order, &wishes, entry->key, entry->value,
                                  order->script ? ORIGIN_COMMAND_LINE : ORIGIN_CONFIGURATION},
                        entry->source);
    }
    return wishes;
}

Request order_request(const Order *order, const NamedValueList *defaults)
{
    Draft layers = {.arena = order->arena, .release = order->release};
    if (order->script)
        layers.request = port_read(order->arena, order->script, order->release);
    Wishes personal = personal_defaults(order), templates = {0};
    lay_over(&layers, &personal.options);
    if (defaults)
        VEC_EACH (entry, *defaults)
            add_default((Default){order, &templates, entry->name, entry->value, ORIGIN_SPEC},
                        STR("the template"));
    lay_over(&layers, &templates.options);
    lay_over(&layers, &order->loaded.options);
    lay_over(&layers, &order->given.options);
    return layers.request;
}

/* A copy without the options that were given again later, so that the list stays short however
 * often a caller changes a value. */
static ArgumentList latest_of_each(Arena *arena, const ArgumentList *arguments)
{
    const Argument *latest[OPTION_COUNT] = {0};
    VEC_EACH (argument, *arguments)
        if (argument->option)
            latest[argument->option->id] = argument;
    ArgumentList kept = {0};
    VEC_EACH (argument, *arguments)
        if (!argument->option || latest[argument->option->id] == argument)
            VEC_PUSH(arena, kept, *argument);
    return kept;
}

void order_derive(Order *order)
{
    order->given.options = latest_of_each(order->arena, &order->given.options);
    order->given.repaired = latest_of_each(order->arena, &order->given.repaired);
    order->asked = order_request(order, NULL);
    order->plan = NULL;
}

int64_t order_vram_mib(const Order *order)
{
    return order->given.vram_mib ? order->given.vram_mib : order->loaded.vram_mib;
}

static void append_wishes(Arena *arena, Wishes *all, const Wishes *more)
{
    VEC_EACH (argument, more->options)
        VEC_PUSH(arena, all->options, *argument);
    VEC_EACH (argument, more->repaired)
        VEC_PUSH(arena, all->repaired, *argument);
    VEC_EACH (module, more->body.modules)
        VEC_PUSH(arena, all->body.modules, *module);
    VEC_EACH (variable, more->body.environment)
        VEC_PUSH(arena, all->body.environment, *variable);
    VEC_EACH (text, more->body.setup)
        VEC_PUSH(arena, all->body.setup, *text);
    VEC_EACH (parameter, more->body.parameters)
        VEC_PUSH(arena, all->body.parameters, *parameter);
    all->vram_mib = more->vram_mib ? more->vram_mib : all->vram_mib;
    all->template = more->template.len ? more->template : all->template;
    if (more->body.command.count || more->body.shell_command.len) {
        all->body.command = more->body.command;
        all->body.shell_command = more->body.shell_command;
    }
}

Wishes order_wishes(const Order *order)
{
    Wishes all = {0};
    append_wishes(order->arena, &all, &order->loaded);
    append_wishes(order->arena, &all, &order->given);
    return all;
}

Draft order_draft(const Order *order, const Request *request, Layout layout)
{
    const Site *site = order->context->site;
    const Setting *clusters = request_known(request, OPT_CLUSTERS);
    bool is_elsewhere = site->cluster && clusters &&
                        clusters->argument->origin != ORIGIN_DIRECTIVE &&
                        !str_equal_nocase(clusters->argument->value, site->cluster->name);
    return (Draft){
        .arena = order->arena,
        .release = order->release,
        .cluster = is_elsewhere ? NULL : site->cluster,
        .policy = is_elsewhere ? NULL : site->policy,
        .request = *request,
        .layout = layout,
        .vram_mib = order_vram_mib(order),
        .is_script = order->script != NULL,
    };
}

static const char *value_of(Arena *arena, const Setting *setting)
{
    return setting ? str_cstring(arena, setting->argument->value) : NULL;
}

static Str text_of(Arena *arena, OptionId id, const Setting *setting)
{
    return setting ? directive_text(arena, id, setting->argument->value) : (Str){0};
}

static sbgen_change publish(const Order *order, const Change *change)
{
    Arena *arena = order->arena, *lasting = order->lasting;
    Str before = text_of(arena, change_old_option(change), change->before),
        after = text_of(arena, change->option, change->after);
    Buf description = buf_new(arena);
    buf_printable(&description, str_format(arena, "%s %.*s%s%.*s: %.*s",
                                           !before.len ? "added"
                                           : after.len ? "changed"
                                                       : "removed",
                                           STR_ARG(before), before.len && after.len ? " to " : "",
                                           STR_ARG(after), STR_ARG(change->reason)));
    return (sbgen_change){
        .option = option_get(change->option)->name.ptr,
        .old_option = option_get(change_old_option(change))->name.ptr,
        .old_value = value_of(lasting, change->before),
        .new_value = value_of(lasting, change->after),
        .reason = str_cstring(lasting, change->reason),
        .safety = change->safety,
        .description = str_cstring(lasting, buf_str(&description)),
    };
}

/* A template's warning signal must leave a short job some time to work in. */
static void fit_signal_to_time(const Order *order, Draft *draft)
{
    Str name, lead;
    int64_t seconds, limit = number_times(request_number(&draft->request, OPT_TIME, 0), 60);
    if (!request_has(&order->asked, OPT_SIGNAL) && limit > 0 &&
        str_cut(request_text(&draft->request, OPT_SIGNAL), '@', &name, &lead) &&
        str_to_number(lead, &seconds) && seconds >= limit)
        request_set(order->arena, &draft->request, OPT_SIGNAL,
                    str_format(order->arena, "%.*s@%" PRId64, STR_ARG(name), limit / 2),
                    ORIGIN_DERIVED, order->release);
}

static void plan_new_script(const Order *order, Plan *plan)
{
    Arena *arena = order->arena;
    const Context *context = order->context;
    JobBody *body = &plan->wishes.body;
    body->request = &order->asked;
    body->cluster = order_draft(order, &order->asked, LAYOUT_ANY).cluster;
    body->release = order->release;
    command_require_program(arena, body);
    if (!plan->wishes.template.len)
        command_free_launcher(arena, body);
    plan->template = job_template_choose(arena, &context->host, &context->site->config,
                                         plan->wishes.template, body);
    NamedValueList defaults = job_template_options(arena, plan->template, body);
    Request request = order_request(order, &defaults);
    Draft draft = order_draft(order, &request, plan->template->layout);
    wishes_record_repairs(&plan->wishes, &draft);
    fit_signal_to_time(order, &draft);
    command_lend_counts(&draft, body);
    plan->draft = normalise(draft, plan->template->needs_gpus);
    body->request = &plan->draft.request;
}

Plan *order_plan(const Order *order)
{
    Arena *arena = order->arena;
    Plan *plan = ARENA_NEW(arena, Plan);
    plan->wishes = order_wishes(order);
    if (order->script)
        plan->draft = port_normalise(order, &plan->wishes);
    else
        plan_new_script(order, plan);
    ChangeList changes = draft_changes(&plan->draft);
    VEC_EACH (change, changes)
        VEC_PUSH(order->lasting, plan->changes, publish(order, change));
    return plan;
}
