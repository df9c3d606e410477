/* Listing templates, choosing them, and combining them. */
#include "base/data/embedded.h"
#include "base/number.h"
#include "base/system/file.h"
#include "base/text/suggest.h"
#include "render/command/command.h"
#include "render/template/file.h"

JobTemplate *job_template_find(Arena *arena, const StrList *folders, Str name)
{
    JobTemplate *template = ARENA_NEW(arena, JobTemplate);
    Str file_name = str_format(arena, "%.*s" TEMPLATE_SUFFIX, STR_ARG(name));
    if (!template_file_find(arena, folders, file_name, template))
        return NULL;
    template_file_declare(arena, template);
    return template;
}

static void add_name(Arena *arena, StrList *names, Str file_name)
{
    if (!str_ends(file_name, TEMPLATE_SUFFIX) || str_has(file_name, '/'))
        return;
    Str name = str_slice(file_name, 0, file_name.len - strlen(TEMPLATE_SUFFIX));
    if (!str_list_has(names, name))
        VEC_PUSH(arena, *names, name);
}

/* In the order of the search. */
static JobTemplateList find_all(Arena *arena, const StrList *folders)
{
    StrList names = {0};
    VEC_EACH (folder, *folders) {
        StrList files =
            file_kind(folder->ptr) == FILE_FOLDER ? file_list(arena, folder->ptr) : (StrList){0};
        VEC_EACH (file, files)
            add_name(arena, &names, *file);
    }
    for (const EmbeddedFile *embedded = embedded_files; embedded->path; embedded++) {
        Str path = str_of(embedded->path);
        if (str_take(&path, BUILT_IN_TEMPLATES))
            add_name(arena, &names, path);
    }
    JobTemplateList templates = {0};
    VEC_EACH (name, names) {
        const JobTemplate *template = job_template_find(arena, folders, *name);
        if (template)
            VEC_PUSH(arena, templates, template);
    }
    return templates;
}

static int compare_names(const void *a, const void *b)
{
    return str_compare((*(const JobTemplate *const *)a)->name,
                       (*(const JobTemplate *const *)b)->name);
}

JobTemplateList job_template_list(Arena *arena, const Context *context)
{
    StrList folders = template_folders(arena, context);
    JobTemplateList templates = find_all(arena, &folders);
    VEC_SORT(templates, compare_names);
    return templates;
}

static const JobTemplate *from_path(Arena *arena, const StrList *folders, const char *path)
{
    JobTemplate *template = ARENA_NEW(arena, JobTemplate);
    template->path = path;
    template->text = template_file_read(arena, path);
    VEC_PUSH(arena, template->folders, str_of(path_folder(arena, path)));
    VEC_APPEND(arena, template->folders, *folders);
    template_file_declare(arena, template);
    return template;
}

/* For a command without a launcher. Each task of a program that is one process would be a copy. */
static Str name_for_kind(const JobCommand *command, const Request *request, bool threaded)
{
    if (command->first && job_command_runs(command, KIND_MPI))
        return threaded ? STR("hybrid") : STR("mpi");
    bool has_tasks =
        request_number(request, OPT_NTASKS, request_number(request, OPT_NTASKS_PER_NODE, 1)) > 1;
    bool runs_once =
        job_command_runs(command, KIND_ONE_PROCESS) || job_command_runs(command, KIND_WORKFLOW);
    return has_tasks && command->first && runs_once && !(command->body->sources & FROM_RANK)
               ? STR("serial")
               : STR("plain");
}

/* The first that knows the launcher; but mpirun, say, has one template for threads and one not. */
const JobTemplate *job_template_for_command(Arena *arena, const StrList *folders,
                                            const JobBody *body)
{
    JobCommand command = job_command_read(arena, body);
    int64_t threads = command.first
                          ? flag_count(command_flag(command_innermost(command.first), FLAG_THREADS))
                          : 0;
    bool threaded = request_number(body->request, OPT_CPUS_PER_TASK, threads) > 1;
    Layout unsuited = threaded ? LAYOUT_RANKS : LAYOUT_RANKS_THREADS;
    const JobTemplate *second_best = NULL;
    JobTemplateList templates = find_all(arena, folders);
    VEC_EACH (template, templates) {
        if ((*template)->layer ||
            !job_command_find_launcher(&command, &(*template)->launchers).command)
            continue;
        if ((*template)->layout != unsuited || !(*template)->built_in)
            return *template;
        second_best = *template;
    }
    return second_best ? second_best
                       : job_template_find(arena, folders,
                                           name_for_kind(&command, body->request, threaded));
}

