/* Options as they enter a job spec. Only what can be written into a header gets in. */
#include "base/system/file.h"
#include "render/output/header.h"
#include "render/output/lint_output.h"
#include "render/sheet/sheet.h"
#include "render/spec/job_spec.h"
#include "render/template/file.h"
#include "slurm/options/repair.h"
#include "slurm/options/value.h"
#include "slurm/values/memory.h"

enum {
    LEAST_VRAM_MIB = 256,
    MOST_VRAM_MIB = 1024 * 1024,
    MOST_SWEPT_NAMES = 100,
};

/* These act on the run of sbatch itself, and would keep a script from being submitted. */
static const OptionId not_for_scripts[] = {OPT_HELP, OPT_USAGE, OPT_VERSION, OPT_AUTOCOMPLETE,
                                           OPT_NONE};

/* People write these with units of their own, such as 2h and 1.5G, that leave no doubt. */
static const OptionId with_units[] = {OPT_TIME,        OPT_TIME_MIN, OPT_MEM, OPT_MEM_PER_CPU,
                                      OPT_MEM_PER_GPU, OPT_TMP,      OPT_NONE};

/* The same value as sbatch wants it; empty when it has no unit, or needs no repair or has none. */
static Str in_slurm_units(Arena *arena, OptionId id, Str value, Release *release)
{
    bool has_unit = value.len && is_letter(value.ptr[value.len - 1]);
    if (!has_unit || !options_have(with_units, id) ||
        value_parse(arena, id, value, release, &(ParsedValue){0}))
        return (Str){0};
    return value_repair(arena, id, value, release);
}

void spec_layer_add_templates(Arena *arena, SpecLayer *layer, Str list, const char *folder)
{
    const char *as_path = folder ? path_join(arena, folder, list) : str_cstring(arena, list);
    char separator = template_is_path(list) && file_kind(as_path) != FILE_MISSING ? '\0' : ',';
    for (Str name; str_next_field(&list, separator, &name);) {
        name = str_trim(name);
        if (folder && str_has(name, '/'))
            name = str_of(path_join(arena, folder, name));
        if (name.len)
            VEC_PUSH(arena, layer->templates, name);
    }
}

SweepField *spec_layer_add_swept(Arena *arena, SpecLayer *layer, Str name)
{
    if (!name.len || is_digit(name.ptr[0]) || !str_is_made_of(name, ".-"))
        arena_fail(arena, SBGEN_ERROR_USAGE,
                   "`%.*s` cannot be swept. Use a name such as lr, seed or model.size",
                   STR_ARG(name));
    VEC_EACH (field, layer->swept)
        if (str_equal(field->name, name))
            arena_fail(arena, SBGEN_ERROR_USAGE,
                       "%.*s is swept twice. Give all of its values at once", STR_ARG(name));
    if (layer->swept.count == MOST_SWEPT_NAMES)
        arena_fail(arena, SBGEN_ERROR_LIMIT, "a sweep has at most %d names", MOST_SWEPT_NAMES);
    VEC_PUSH(arena, layer->swept, (SweepField){.name = name});
    return VEC_LAST(layer->swept);
}

void spec_layer_set_sheet(Arena *arena, SpecLayer *layer, const char *path)
{
    if (layer->sheet)
        arena_fail(arena, SBGEN_ERROR_USAGE, "a job takes only one sample sheet");
    Source *sheet = ARENA_COPY(arena, Source, {path, file_read(arena, path, SHEET_LIMIT_BYTES)});
    sheet_require_text(arena, path, sheet->text);
    layer->sheet = sheet;
}

static void set_vram(const JobSpec *spec, SpecLayer *layer, Str value)
{
    Arena *arena = spec->arena;
    Str repaired = in_slurm_units(arena, OPT_MEM, value, spec->release);
    int64_t mib = 0;
    bool has_unit = value.len && !is_digit(value.ptr[value.len - 1]);
    if (!memory_parse(repaired.len ? repaired : value, &mib) || !has_unit || mib < LEAST_VRAM_MIB ||
        mib > MOST_VRAM_MIB)
        arena_fail(
            arena, SBGEN_ERROR_USAGE,
            "--vram cannot be `%.*s`. Give the video memory of one GPU with a unit, from 256M to 1T, such as 24G",
            STR_ARG(value));
    layer->vram_mib = mib;
}

/* The syntax rules know what is wrong with an option, and what was probably meant. */
static void lint_directive(const JobSpec *spec, Str directive)
{
    Arena *arena = spec->arena;
    Context alone = *spec->context;
    Site site = {.policy = alone.site->policy, .programs = alone.site->programs};
    alone.site = &site;
    alone.host = isolated_host;
    FindingList findings = lint_output_script(
        arena, alone, str_format(arena, "#!/bin/bash\n#SBATCH %.*s\ntrue\n", STR_ARG(directive)));
    VEC_EACH (finding, findings)
        if ((*finding)->severity > SBGEN_NOTE && (*finding)->span.start > strlen("#!/bin/bash"))
            arena_fail(arena, SBGEN_ERROR_USAGE, "%s", finding_sentence(*finding).ptr);
}

static bool is_plugin_name(Str name)
{
    return str_take(&name, "--") && name.len && str_is_made_of(name, "-.");
}

