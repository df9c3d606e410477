/* What may be typed next among Slurm's options. */
#ifndef EDITOR_COMPLETION_H
#define EDITOR_COMPLETION_H

#include "lint/context.h"
#include "sbgen/editor.h"

typedef struct sbgen_completions {
    Arena *arena;
    VEC(sbgen_completion) items;
} Completions;

void complete_in_script(Completions *completions, const Context *context, Str text, size_t offset);
/* `previous` may be NULL. */
void complete_on_command_line(Completions *completions, const Context *context,
                              const char *previous, Str word);

#endif
