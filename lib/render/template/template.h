/* Job templates: the files that give a script its body. See docs/templates.md for their format. */
#ifndef RENDER_TEMPLATE_TEMPLATE_H
#define RENDER_TEMPLATE_TEMPLATE_H

#include "cluster/site/site.h"
#include "job/layout.h"
#include "job/request.h"
#include "lint/context.h"

typedef struct {
    Str name, value;
} NamedValue;

typedef VEC(NamedValue) NamedValueList;

/* Something that the user gives with --set NAME=VALUE. */
typedef struct {
    Str name, summary;
    Str fallback;
    bool required; /* it has no fallback */
} TemplateParameter;

typedef VEC(const struct JobTemplate *) JobTemplateList;

/* A template launches the program, or is a layer around one that does. */
typedef struct JobTemplate {
    Str name, summary;
    const char *path; /* of its file; under "templates/" when it is built in */
    bool built_in, is_lane;
    Str text;
    Layout layout;
    bool needs_gpus;
    StrList launchers;      /* commands that pick it, such as "accelerate launch" */
    NamedValueList options; /* read these through job_template_options */
    VEC(TemplateParameter) parameters;
    Str array_over;  /* the parameter that names a file with a line for each array task */
    Str restarts_in; /* the parameter that says how often the job may be requeued */
    StrList example; /* the command that stands in when the user gives none */
    int64_t layer;   /* a layer's place, the lowest outermost; 0 for any other template */
    /* Those chosen with it, the outermost first. It then has their declarations too. */
    JobTemplateList layers;
    StrList folders; /* where its includes are looked for, before the built-in ones */
} JobTemplate;

/* What a body is made from. A zeroed member is "none". */
typedef struct {
    const Request *request; /* normalised */
    const Cluster *cluster;
    Release *release;
    const struct ProgramTable *programs;
    StrList modules;
    NamedValueList environment; /* exported with exactly these values */
    Str conda, venv;            /* the Python environment to activate */
    const char *conda_program;  /* conda, mamba or micromamba */
    StrList setup;              /* shell text, written as it is */
    Str before_command;         /* likewise, but inside the layers */
    int64_t workers_per_node;   /* that a launcher is to start where there are no GPUs */
    StrList command;            /* words, which reach the program exactly */
    Str shell_command;          /* or shell text, written as it is */
    NamedValueList parameters;  /* of equal names, the last counts */
    const struct Sweep *sweep;
} JobBody;

/* Every template, by name. One in a folder hides those of its name further down the search. */
JobTemplateList job_template_list(Arena *arena, const Context *context);

/* The first of that name in the folders, or else the built-in one, or NULL. */
JobTemplate *job_template_find(Arena *arena, const StrList *folders, Str name);
/* The one of `names` that launches the program, or NULL. A name with a slash is a file. Fails on a
 * name that is unknown, and on two such templates. The layers among them are added to `layers`. */
const JobTemplate *job_templates_named(Arena *arena, const StrList *folders, const StrList *names,
                                       JobTemplateList *layers);
/* The one that the body's command calls for, or else "plain". */
const JobTemplate *job_template_for_command(Arena *arena, const StrList *folders,
                                            const JobBody *body);
/* One template that is `launch` inside the layers. */
const JobTemplate *job_template_combine(Arena *arena, const JobTemplate *launch,
                                        JobTemplateList layers);

/* Defaults for the header: sbatch's long option names, with an empty value for a flag. The user's
 * own, in body->request (not yet normalised), win. Fails when a parameter is missing or unknown.
 * May add to the body's parameters and to `notes`. */
NamedValueList job_template_options(Arena *arena, const JobTemplate *template, JobBody *body,
                                    StrList *notes);

/* All that follows the header: no blank line first, and one LF last. Fails with
 * SBGEN_ERROR_REFUSED when the template cannot serve the request. */
Str job_template_render(Arena *arena, const JobTemplate *template, const JobBody *body);

/* NULL when it declares none of that name. */
const TemplateParameter *template_parameter(const JobTemplate *template, Str name);

/* As a template declares it, such as "task-per-node". */
const char *job_template_layout_name(Layout layout);

#endif