static bool is_sound(const JobSpec *spec, const Argument *argument)
{
    if (!argument->option)
        return argument->fault == ARGUMENT_UNKNOWN && is_plugin_name(argument->name);
    bool bare = !argument->value.len && argument->option->arity != TAKES_VALUE;
    return bare || value_parse(spec->arena, argument->option->id, argument->value, spec->release,
                               &(ParsedValue){0});
}

/* Slurm would take `--gpus=two` for one GPU of the type "two". */
static void require_gpu_count(const JobSpec *spec, const Argument *argument)
{
    ParsedValue value = {0};
    if (!argument->option || value_kind(argument->option->id) != VALUE_GPUS)
        return;
    value_parse(spec->arena, argument->option->id, argument->value, spec->release, &value);
    VEC_EACH (item, value.tres)
        if (!item->has_count)
            arena_fail(spec->arena, SBGEN_ERROR_USAGE,
                       "--%s needs a count, as in 2 or a100:2, and `%.*s` has none",
                       argument->option->name.ptr, STR_ARG(argument->value));
}

static void add_argument(const JobSpec *spec, SpecLayer *layer, Argument argument)
{
    Arena *arena = spec->arena;
    OptionId id = argument.option ? argument.option->id : OPT_NONE;
    if (id == OPT_WRAP) {
        layer->body.shell_command = argument.value;
        layer->body.command = (StrList){0};
        return;
    }
    if (id == OPT_ARRAY && str_starts(argument.value, "%") &&
        str_to_number(str_from(argument.value, 1), &layer->throttle) && layer->throttle)
        return;
    if (argument.option && options_have(not_for_scripts, id))
        arena_fail(arena, SBGEN_ERROR_USAGE, "--%s has no place in a job script",
                   argument.option->name.ptr);
    if (argument.option && argument.option->arity == TAKES_VALUE && !argument.value.len)
        arena_fail(arena, SBGEN_ERROR_USAGE, "--%s needs a value: %s", argument.option->name.ptr,
                   argument.option->placeholder);
    Str repaired = in_slurm_units(arena, id, argument.value, spec->release);
    argument.value = repaired.len ? repaired : argument.value;
    Str directive = header_directive(arena, &argument);
    bool sound = is_sound(spec, &argument);
    if (!sound || !argument.option)
        lint_directive(spec, directive);
    if (!sound)
        arena_fail(arena, SBGEN_ERROR_USAGE, "sbatch does not take %s", directive.ptr);
    require_gpu_count(spec, &argument);
    VEC_PUSH(arena, layer->options, argument);
}

/* Returns how many words it took. A word that follows a plugin's option is its value. */
static size_t read_arguments(const JobSpec *spec, ArgumentList *arguments, WordList words,
                             Origin origin)
{
    size_t taken =
        arguments_read(spec->arena, arguments, &words, TOOL_SBATCH, origin, spec->release);
    Argument *last = arguments->count ? VEC_LAST(*arguments) : NULL;
    if (taken == words.count)
        return taken;
    Str stray = words.items[taken].text;
    if (!last || last->has_value || (last->option && last->option->arity == TAKES_NOTHING))
        arena_fail(spec->arena, SBGEN_ERROR_USAGE,
                   "`%.*s` is not an option. The command to run goes after --", STR_ARG(stray));
    if (last->option)
        arena_fail(
            spec->arena, SBGEN_ERROR_USAGE,
            "--%s takes a value only after an =, as in --%s=%.*s. The command to run goes after --",
            last->option->name.ptr, last->option->name.ptr, STR_ARG(stray));
    last->value = stray;
    last->has_value = true;
    return taken + 1;
}

void spec_layer_set_words(const JobSpec *spec, SpecLayer *layer, const WordList *words,
                          Origin origin)
{
    for (size_t done = 0; done < words->count;) {
        ArgumentList arguments = {0};
        done += read_arguments(spec, &arguments,
                               (WordList){words->items + done, words->count - done, 0}, origin);
        VEC_EACH (argument, arguments) {
            if (str_is(argument->name, "--vram"))
                set_vram(spec, layer, argument->value);
            else
                add_argument(spec, layer, *argument);
        }
    }
}

void spec_layer_set(const JobSpec *spec, SpecLayer *layer, Str name, const Str *value,
                    Origin origin)
{
    Arena *arena = spec->arena;
    Buf word = buf_new(arena);
    buf_puts(&word, "--");
    buf_add(&word, name);
    if (!is_plugin_name(buf_str(&word)) || str_starts(name, "-"))
        arena_fail(arena, SBGEN_ERROR_USAGE, "`%.*s` is not the long name of an option",
                   STR_ARG(name));
    if (value) {
        buf_char(&word, '=');
        buf_add(&word, *value);
    }
    WordList words = {0};
    VEC_PUSH(arena, words, (Word){.text = buf_str(&word)});
    spec_layer_set_words(spec, layer, &words, origin);
}

void spec_layer_set_text(const JobSpec *spec, SpecLayer *layer, Str name, Str value, Origin origin)
{
    const Option *option = option_named(name);
    bool may_be_bare = !option || option->arity != TAKES_VALUE;
    if (may_be_bare && str_which_nocase(value, WORDS("false", "no", "off")) >= 0)
        return;
    bool is_on = str_which_nocase(value, WORDS("", "true", "yes", "on")) >= 0;
    spec_layer_set(spec, layer, name, may_be_bare && is_on ? NULL : &value, origin);
}
