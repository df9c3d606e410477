#include "submit/restate.h"

#include "job/normalise/steps.h"
#include "lint/directive_edit.h"
#include "lint/edits.h"
#include "slurm/values/memory.h"

static _Noreturn void refuse(Arena *arena, const char *reason)
{
    arena_fail(arena, SBGEN_ERROR_REFUSED, "%s", reason);
}

/* Where a site takes no option for memory, the job gets the default, which may be enough. */
static void leave_memory_to_default(Draft *draft, const Fit *before)
{
    OptionId id = request_first_of(&draft->request, memory_options);
    Str objection = id ? draft_objection(draft, id) : (Str){0};
    if (!objection.len)
        return;
    draft_remove(draft, SBGEN_FIX_SAFE, id, objection);
    if (!before->allocation.memory_mib ||
        draft_fit(draft).allocation.memory_mib < before->allocation.memory_mib)
        refuse(draft->arena, "no option that the site accepts is sure to give as much memory");
}

static bool has_equal_cores(const Fit *fit)
{
    VEC_EACH (class, fit->classes)
        if ((*class)->threads_per_core != fit->classes.items[0]->threads_per_core)
            return false;
    return true;
}

/* Slurm multiplies --mem-per-cpu by the CPUs that it allocates, which are whole cores. */
static void share_among_allocated_cpus(Draft *draft, const Fit *before)
{
    const Allocation *had = &before->allocation;
    if (!had->memory_mib || !has_equal_cores(before) || had->nodes != 1)
        return;
    Str each = memory_print(draft->arena, number_divide_up(had->memory_mib, had->cpus));
    draft_set(draft, SBGEN_FIX_SAFE, OPT_MEM_PER_CPU, each, STR(""));
}

static void keep_memory(Draft *draft, OptionId given, const Fit *before)
{
    leave_memory_to_default(draft, before);
    if (given == OPT_MEM_PER_CPU ||
        request_first_of(&draft->request, memory_options) != OPT_MEM_PER_CPU)
        return;
    Shape shape = draft_shape(draft);
    if (request_has(&draft->request, OPT_EXCLUSIVE) || before->allocation.whole_nodes ||
        (shape.nodes.least > 1 && !range_is_exact(shape.tasks_per_node)))
        refuse(draft->arena, "the job's memory cannot be divided among its CPUs, because their "
                             "number on each node is not known");
    share_among_allocated_cpus(draft, before);
}

static ChangeList changes_for(Draft draft)
{
    Draft original = draft;
    use_site_syntax_for_resources(&draft);
    OptionId memory = request_first_of(&original.request, memory_options);
    if (!draft.latest && (!memory || draft_accepts(&original, memory)))
        return (ChangeList){0};
    Fit before = draft_fit(&original);
    keep_memory(&draft, memory, &before);
    if (before.placed && !draft_fit(&draft).placed)
        refuse(draft.arena, "the job would not start with the options that the site accepts");
    ChangeList changes = draft_changes(&draft);
    VEC_EACH (change, changes)
        if (change->safety != SBGEN_FIX_SAFE)
            refuse(draft.arena, "with the options that the site accepts, each task would see "
                                "other GPUs");
    return changes;
}

static const Job *job_of(Arena *arena, const Context *context, const SbatchCall *call)
{
    Release release = release_of(context->release);
    return call_job(arena, call, &context->host, &release);
}

/* Only a job of one component on this cluster has changes. */
static ChangeList read_changes(Arena *arena, const Context *context, const SbatchCall *call)
{
    Release release = release_of(context->release);
    const Job *job = job_of(arena, context, call);
    if (job->requests.count > 1 || request_has(job->requests.items, OPT_CLUSTERS))
        return (ChangeList){0};
    return changes_for((Draft){.arena = arena,
                               .release = &release,
                               .cluster = context->site->cluster,
                               .policy = context->site->policy,
                               .request = job->requests.items[0],
                               .is_script = true});
}

/* Every mention of an option goes, or an earlier one would take over. */
static bool is_replaced(const ChangeList *changes, const Argument *argument)
{
    OptionId id = argument->option ? argument->option->id : OPT_NONE;
    VEC_EACH (change, *changes)
        if (change_old_option(change) == id)
            return true;
    return false;
}

