/* An order's script, which is handed over only if the linter has nothing against it. */
#include "render/header.h"
#include "render/order.h"
#include "render/port.h"

Str finding_sentence(const Finding *finding)
{
    return str_format(finding->arena, "%.*s%s%.*s", STR_ARG(finding->message),
                      finding->help.len ? "; " : "", STR_ARG(finding->help));
}

FindingList order_lint(const Order *order, Str script)
{
    Source *source = ARENA_NEW(order->arena, Source);
    *source = (Source){"job.sh", script};
    Context context = *order->context;
    context.command_line = (WordList){0};
    Report report = {.arena = order->arena};
    report_add(&report, &context, lint_script(order->arena, &context, source));
    return report.files.items->findings;
}

static void add_note(Arena *arena, Plan *plan, Str text)
{
    Buf note = buf_new(arena);
    buf_printable(&note, text);
    VEC_PUSH(arena, plan->notes, buf_str(&note));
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
            add_note(arena, plan,
                     str_format(arena, "%s is set, and sbatch prefers it to the script's --%s",
                                *entry, written->argument->option->name.ptr));
    }
    VEC_PUSH(arena, kept, NULL);
    host.environment = kept.items;
    return host;
}

/* A script that is carried over stays its author's: only errors hold it back. */
static void vet(const Order *order, Plan *plan, Str script)
{
    Arena *arena = order->arena;
    plan->notes = (StrList){0};
    Context context = *order->context;
    context.host = host_without_overrides(order, plan);
    FindingList findings = order_lint(&(Order){.arena = arena, .context = &context}, script);
    Buf refusal = buf_new(arena);
    VEC_EACH (entry, findings) {
        const Finding *finding = *entry;
        Str text = str_format(arena, "%s [%s]", finding_sentence(finding).ptr, finding->rule->name);
        if (finding->severity >= (order->script ? SBGEN_ERROR : SBGEN_WARNING))
            buf_format(&refusal, "%s%s", refusal.len ? "\n" : "", text.ptr);
        else
            add_note(arena, plan, text);
    }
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
    Str script = order->script ? port_write(order, &plan->draft) : write_script(order->arena, plan);
    vet(order, plan, script);
    return script;
}
