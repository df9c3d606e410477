/* What sbgen/generate.h adds to a request: a spec, templates, a body and a sweep. */
#include <unistd.h>

#include "api/request.h"
#include "api/text.h"
#include "base/system/file.h"
#include "render/spec/migrate.h"
#include "render/spec/spec_file.h"
#include "render/template/file.h"

static void load(JobSpec *spec, const Source *source)
{
    if (spec->has_loaded)
        arena_fail(spec->arena, SBGEN_ERROR_USAGE, "a request takes only one spec or script");
    spec->has_loaded = true;
    if (is_job_script(source->path, source->text))
        migrate_load(spec, source);
    else if (spec->context->host.untrusted)
        arena_fail(
            spec->arena, SBGEN_ERROR_USAGE,
            "this text has no #! line and no directive, so it is not a job script. A job spec "
            "is not allowed here, because it can name files");
    else
        spec_read(spec, source->path, source->text);
}

static void load_file(JobSpec *spec, const void *path)
{
    Arena *arena = spec->arena;
    Source *source = ARENA_NEW(arena, Source);
    Str name = api_text_argument(arena, path);
    source->path = str_is(name, "-") ? "<stdin>" : name.ptr;
    source->text = str_is(name, "-")
                       ? file_read_descriptor(arena, STDIN_FILENO, source->path, SCRIPT_LIMIT_BYTES)
                       : file_read(arena, name.ptr, SCRIPT_LIMIT_BYTES);
    load(spec, source);
}

sbgen_status sbgen_request_load_file(sbgen_request *request, const char *path, sbgen_error *error)
{
    return api_edit_request(request, load_file, path, error);
}

static void load_text(JobSpec *spec, const void *argument)
{
    const Source *given = argument;
    load(spec,
         source_load(spec->arena, api_text_argument(spec->arena, given->path).ptr, given->text));
}

sbgen_status sbgen_request_load_text(sbgen_request *request, const char *name, const char *text,
                                     size_t length, sbgen_error *error)
{
    return api_edit_request(request, load_text, &(Source){name, api_given_text(text, length)},
                            error);
}

static void add_template(JobSpec *spec, const void *names)
{
    Str list = api_text_argument(spec->arena, names);
    if (spec->context->host.untrusted &&
        (str_has(list, '/') || str_contains(list, TEMPLATE_SUFFIX)))
        arena_fail(spec->arena, SBGEN_ERROR_USAGE,
                   "a template's file is not allowed here. Give the template's name");
    spec_layer_add_templates(spec->arena, &spec->given, list, NULL);
}

sbgen_status sbgen_request_add_template(sbgen_request *request, const char *name,
                                        sbgen_error *error)
{
    return api_edit_request(request, add_template, name, error);
}

static void set_template(JobSpec *spec, const void *names)
{
    spec->given.templates = (StrList){0};
    add_template(spec, names);
}

sbgen_status sbgen_request_set_template(sbgen_request *request, const char *name,
                                        sbgen_error *error)
{
    return api_edit_request(request, set_template, name, error);
}

static void set_conda(JobSpec *spec, const void *name)
{
    spec->given.body.conda = api_text_argument(spec->arena, name);
}

sbgen_status sbgen_request_set_conda(sbgen_request *request, const char *name, sbgen_error *error)
{
    return api_edit_request(request, set_conda, name, error);
}

static void set_venv(JobSpec *spec, const void *directory)
{
    spec->given.body.venv = api_text_argument(spec->arena, directory);
}

sbgen_status sbgen_request_set_venv(sbgen_request *request, const char *directory,
                                    sbgen_error *error)
{
    return api_edit_request(request, set_venv, directory, error);
}

static NamedValue copy_pair(Arena *arena, const char *const *pair)
{
    return (NamedValue){api_text_argument(arena, pair[0]), api_text_argument(arena, pair[1])};
}

static void set_parameter(JobSpec *spec, const void *pair)
{
    VEC_PUSH(spec->arena, spec->given.body.parameters, copy_pair(spec->arena, pair));
}

sbgen_status sbgen_request_set_parameter(sbgen_request *request, const char *name,
                                         const char *value, sbgen_error *error)
{
    return api_edit_request(request, set_parameter, (const char *[]){name, value}, error);
}

static void set_command(JobSpec *spec, const void *words)
{
    JobBody *body = &spec->given.body;
    body->command = (StrList){0};
    body->shell_command = (Str){0};
    for (const char *const *word = words; word && *word; word++)
        VEC_PUSH(spec->arena, body->command, api_text_argument(spec->arena, *word));
}

sbgen_status sbgen_request_set_command(sbgen_request *request, const char *const *words,
                                       sbgen_error *error)
{
    return api_edit_request(request, set_command, words, error);
}

static void add_module(JobSpec *spec, const void *module)
{
    VEC_PUSH(spec->arena, spec->given.body.modules, api_text_argument(spec->arena, module));
}

sbgen_status sbgen_request_add_module(sbgen_request *request, const char *module,
                                      sbgen_error *error)
{
    return api_edit_request(request, add_module, module, error);
}

static void add_variable(JobSpec *spec, const void *pair)
{
    VEC_PUSH(spec->arena, spec->given.body.environment, copy_pair(spec->arena, pair));
}

sbgen_status sbgen_request_add_variable(sbgen_request *request, const char *name, const char *value,
                                        sbgen_error *error)
{
    return api_edit_request(request, add_variable, (const char *[]){name, value}, error);
}

static void add_setup(JobSpec *spec, const void *text)
{
    VEC_PUSH(spec->arena, spec->given.body.setup, api_text_argument(spec->arena, text));
}

sbgen_status sbgen_request_add_setup(sbgen_request *request, const char *shell_text,
                                     sbgen_error *error)
{
    return api_edit_request(request, add_setup, shell_text, error);
}

typedef struct {
    const char *name, *text;
    const char *const *values; /* where there is no text */
} Swept;

static void add_sweep(JobSpec *spec, const void *argument)
{
    const Swept *swept = argument;
    Arena *arena = spec->arena;
    SweepField *field =
        spec_layer_add_swept(arena, &spec->given, api_text_argument(arena, swept->name));
    for (const char *const *value = swept->values; value && *value; value++)
        sweep_add_value(arena, field, api_text_argument(arena, *value));
    if (!field->count)
        sweep_add_values(arena, field, str_copy(arena, str_of(swept->text)));
}

sbgen_status sbgen_request_add_sweep(sbgen_request *request, const char *name,
                                     const char *const *values, sbgen_error *error)
{
    return api_edit_request(request, add_sweep, &(Swept){name, NULL, values}, error);
}

sbgen_status sbgen_request_add_sweep_text(sbgen_request *request, const char *name,
                                          const char *values, sbgen_error *error)
{
    return api_edit_request(request, add_sweep, &(Swept){name, values, NULL}, error);
}

static void load_samples(JobSpec *spec, const void *path)
{
    spec_layer_set_sheet(spec->arena, &spec->given, api_text_argument(spec->arena, path).ptr);
}

sbgen_status sbgen_request_load_samples(sbgen_request *request, const char *path,
                                        sbgen_error *error)
{
    return api_edit_request(request, load_samples, path, error);
}

bool sbgen_request_is_pipeline(const sbgen_request *request)
{
    return request->stages.count > 0;
}
