/* The comment at the top of a template, whose lines are "key: value". */
#include "base/system/file.h"
#include "render/command/command.h"
#include "render/template/file.h"

static const char *const layout_names[] = {
    [LAYOUT_ANY] = "any",
    [LAYOUT_ONE_TASK] = "one-task",
    [LAYOUT_RANKS] = "ranks",
    [LAYOUT_RANKS_THREADS] = "ranks-threads",
    [LAYOUT_TASK_PER_NODE] = "task-per-node",
    [LAYOUT_TASK_PER_GPU] = "task-per-gpu",
    NULL,
};

const char *job_template_layout_name(Layout layout)
{
    return layout_names[layout];
}

const TemplateParameter *template_parameter(const JobTemplate *template, Str name)
{
    VEC_EACH (parameter, template->parameters)
        if (str_equal(parameter->name, name))
            return parameter;
    return NULL;
}

/* Each of these gives NULL, or what the value should have been. */
static const char *declare_layout(JobTemplate *template, Str value)
{
    int layout = str_which_nocase(value, layout_names);
    if (layout < 0)
        return "a layout is any, one-task, ranks, ranks-threads, task-per-node or task-per-gpu";
    template->layout = (Layout)layout;
    return NULL;
}

static const char *declare_option(Arena *arena, JobTemplate *template, Str value)
{
    NamedValue option = {0};
    str_take(&value, "--");
    str_cut(value, '=', &option.name, &option.value);
    VEC_PUSH(arena, template->options, option);
    const Option *known = option_named(option.name);
    return known && (known->tools & TOOL_SBATCH) ? NULL
                                                 : "an option is one of sbatch's, as --NAME=VALUE";
}

static const char *declare_parameter(Arena *arena, JobTemplate *template, Str value)
{
    TemplateParameter parameter = {0};
    Str first = {0};
    str_next_word(&value, &first);
    parameter.required = !str_cut(first, '=', &parameter.name, &parameter.fallback);
    parameter.summary = str_trim(value);
    VEC_PUSH(arena, template->parameters, parameter);
    return is_variable_name(parameter.name)
               ? NULL
               : "a parameter is NAME or NAME=DEFAULT, then a space and its description";
}

static const char *declare(Arena *arena, JobTemplate *template, Str key, Str value)
{
    if (str_is(key, "layout"))
        return declare_layout(template, value);
    if (str_is(key, "option"))
        return declare_option(arena, template, value);
    if (str_is(key, "parameter"))
        return declare_parameter(arena, template, value);
    if (str_is(key, "gpus")) {
        template->needs_gpus = str_is_nocase(value, "required");
        return template->needs_gpus || str_is_nocase(value, "optional")
                   ? NULL
                   : "gpus are required or optional";
    }
    if (str_is(key, "layer"))
        return str_to_number(value, &template->layer) && template->layer
                   ? NULL
                   : "a layer is a number above 0, such as 25";
    if (str_is(key, "summary"))
        template->summary = value;
    else if (str_is(key, "array-over"))
        template->array_over = value;
    else if (str_is(key, "restarts-in"))
        template->restarts_in = value;
    else if (str_is(key, "launcher"))
        VEC_PUSH(arena, template->launchers, value);
    else if (str_is(key, "example"))
        for (Str word; str_next_word(&value, &word);)
            VEC_PUSH(arena, template->example, word);
    else
        return "the comment that starts a template holds only 'key: value' lines, with the keys "
               "summary, layout, layer, gpus, launcher, option, parameter, array-over, "
               "restarts-in and example";
    return NULL;
}

void template_file_declare(Arena *arena, JobTemplate *template)
{
    template->name = path_base(str_of(template->path));
    if (str_ends(template->name, TEMPLATE_SUFFIX))
        template->name.len -= strlen(TEMPLATE_SUFFIX);

    Str rest = str_trim(template->text);
    if (!str_take(&rest, "{#"))
        return;
    str_take(&rest, "-");
    rest.len = str_find(rest, "#}");
    rest.len -= str_ends(rest, "-");
    for (Str line, key, value = {0}; str_next_line(&rest, &line);) {
        if (!str_trim(line).len)
            continue;
        str_cut(line, ':', &key, &value);
        const char *complaint =
            declare(arena, template, str_lower(arena, str_trim(key)), str_trim(value));
        if (complaint)
            arena_fail(arena, SBGEN_ERROR_INPUT, "%s:%zu: %s", template->path,
                       span_line_number(template->text, span_of(template->text, line).start),
                       complaint);
    }
}
