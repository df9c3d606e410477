/* What the commands before a command have done to its shell: the software that they have loaded,
 * and the directory that they have entered. */
#ifndef ANALYSIS_ENVIRONMENT_H
#define ANALYSIS_ENVIRONMENT_H

#include "analysis/analysis.h"

typedef enum {
    SETUP_MODULE = 1 << 0,          /* module load */
    SETUP_UNKNOWN_MODULE = 1 << 1,  /* of one that is no known compiler or library */
    SETUP_ACTIVATION = 1 << 2,      /* conda activate, or source .../activate */
    SETUP_SOURCE = 1 << 3,          /* any source or eval */
    SETUP_FUNCTION = 1 << 4,        /* what is, or may be, a call of a shell function */
    SETUP_SOFTWARE = 1 << 5,        /* a source or eval whose name says that it sets up software */
    SETUP_BEYOND_LANGUAGE = 1 << 6, /* a module other than that of Python or R itself */
} Setup;

/* A conditional command counts, and so does one in a function that is defined above. */
typedef struct Environment {
    unsigned setups;
    unsigned shell_setups; /* without those of outer shells, whose functions it does not inherit */
    const Command *cd;     /* the latest, or NULL */
} Environment;

const Environment *analysis_environment(Analysis *analysis, const Command *command);
/* The Setup bits that the command itself brings. */
unsigned analysis_setups_of(Analysis *analysis, const Command *command);

/* Whether it is a version of that software, as Python/3.11 and anaconda3 are. */
bool module_is_named(Str module, const char *name);
bool module_is_python(Str module);

/* The catalogue's entry for a variable that programs read from their environment, or NULL. */
const ProgramEntry *analysis_setting(Analysis *analysis, Str name);

/* Whether the script has a mkdir for the directory, or for one inside it. */
bool analysis_makes_directory(Analysis *analysis, Str path);

#endif
