/* The user's command, taken apart for a template. */
#ifndef RENDER_JOB_COMMAND_H
#define RENDER_JOB_COMMAND_H

#include "base/json.h"
#include "render/job_template.h"
#include "script/body/body.h"

/* The command as the linter reads it; NULL unless it is a single one. */
const Body *job_command_body(Arena *arena, const JobBody *body);
/* Its first wrapper, or else itself. */
const Command *job_command_first(const Body *body);

/* Whether the body's command starts with one of the launchers. */
bool job_command_starts_with(Arena *arena, const JobBody *body, const StrList *launchers);

/* Adds the `command` object that templates read. */
void job_command_describe(Arena *arena, json_t *variables, const JobTemplate *template,
                          const JobBody *body);

/* A shell variable's name. */
bool is_shell_name(Str text);

/* Adds a string of exactly these bytes to an object. */
void template_put(Arena *arena, json_t *object, const char *key, Str text);

#endif