static _Noreturn void fail_unknown(Arena *arena, const StrList *folders, Str name)
{
    Suggestion nearest = suggestion_for(name);
    JobTemplateList templates = find_all(arena, folders);
    VEC_EACH (template, templates)
        suggestion_consider(&nearest, (*template)->name);
    Str advice = nearest.best.len ? str_format(arena, "did you mean '%.*s'?", STR_ARG(nearest.best))
                                  : STR("`sbgen new --list-templates` lists them");
    arena_fail(arena, SBGEN_ERROR_USAGE, "there is no template '%.*s'; %s", STR_ARG(name),
               advice.ptr);
}

static const JobTemplate *named(Arena *arena, const StrList *folders, Str name)
{
    if (template_is_path(name))
        return from_path(arena, folders, str_cstring(arena, name));
    const JobTemplate *template = job_template_find(arena, folders, name);
    if (!template)
        template = job_template_find(arena, folders, str_lower(arena, name));
    if (!template)
        fail_unknown(arena, folders, name);
    return template;
}

static void add_layer(Arena *arena, JobTemplateList *layers, const JobTemplate *layer)
{
    VEC_EACH (other, *layers)
        if (str_equal((*other)->name, layer->name))
            return;
    VEC_PUSH(arena, *layers, layer);
}

const JobTemplate *job_templates_named(Arena *arena, const StrList *folders, const StrList *names,
                                       JobTemplateList *layers)
{
    const JobTemplate *launch = NULL;
    VEC_EACH (name, *names) {
        const JobTemplate *template = named(arena, folders, *name);
        if (template->layer)
            add_layer(arena, layers, template);
        else if (launch && !str_equal(launch->name, template->name))
            arena_fail(arena, SBGEN_ERROR_USAGE,
                       "the templates %.*s and %.*s both start the program. Choose one of them",
                       STR_ARG(launch->name), STR_ARG(template->name));
        else
            launch = template;
    }
    return launch;
}

static int compare_layers(const void *a, const void *b)
{
    int order = compare_numbers((*(const JobTemplate *const *)a)->layer,
                                (*(const JobTemplate *const *)b)->layer);
    return order ? order : compare_names(a, b);
}

/* Of two declarations of one thing, the template's own counts. */
static void take_declarations(Arena *arena, JobTemplate *all, const JobTemplate *layer)
{
    NamedValueList options = {0};
    VEC_APPEND(arena, options, layer->options);
    VEC_APPEND(arena, options, all->options);
    all->options = options;
    VEC_EACH (parameter, layer->parameters)
        if (!template_parameter(all, parameter->name))
            VEC_PUSH(arena, all->parameters, *parameter);
    all->layout = all->layout == LAYOUT_ANY ? layer->layout : all->layout;
    all->needs_gpus |= layer->needs_gpus;
    all->array_over = all->array_over.len ? all->array_over : layer->array_over;
    all->restarts_in = all->restarts_in.len ? all->restarts_in : layer->restarts_in;
    all->example = all->example.count ? all->example : layer->example;
}

const JobTemplate *job_template_combine(Arena *arena, const JobTemplate *launch,
                                        JobTemplateList layers)
{
    JobTemplate *all = ARENA_COPY(arena, JobTemplate, *launch);
    /* A template that includes a layer is inside it. */
    const JinjaTemplate *parsed = jinja_parse(arena, launch->path, launch->text, JINJA_TRIM_BLOCKS);
    VEC_EACH (string, parsed->strings) {
        const JobTemplate *layer = template_layer_in_file(arena, &launch->folders, *string);
        if (layer)
            add_layer(arena, &layers, layer);
    }
    VEC_SORT(layers, compare_layers);
    all->layers = layers;
    VEC_EACH (layer, layers)
        take_declarations(arena, all, *layer);
    return all;
}
