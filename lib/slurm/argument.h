/* Words read as options, the way sbatch and srun read them. */
#ifndef SLURM_ARGUMENT_H
#define SLURM_ARGUMENT_H

#include "base/span.h"
#include "slurm/option.h"

/* In rising order of precedence. */
typedef enum {
    ORIGIN_CONFIGURATION, /* a personal default */
    ORIGIN_SPEC,
    ORIGIN_DIRECTIVE,
    ORIGIN_ENVIRONMENT,
    ORIGIN_COMMAND_LINE,
    ORIGIN_DERIVED, /* the normaliser chose it */
} Origin;

typedef struct {
    Str text;    /* with quoting removed */
    Span span;   /* as written; empty when it is not from the file */
    bool opaque; /* only the start of it is known, as with srun's --ntasks=$N */
} Word;

typedef VEC(Word) WordList;

/* One option as it was written. */
typedef struct {
    const Option *option; /* NULL when it is not one of Slurm's */
    Str name;             /* as written, with its dashes */
    Str value;
    bool has_value;
    bool opaque; /* its value cannot be known */
    Origin origin;
    Span span, name_span, value_span;
} Argument;

typedef VEC(Argument) ArgumentList;

/* Appends the options that `words` start with. Returns how many words they took: the next is the
 * script's name, or srun's command. */
size_t arguments_read(Arena *arena, ArgumentList *arguments, const WordList *words, Tool tool,
                      Origin origin, Release *release);

#endif
