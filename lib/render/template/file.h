/* Template files: finding them, and reading the declarations at their top. */
#ifndef RENDER_TEMPLATE_FILE_H
#define RENDER_TEMPLATE_FILE_H

#include "render/jinja/jinja.h"
#include "render/template/template.h"

#define TEMPLATE_SUFFIX ".sh.j2"
#define BUILT_IN_TEMPLATES "templates/"

/* Where the user's and the site's templates are, the first to be searched first. */
StrList template_folders(Arena *arena, const Context *context);

/* Fills in the path, text and folders of the file `name` in the first folder that has it, or else
 * of the built-in one. False if there is none. */
bool template_file_find(Arena *arena, const StrList *folders, Str name, JobTemplate *file);
/* The text of a template on disk. */
Str template_file_read(Arena *arena, const char *path);

/* Fills in the name, and whatever the comment that starts the text declares. */
void template_file_declare(Arena *arena, JobTemplate *template);

/* The built-in layer that an include of `name` means, or NULL. */
const JobTemplate *template_layer_in_file(Arena *arena, const StrList *folders, Str name);

/* Renders a file, looking for its includes where it was looked for. The text is trimmed. `exports`,
 * which may be NULL, gets what its top level has set. */
Str template_file_render(Arena *arena, const JobTemplate *file, json_t *variables, json_t *exports);
/* The same for parts/NAME, which must be among the built-in ones. */
Str template_part_render(Arena *arena, const StrList *folders, const char *name, json_t *variables);

/* As opposed to the name of a template, which is looked for in the folders. */
static inline bool template_is_path(Str name)
{
    return str_has(name, '/') || str_ends(name, TEMPLATE_SUFFIX);
}

#endif
