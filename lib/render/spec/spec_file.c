#include "render/spec/spec_file.h"

#include "base/data/json_read.h"
#include "base/data/yaml.h"
#include "base/memory/map.h"
#include "base/system/file.h"
#include "base/text/suggest.h"
#include "render/pipeline/pipeline.h"
#include "schedulers/scheduler.h"
#include "slurm/options/other_options.h"

typedef struct {
    const JobSpec *spec;
    SpecLayer *layer;
    const YamlNode *node;
    Str key;   /* in lower case, with dashes for underscores */
    Str value; /* of an option */
} Entry;

bool is_job_script(const char *path, Str text)
{
    Str name = str_of(path);
    if (str_ends(name, ".yaml") || str_ends(name, ".yml") || str_ends(name, ".json"))
        return false;
    text = str_without_bom(text);
    for (Str rest = text, line; str_next_line(&rest, &line);)
        if (str_starts(line, "#SBATCH") || scheduler_of_directive(line))
            return true;
    return str_starts(text, "#!");
}

static Str scalar_of(Arena *arena, const YamlNode *node)
{
    yaml_expect(arena, node, YAML_KIND_SCALAR);
    if (node->kind == YAML_KIND_EMPTY)
        yaml_fail(arena, node, "has no value. Write \"\" for the empty text, or quote ~ and null");
    return node->text;
}

/* A list, or one value on its own. */
static void read_list(Arena *arena, const YamlNode *node, StrList *list)
{
    if (node->kind == YAML_KIND_SCALAR)
        VEC_PUSH(arena, *list, node->text);
    else
        yaml_expect(arena, node, YAML_KIND_LIST);
    VEC_EACH (item, node->children)
        VEC_PUSH(arena, *list, scalar_of(arena, *item));
}

/* Or a list of NAME=VALUE. */
static void read_map(Arena *arena, const YamlNode *node, NamedValueList *list)
{
    if (node->kind != YAML_KIND_LIST)
        yaml_expect(arena, node, YAML_KIND_MAP);
    VEC_EACH (item, node->children) {
        NamedValue pair = {(*item)->key, scalar_of(arena, *item)};
        if (node->kind == YAML_KIND_LIST && !str_cut(pair.value, '=', &pair.name, &pair.value))
            yaml_fail(arena, *item, "expected NAME=VALUE, or 'NAME: VALUE' lines without dashes");
        VEC_PUSH(arena, *list, pair);
    }
}

static void read_template(Arena *arena, const YamlNode *node, SpecLayer *layer)
{
    StrList names = {0};
    read_list(arena, node, &names);
    VEC_EACH (name, names)
        spec_layer_add_templates(arena, layer, *name, path_folder(arena, node->path));
}

static void read_conda(Arena *arena, const YamlNode *node, SpecLayer *layer)
{
    layer->body.conda = scalar_of(arena, node);
}

static void read_venv(Arena *arena, const YamlNode *node, SpecLayer *layer)
{
    layer->body.venv = scalar_of(arena, node);
}

static void read_parameters(Arena *arena, const YamlNode *node, SpecLayer *layer)
{
    read_map(arena, node, &layer->body.parameters);
}

static void read_modules(Arena *arena, const YamlNode *node, SpecLayer *layer)
{
    StrList entries = {0};
    read_list(arena, node, &entries);
    VEC_EACH (entry, entries)
        for (Str rest = *entry, module; str_next_word(&rest, &module);)
            VEC_PUSH(arena, layer->body.modules, module);
}

static void read_environment(Arena *arena, const YamlNode *node, SpecLayer *layer)
{
    read_map(arena, node, &layer->body.environment);
}

static void read_setup(Arena *arena, const YamlNode *node, SpecLayer *layer)
{
    read_list(arena, node, &layer->body.setup);
}

static void read_command(Arena *arena, const YamlNode *node, SpecLayer *layer)
{
    if (node->kind == YAML_KIND_SCALAR)
        layer->body.shell_command = node->text;
    else
        read_list(arena, node, &layer->body.command);
}

