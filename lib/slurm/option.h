/* The one table of sbatch's and srun's options. */
#ifndef SLURM_OPTION_H
#define SLURM_OPTION_H

#include "slurm/release.h"

/* OPT_ and the long name in capitals: OPT_GPUS_PER_TASK. Aliases share their option's id. */
typedef enum {
    OPT_NONE,
    OPTION_COUNT,
} OptionId;

typedef enum {
    TOOL_SBATCH = 1,
    TOOL_SRUN = 2,
} Tool;

typedef enum {
    TAKES_NOTHING,
    TAKES_VALUE,
    TAKES_OPTIONAL_VALUE,
} Arity;

typedef struct {
    OptionId id;
    Str name; /* without the dashes */
    char letter;
    Arity arity;
    unsigned tools;
    Fact exists;
    const char *variable;    /* such as SBATCH_TIMELIMIT, or NULL */
    const char *placeholder; /* its value in help, such as "TIME" */
    const char *summary;     /* one sentence */
} Option;

const Option *option_get(OptionId id);
/* By full long name or alias, in any release and either tool; NULL if there is none. */
const Option *option_named(Str name);

#endif