/* Slurm sets a variable for each of these options only when the job has it. */
static void require_unread_variable(Arena *arena, Str script, OptionId id)
{
    Buf name = buf_new(arena);
    buf_puts(&name, "SLURM_");
    for (const char *c = id == OPT_MEM ? "mem-per-node" : option_get(id)->name.ptr; *c; c++)
        buf_char(&name, (char)(*c == '-' ? '_' : *c - 'a' + 'A'));
    for (size_t at; (at = str_search(script, buf_str(&name))) < script.len;) {
        script = str_from(script, at + name.len);
        if (!str_name_length(script))
            arena_fail(arena, SBGEN_ERROR_REFUSED,
                       "the script reads %s, which Slurm sets only with --%s", buf_str(&name).ptr,
                       option_get(id)->name.ptr);
    }
}

/* The edits that remove neighbours on one line overlap, so they take several rounds. */
static bool remove_some_directives(Arena *arena, const Context *context, SbatchCall *call,
                                   const ChangeList *changes)
{
    const Job *job = job_of(arena, context, call);
    Claims claims = claims_new(arena, call->source.text);
    EditList edits = {0};
    VEC_EACH (given, job->given) {
        Finding removal = {.arena = arena, .source = &call->source};
        if (is_replaced(changes, given->argument) &&
            directive_remove(&removal, SBGEN_FIX_SAFE, given->argument) &&
            claims_add(claims, &removal.edits))
            VEC_PUSH(arena, edits, removal.edits.items[0]);
    }
    call->source.text = edits_apply_all(arena, call->source.text, edits);
    return edits.count > 0;
}

/* An option goes into the script if the one that it replaces was there. */
static void add_options(Arena *arena, const Context *context, SbatchCall *call,
                        const ChangeList *changes)
{
    const Request *request = job_of(arena, context, call)->requests.items;
    Finding addition = {.arena = arena, .source = &call->source};
    VEC_EACH (change, *changes) {
        if (!change->after)
            continue;
        Str value = change->after->argument->value;
        if (!change->before || !argument_is_directive(change->before->argument) ||
            !directive_add(&addition, SBGEN_FIX_SAFE, request, change->option, value))
            call_add_option(arena, call, directive_text(arena, change->option, value).ptr);
    }
    call->source.text = edits_apply_all(arena, call->source.text, addition.edits);
}

static Str setting_text(Arena *arena, const Setting *setting)
{
    return directive_text(arena, setting->argument->option->id, setting->argument->value);
}

static Str describe(Arena *arena, const ChangeList *changes)
{
    StrList parts = {0};
    VEC_EACH (change, *changes) {
        Str old = change->before ? setting_text(arena, change->before) : (Str){0},
            new = change->after ? setting_text(arena, change->after) : (Str){0};
        VEC_PUSH(arena, parts,
                 !new.len   ? str_format(arena, "removed %s", old.ptr)
                 : !old.len ? str_format(arena, "added %s", new.ptr)
                            : str_format(arena, "replaced %s with %s", old.ptr, new.ptr));
    }
    return str_join(arena, &parts, "and");
}

Restatement restate(Arena *arena, const Context *context, const SbatchCall *original)
{
    SbatchCall call = *original;
    ChangeList changes = read_changes(arena, context, &call);
    if (!changes.count)
        return (Restatement){call, {0}};
    VEC_EACH (change, changes)
        if (change->before && (!change->after || change_old_option(change) != change->option))
            require_unread_variable(arena, call.source.text, change_old_option(change));
    VEC_EACH (argument, original->given)
        if (is_replaced(&changes, argument))
            call_remove_option(arena, &call, argument);
    while (remove_some_directives(arena, context, &call, &changes))
        continue;
    add_options(arena, context, &call, &changes);
    if (read_changes(arena, context, &call).count)
        refuse(arena, "an option cannot be changed where it is given, as in an SBATCH_ variable");
    return (Restatement){call, describe(arena, &changes)};
}