/* A quoted value in a list is never a range. */
static void read_swept(Arena *arena, void *argument)
{
    const Entry *entry = argument;
    const YamlNode *node = entry->node;
    SweepField *field = spec_layer_add_swept(arena, entry->layer, entry->key);
    if (!node->children.count)
        sweep_add_values(arena, field, entry->value);
    VEC_EACH (item, node->children)
        if ((*item)->quoted || !sweep_add_range(arena, field, (*item)->text))
            sweep_add_value(arena, field, (*item)->text);
}

static void read_sweep(Arena *arena, const YamlNode *node, SpecLayer *layer)
{
    if (node->kind != YAML_KIND_LIST)
        yaml_expect(arena, node, YAML_KIND_MAP);
    VEC_EACH (item, node->children) {
        Entry entry = {.layer = layer, .node = *item, .key = (*item)->key, .value = (*item)->text};
        read_list(arena, *item, &(StrList){0});
        if (node->kind == YAML_KIND_LIST && !str_cut(entry.value, '=', &entry.key, &entry.value))
            yaml_fail(arena, *item, "expected NAME=VALUES, or 'NAME: VALUES' lines without dashes");
        sbgen_error error;
        if (!arena_attempt(arena, read_swept, &entry, &error))
            yaml_fail(arena, *item, "%s", error.message);
    }
}

static void read_samples(Arena *arena, const YamlNode *node, SpecLayer *layer)
{
    spec_layer_set_sheet(arena, layer,
                         path_join(arena, path_folder(arena, node->path), scalar_of(arena, node)));
}

static const struct {
    const char *key;
    void (*read)(Arena *arena, const YamlNode *node, SpecLayer *layer);
} sections[] = {
    {"template", read_template},
    {"parameters", read_parameters},
    {"modules", read_modules},
    {"environment", read_environment},
    {"conda", read_conda},
    {"venv", read_venv},
    {"setup", read_setup},
    {"set-up", read_setup},
    {"command", read_command},
    {"sweep", read_sweep},
    {"samples", read_samples},
    /* The names of sbgen's own options for the same. */
    {"module", read_modules},
    {"env", read_environment},
    {"set", read_parameters},
};

static void set_option(Arena *arena, void *argument)
{
    (void)arena;
    const Entry *entry = argument;
    spec_layer_set_text(entry->spec, entry->layer, entry->key, entry->value, ORIGIN_SPEC);
}

static _Noreturn void fail_unknown(Arena *arena, const Entry *entry)
{
    static const char *const for_command[] = {"cmd",        "run",     "script", "exec",
                                              "executable", "program", NULL};
    if (str_is_any(entry->key, for_command))
        yaml_fail(arena, entry->node, "unknown key; did you mean `command`?");
    if (str_is_any(entry->key, WORDS("stages", "steps", "pipeline")))
        yaml_fail(arena, entry->node, "unknown key; did you mean `jobs`?");
    static const char *const for_after[] = {"needs", "depends-on", "depends", "requires", NULL};
    if (str_is_any(entry->key, for_after) && entry->node->parent->parent)
        yaml_fail(arena, entry->node, "unknown key; did you mean `after`?");
    Suggestion nearest = suggestion_for(entry->key);
    suggestion_consider(&nearest, STR("vram"));
    suggestion_consider(&nearest, entry->node->parent->parent ? STR("after") : STR("jobs"));
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        suggestion_consider(&nearest, str_of(sections[i].key));
    const Option *option =
        option_nearest(entry->key, TOOL_SBATCH, entry->spec->release, &(bool){false});
    if (option && !nearest.best.len)
        nearest.best = option->name;
    if (nearest.best.len)
        yaml_fail(arena, entry->node, "unknown key; did you mean `%.*s`?", STR_ARG(nearest.best));
    yaml_fail(
        arena, entry->node,
        "unknown key. A spec takes sbatch's long option names, and vram, "
        "template, parameters, modules, environment, conda, venv, setup, command, sweep, samples and jobs");
}

