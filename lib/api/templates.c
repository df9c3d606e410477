#include "api/result.h"
#include "api/text.h"
#include "lane/write.h"
#include "sbgen/generate.h"

static void add_row(Buf *table, Str name, const char *layout, Str summary)
{
    buf_printable(table, str_format(table->arena, "%-12.*s %-15s %.*s\n", STR_ARG(name), layout,
                                    STR_ARG(summary)));
}

static Str list_templates(Arena *arena, const void *argument)
{
    const Context *context = argument;
    Buf table = buf_new(arena);
    add_row(&table, STR("TEMPLATE"), "LAYOUT", STR("WHAT IT IS FOR"));
    JobTemplateList templates = templates_with_lanes(arena, context);
    VEC_EACH (entry, templates) {
        const JobTemplate *template = *entry;
        add_row(&table, template->name,
                template->layer ? "(a layer)" : job_template_layout_name(template->layout),
                template->summary);
        VEC_EACH (parameter, template->parameters)
            add_row(&table, (Str){0}, "",
                    str_format(arena, "  --set %.*s=%.*s: %.*s", STR_ARG(parameter->name),
                               STR_ARG(parameter->fallback.len ? parameter->fallback : STR("...")),
                               STR_ARG(parameter->summary)));
    }
    buf_puts(&table, "\nLayers combine with each other and with one other template: --template "
                     "torchrun,checkpoint\n");
    return buf_str(&table);
}

sbgen_status sbgen_list_templates(sbgen_text *output, const sbgen_context *context,
                                  sbgen_error *error)
{
    return api_make_text(output, list_templates, context, error);
}

static const sbgen_template *template_of(Arena *arena, const JobTemplate *template)
{
    const sbgen_parameter **list = API_LIST(arena, sbgen_parameter, template->parameters.count),
                          **end = list;
    VEC_EACH (parameter, template->parameters)
        *end++ =
            ARENA_COPY(arena, sbgen_parameter,
                       {str_cstring(arena, parameter->name), str_cstring(arena, parameter->summary),
                        api_text_or_null(arena, parameter->fallback), parameter->required});
    return ARENA_COPY(arena, sbgen_template,
                      {str_cstring(arena, template->name), str_cstring(arena, template->summary),
                       template->layer ? NULL : job_template_layout_name(template->layout),
                       template->needs_gpus, list, template->is_lane,
                       template->array_over.len > 0});
}

static void *find_templates(Arena *arena, const void *context)
{
    JobTemplateList templates = templates_with_lanes(arena, context);
    const sbgen_template **list = API_LIST(arena, sbgen_template, templates.count), **end = list;
    VEC_EACH (template, templates)
        *end++ = template_of(arena, *template);
    return api_result(arena, &(sbgen_templates){list}, sizeof(sbgen_templates));
}

sbgen_status sbgen_templates_find(sbgen_templates **templates, const sbgen_context *context,
                                  sbgen_error *error)
{
    return arena_make_handle(templates, find_templates, context, error);
}

void sbgen_templates_free(sbgen_templates *templates)
{
    api_result_free(templates);
}
