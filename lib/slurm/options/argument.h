/* Words read as options, the way sbatch and srun read them. */
#ifndef SLURM_OPTIONS_ARGUMENT_H
#define SLURM_OPTIONS_ARGUMENT_H

#include "base/text/span.h"
#include "slurm/options/option.h"

/* In rising order of precedence. */
typedef enum {
    ORIGIN_CONFIGURATION, /* a personal default */
    ORIGIN_TEMPLATE,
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

/* Why getopt would stop at an argument. One with a fault sets nothing. */
typedef enum {
    ARGUMENT_SOUND,
    ARGUMENT_UNKNOWN,        /* not an option of this tool and release; it may be a plugin's */
    ARGUMENT_AMBIGUOUS,      /* it abbreviates several */
    ARGUMENT_MISSING_VALUE,  /* the words ran out */
    ARGUMENT_UNWANTED_VALUE, /* as in --hold=yes */
    ARGUMENT_STRAY,          /* in a header, words that are no option: `name` is the first */
} ArgumentFault;

/* One option as it was written. */
typedef struct {
    const Option *option; /* NULL when it is not one of Slurm's, or has a fault */
    Str name;             /* as written, with its dashes; or the SBATCH_* variable's */
    Str value;
    bool has_value;
    bool opaque;     /* its value cannot be known */
    bool detached;   /* its value is the next word */
    bool clustered;  /* it shares a word with other letters, as in -vN2 */
    bool translated; /* from a #PBS or #BSUB line: `name` and the spans show the original */
    ArgumentFault fault;
    Origin origin;
    Span span, name_span, value_span;
} Argument;

typedef VEC(Argument) ArgumentList;

/* Whether it stands in an #SBATCH line. */
static inline bool argument_is_directive(const Argument *argument)
{
    return argument->origin == ORIGIN_DIRECTIVE && !argument->translated;
}

/* Appends the options that `words` start with. Returns how many words they took: the next is the
 * script's name, or srun's command. */
size_t arguments_read(Arena *arena, ArgumentList *arguments, const WordList *words, Tool tool,
                      Origin origin, Release *release);

/* The last that sets this option, or NULL. */
const Argument *arguments_last(const ArgumentList *arguments, OptionId id);
/* "--name=value", as one word of a command line. */
Str option_with_value(Arena *arena, OptionId id, Str value);
/* A NULL-terminated command line, which may be NULL, as copies. */
WordList words_of(Arena *arena, const char *const *texts);

/* The option that an argument with a missing or unwanted value names. */
const Option *argument_intended(Arena *arena, const Argument *argument, Tool tool,
                                Release *release);

#endif
