#include "render/spec/job_spec.h"

#include "lint/directive_edit.h"
#include "render/pipeline/pipeline.h"
#include "render/spec/migrate.h"
#include "render/spec/new_job.h"

/* One way to ask for a thing replaces the other ways of weaker sources. */
static void drop_weaker_alternatives(Draft *layers, const Request *before, const Setting *setting)
{
    const OptionId *alternatives = alternatives_of(setting);
    if (!alternatives)
        return;
    LIST_EACH (other, alternatives) {
        const Setting *weaker = layers->request.settings[*other];
        if (!weaker || weaker != before->settings[*other] ||
            weaker->argument->origin > setting->argument->origin)
            continue;
        if (*other == OPT_GRES)
            draft_set_gres(layers, SBGEN_FIX_SAFE, STR("gpu"), NULL, (Str){0});
        else
            layers->request.settings[*other] = NULL;
    }
}

static void lay_over(Draft *layers, const ArgumentList *options)
{
    Request before = layers->request;
    VEC_EACH (argument, *options)
        if (argument->option) {
            request_apply(layers->arena, &layers->request, argument, layers->release);
            const Setting *setting = layers->request.settings[argument->option->id];
            if (setting)
                drop_weaker_alternatives(layers, &before, setting);
        }
}

typedef struct {
    const JobSpec *spec;
    SpecLayer *layer;
    Str name, value;
    Origin origin;
} Default;

static void set_default(Arena *arena, void *argument)
{
    (void)arena;
    const Default *entry = argument;
    spec_layer_set_text(entry->spec, entry->layer, entry->name, entry->value, entry->origin);
}

static void add_default(Default entry, Str source)
{
    sbgen_error error;
    if (!arena_attempt(entry.spec->arena, set_default, &entry, &error))
        arena_fail(entry.spec->arena, SBGEN_ERROR_INPUT, "%.*s: %s", STR_ARG(source),
                   error.message);
}

/* A script keeps its own values, but for those that say who submits it. */
static bool is_personal(OptionId id)
{
    return id == OPT_ACCOUNT || id == OPT_MAIL_USER;
}

static SpecLayer personal_defaults(const JobSpec *spec)
{
    SpecLayer layer = {0};
    VEC_EACH (entry, spec->context->site->config.defaults) {
        const Option *option = option_named(entry->key);
        if (option && (!spec->script || is_personal(option->id)))
            add_default((Default){spec, &layer, entry->key, entry->value,
                                  spec->script ? ORIGIN_COMMAND_LINE : ORIGIN_CONFIGURATION},
                        entry->source);
    }
    return layer;
}

