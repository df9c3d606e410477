/* The user's command, read as the linter reads a script. */
#ifndef RENDER_COMMAND_COMMAND_H
#define RENDER_COMMAND_COMMAND_H

#include "render/template/template.h"
#include "script/body/flag.h"

typedef struct {
    Str text; /* for the shell */
    const Body *body;
    bool compound;        /* not one simple command, so no wrapper can go in front */
    const Command *first; /* of a simple command, its outermost wrapper or itself; else NULL */
} JobCommand;

/* The body's command. */
JobCommand job_command_read(Arena *arena, const JobBody *body);
JobCommand job_command_of_words(Arena *arena, const JobBody *body, const StrList *words);
JobCommand job_command_of_text(Arena *arena, const JobBody *body, Str text);

/* Of a simple command and what it wraps, the first that starts workers or ranks; or NULL. */
const Command *job_command_launcher(const JobCommand *command);
/* The first srun, mpirun or the like in it; or NULL. */
const Command *job_command_task_launcher(const JobCommand *command);
/* Whether it has a program of this kind outside any such launcher. */
bool job_command_runs(const JobCommand *command, ProgramKind kind);

/* Where a template's launcher stands in the command. */
typedef struct {
    const Command *command; /* NULL when the command has none of them */
    size_t words;           /* of that command, which name it */
} LauncherPlace;

/* One of `launchers` that starts the command or follows its wrappers. A launcher that the catalogue
 * gives a role is also found under its other names. */
LauncherPlace job_command_find_launcher(const JobCommand *command, const StrList *launchers);

#endif