static void read_entry(Arena *arena, Entry *entry)
{
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        if (str_is(entry->key, sections[i].key)) {
            sections[i].read(arena, entry->node, entry->layer);
            return;
        }
    if (entry->node->kind == YAML_KIND_MAP &&
        str_is_any(entry->key, WORDS("sbatch", "slurm", "resources", "options", "job")))
        yaml_fail(arena, entry->node, "a spec has no such section. Put its keys at the top level");
    if (option_plugin(entry->node->key) ||
        policy_spank(entry->spec->context->site->policy, entry->node->key))
        entry->key = entry->node->key;
    else if (!option_named(entry->key) && !str_is(entry->key, "vram"))
        fail_unknown(arena, entry);
    if (entry->node->kind == YAML_KIND_EMPTY)
        yaml_fail(arena, entry->node,
                  "has no value. Give one (true or false for a flag), or leave the key out");
    StrList items = {0};
    read_list(arena, entry->node, &items);
    entry->value = str_concat(arena, &items, ",");
    sbgen_error error;
    if (!arena_attempt(arena, set_option, entry, &error))
        yaml_fail(arena, entry->node, "%s", error.message);
}

/* JSON is YAML, but for the pairs of escapes in which it writes the rarer characters. */
static Str without_surrogates(Arena *arena, Str text)
{
    Str bare = str_without_bom(text);
    bool may_have_pair = str_contains(bare, "\\ud") || str_contains(bare, "\\uD");
    JsonReading json = may_have_pair ? json_read(arena, bare) : (JsonReading){0};
    if (!json.value || json.repeats_a_key)
        return text;
    Buf plain = buf_new(arena);
    json_write(&plain, json.value, JSON_INDENT(1));
    return buf_str(&plain);
}

static void read_jobs(JobSpec *spec, const YamlNode *jobs);

/* The top level, or one job of a pipeline. */
static SpecLayer read_layer(JobSpec *spec, const YamlNode *map, Stage *stage)
{
    Arena *arena = spec->arena;
    SpecLayer layer = {0};
    Map seen = {0};
    VEC_EACH (node, map->children) {
        Str key = str_lower(arena, (*node)->key);
        str_take(&key, "--");
        Entry entry = {spec, &layer, *node, .key = str_replace_char(arena, key, '_', '-')};
        if (!map_add(arena, &seen, entry.key))
            yaml_fail(arena, *node, "is given twice, in two spellings");
        if (!stage && str_is(entry.key, "jobs"))
            read_jobs(spec, *node);
        else if (stage ? !stage_read_key(arena, stage, entry.key, *node)
                       : !str_is(entry.key, "version"))
            read_entry(arena, &entry);
    }
    return layer;
}

/* A map by name, or a list of maps with the key `name`. */
static void read_jobs(JobSpec *spec, const YamlNode *jobs)
{
    Arena *arena = spec->arena;
    if (!jobs->children.count)
        yaml_fail(arena, jobs, "expected each job's name, and its keys below that");
    if (jobs->children.count > PIPELINE_MOST_JOBS)
        arena_fail(arena, SBGEN_ERROR_LIMIT, "%s has more than %d jobs, which is the limit",
                   jobs->path, PIPELINE_MOST_JOBS);
    VEC_EACH (node, jobs->children) {
        Stage *stage = ARENA_COPY(arena, Stage, {.name = (*node)->key, .node = *node});
        yaml_expect(arena, *node, YAML_KIND_MAP);
        stage->layer = read_layer(spec, *node, stage);
        VEC_PUSH(arena, spec->stages, stage);
    }
    spec->stages = stages_in_order(arena, &spec->stages);
}

void spec_read(JobSpec *spec, const char *path, Str text)
{
    Arena *arena = spec->arena;
    const YamlNode *root = yaml_parse(arena, path, without_surrogates(arena, text));
    if (root->kind != YAML_KIND_MAP)
        arena_fail(
            arena, SBGEN_ERROR_INPUT,
            "%s is neither a job spec nor a job script. A spec has lines such as `time: 1:00:00`, and a script starts with #!",
            path);
    yaml_check_version(arena, root, SPEC_VERSION);
    spec->loaded = read_layer(spec, root, NULL);
}