Request job_spec_request(const JobSpec *spec, const NamedValueList *defaults)
{
    Draft layers = {.arena = spec->arena, .release = spec->release};
    if (spec->script)
        layers.request = migrate_read(spec->arena, spec->script, spec->release);
    SpecLayer personal = personal_defaults(spec), templates = {0};
    lay_over(&layers, &personal.options);
    if (defaults)
        VEC_EACH (entry, *defaults)
            add_default((Default){spec, &templates, entry->name, entry->value, ORIGIN_TEMPLATE},
                        STR("the template"));
    lay_over(&layers, &templates.options);
    lay_over(&layers, &spec->shared.options);
    lay_over(&layers, &spec->loaded.options);
    lay_over(&layers, &spec->given.options);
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

void job_spec_derive(JobSpec *spec)
{
    spec->given.options = latest_of_each(spec->arena, &spec->given.options);
    spec->asked = job_spec_request(spec, NULL);
    spec->resolved = NULL;
}

int64_t job_spec_vram_mib(const JobSpec *spec)
{
    return spec->given.vram_mib    ? spec->given.vram_mib
           : spec->loaded.vram_mib ? spec->loaded.vram_mib
                                   : spec->shared.vram_mib;
}

static void put_swept(Arena *arena, SweepFields *fields, const SweepField *field)
{
    VEC_EACH (other, *fields)
        if (str_equal(other->name, field->name)) {
            *other = *field;
            return;
        }
    VEC_PUSH(arena, *fields, *field);
}

static void append_layer(Arena *arena, SpecLayer *all, const SpecLayer *more)
{
    VEC_APPEND(arena, all->options, more->options);
    VEC_APPEND(arena, all->body.modules, more->body.modules);
    VEC_APPEND(arena, all->body.environment, more->body.environment);
    VEC_APPEND(arena, all->body.setup, more->body.setup);
    VEC_APPEND(arena, all->body.parameters, more->body.parameters);
    VEC_EACH (field, more->swept)
        put_swept(arena, &all->swept, field);
    all->sheet = more->sheet ? more->sheet : all->sheet;
    all->throttle = more->throttle ? more->throttle : all->throttle;
    all->vram_mib = more->vram_mib ? more->vram_mib : all->vram_mib;
    all->templates = more->templates.count ? more->templates : all->templates;
    if (more->body.conda.len || more->body.venv.len) {
        all->body.conda = more->body.conda;
        all->body.venv = more->body.venv;
    }
    if (more->body.command.count || more->body.shell_command.len) {
        all->body.command = more->body.command;
        all->body.shell_command = more->body.shell_command;
    }
}

/* Each of them sets its variable in the user's shell. */
static const char *conda_program(const Host *host)
{
    Str mamba = str_of(host_variable(host, "MAMBA_EXE"));
    if (!mamba.len || host_variable(host, "CONDA_EXE"))
        return "conda";
    return str_ends(mamba, "micromamba") ? "micromamba" : "mamba";
}

SpecLayer job_spec_merged(const JobSpec *spec)
{
    SpecLayer all = {.body = {.release = spec->release,
                              .programs = spec->context->site->programs,
                              .conda_program = conda_program(&spec->context->host)}};
    append_layer(spec->arena, &all, &spec->shared);
    append_layer(spec->arena, &all, &spec->loaded);
    append_layer(spec->arena, &all, &spec->given);
    return all;
}

Draft job_spec_draft(const JobSpec *spec, const Request *request, Layout layout)
{
    const Site *site = spec->context->site;
    const Setting *clusters = request_known(request, OPT_CLUSTERS);
    bool is_elsewhere = site->cluster && clusters &&
                        clusters->argument->origin != ORIGIN_DIRECTIVE &&
                        !str_equal_nocase(clusters->argument->value, site->cluster->name);
    return (Draft){
        .arena = spec->arena,
        .release = spec->release,
        .cluster = is_elsewhere ? NULL : site->cluster,
        .policy = is_elsewhere ? NULL : site->policy,
        .request = *request,
        .layout = layout,
        .vram_mib = job_spec_vram_mib(spec),
        .is_script = spec->script != NULL,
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

/* Slurm gives a job one task on one node, and one GPU can only be that task's. */
static bool is_routine(const Change *change, const Shape *shape)
{
    static const OptionId counts[] = {OPT_NODES, OPT_NTASKS, OPT_NTASKS_PER_NODE, OPT_GPUS_PER_TASK,
                                      OPT_NONE};
    return shape->tasks.most == 1 && shape->gpus.most <= 1 && change->safety == SBGEN_FIX_SAFE &&
           options_have(counts, change->option) &&
           !str_has(change->after ? change->after->argument->value : STR(""), ':') &&
           (!change->before || change->before->number == 1);
}

static sbgen_change publish(const JobSpec *spec, const Change *change, const Shape *shape)
{
    Arena *arena = spec->arena, *lasting = spec->lasting;
    Str before = text_of(arena, change_old_option(change), change->before),
        after = text_of(arena, change->option, change->after);
    Str description =
        str_printable(arena, str_format(arena, "%s %.*s%s%.*s: %.*s",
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
        .description = str_cstring(lasting, description),
        .is_routine = !spec->script && is_routine(change, shape),
    };
}

ResolvedSpec *job_spec_resolve(const JobSpec *spec)
{
    Arena *arena = spec->arena;
    ResolvedSpec *resolved = ARENA_NEW(arena, ResolvedSpec);
    resolved->layer = job_spec_merged(spec);
    if (spec->stages.count) {
        pipeline_resolve(spec, resolved);
        return resolved;
    }
    arena_watch_limits(arena);
    if (spec->script)
        resolved->draft = migrate_normalise(spec, &resolved->layer);
    else
        new_job_resolve(spec, resolved);
    for (const char *limit; (limit = arena_next_limit(arena));)
        VEC_PUSH(arena, resolved->own_notes, str_of(limit));
    ChangeList changes = draft_changes(&resolved->draft);
    Shape shape = draft_shape(&resolved->draft);
    VEC_EACH (change, changes)
        VEC_PUSH(spec->lasting, resolved->changes, publish(spec, change, &shape));
    return resolved;
}
