/* An order's script, which is handed over only if the linter has nothing against it. */
#include "render/command_intent.h"
#include "render/header.h"
#include "render/order.h"
#include "render/port.h"
#include "render/vet.h"

enum {
    SURPRISINGLY_FEW_MINUTES = 30
};

static void add_note(const Order *order, Plan *plan, Str text)
{
    Buf note = buf_new(order->arena);
    buf_printable(&note, text);
    VEC_PUSH(order->lasting, plan->notes, str_copy(order->lasting, buf_str(&note)));
}

/* A variable such as SBATCH_PARTITION beats the directive. The script is judged without those that
 * do, since it will outlive them, and the user is told. */
static Host host_without_overrides(const Order *order, Plan *plan)
{
    Arena *arena = order->arena;
    Host host = order->context->host;
    VEC(const char *) kept = {0};
    LIST_EACH (entry, host.environment) {
        Str name, value;
        str_cut(str_of(*entry), '=', &name, &value);
        const Setting *written = NULL;
        OPTION_EACH (option)
            if (option->variable && str_is(name, option->variable))
                written = plan->draft.request.settings[option->id];
        if (!written)
            VEC_PUSH(arena, kept, *entry);
        else if (!str_equal(written->argument->value, value))
            add_note(order, plan,
                     str_format(arena, "%s is set, and sbatch prefers it to the script's --%s",
                                *entry, written->argument->option->name.ptr));
    }
    VEC_PUSH(arena, kept, NULL);
    host.environment = kept.items;
    return host;
}

static void add_own_notes(const Order *order, Plan *plan)
{
    Arena *arena = order->arena;
    StrList notes = command_notes(arena, &plan->wishes.body);
    const Draft *draft = &plan->draft;
    Fit fit = draft->cluster && !order->script && !request_has(&draft->request, OPT_TIME)
                  ? draft_fit(draft)
                  : (Fit){0};
    if (fit.placed && fit.minutes <= SURPRISINGLY_FEW_MINUTES)
        VEC_PUSH(arena, notes,
                 str_format(arena,
                            "with no --time, partition %.*s stops the job after %" PRId64
                            " minute%s",
                            STR_ARG(fit.partition->name), fit.minutes, plural(fit.minutes)));
    VEC_EACH (note, order->script_repairs)
        add_note(order, plan, *note);
    VEC_EACH (note, notes)
        add_note(order, plan, *note);
}

/* A script that is carried over stays its author's: only errors hold it back. A folder that is
 * missing is no fault of a script, and can be made before it is submitted. */
static bool holds_back(const Order *order, const Finding *finding)
{
    return finding->severity >= (order->script ? SBGEN_ERROR : SBGEN_WARNING) &&
           strcmp(finding->rule->name, "missing-log-folder") != 0;
}

static void vet(const Order *order, Plan *plan, Str script)
{
    Arena *arena = order->arena;
    plan->notes.count = 0;
    add_own_notes(order, plan);
    Context context = *order->context;
    context.host = host_without_overrides(order, plan);
    FindingList findings = vet_script(arena, context, script);
    Buf refusal = buf_new(arena), warnings = buf_new(arena);
    bool has_error = false;
    VEC_EACH (entry, findings) {
        const Finding *finding = *entry;
        Str text = finding_sentence_with_rule(finding);
        if (!holds_back(order, finding)) {
            add_note(order, plan, text);
            continue;
        }
        buf_format(&refusal, "%s%s", refusal.len ? "\n" : "", text.ptr);
        buf_format(&warnings, "%s%s", warnings.len ? "," : "", finding->rule->name);
        has_error |= finding->severity == SBGEN_ERROR;
    }
    StrList causes = refusal.len ? command_notes(arena, &plan->wishes.body) : (StrList){0};
    VEC_EACH (cause, causes)
        buf_format(&refusal, "\n%.*s", STR_ARG(*cause));
    if (refusal.len && !has_error)
        buf_format(&refusal, "\nif you mean it, --ignore %s writes the script all the same",
                   buf_str(&warnings).ptr);
    if (refusal.len)
        arena_fail(arena, SBGEN_ERROR_REFUSED, "%s", buf_str(&refusal).ptr);
}

static Str write_script(Arena *arena, const Plan *plan)
{
    Buf script = buf_new(arena);
    buf_puts(&script, "#!/bin/bash\n");
    header_write(&script, &plan->draft, &plan->wishes.options);
    buf_char(&script, '\n');
    buf_add(&script, job_template_render(arena, plan->template, &plan->wishes.body));
    return buf_str(&script);
}

Str order_render(const Order *order, Plan *plan)
{
    plan->draft.arena = order->arena; /* the plan may be rendered again and again */
    Str script = order->script ? port_write(order, &plan->draft) : write_script(order->arena, plan);
    vet(order, plan, script);
    return script;
}
