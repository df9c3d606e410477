/* One call of sbatch, taken apart as sbatch would. */
#ifndef SUBMIT_CALL_H
#define SUBMIT_CALL_H

#include "job/request.h"
#include "lint/finding.h"

typedef enum {
    SCRIPT_NONE, /* as with --help; or it cannot be read without taking it away from sbatch */
    SCRIPT_NAMED,
    SCRIPT_STDIN,
    SCRIPT_WRAP,
    SCRIPT_UNSEEN, /* a CLI filter sees only the job's options; `source` is a stand-in */
} ScriptOrigin;

typedef struct {
    const char *command; /* "sbatch" or, in a CLI filter, also "salloc" or "srun" */
    bool is_merged;      /* it is a CLI filter's: `options` include those of the variables */
    const char *const *arguments;
    size_t argument_count;
    const char *const *options; /* those before the script, but --wrap; NULL-terminated */
    ArgumentList given;         /* the options as they first came */
    bool test_only;

    ScriptOrigin origin;
    size_t script_index; /* of the argument that names or holds the script */
    size_t wrap_offset;  /* where --wrap's text starts in that argument */
    Source source;
    const char *file; /* the script's path, when it is an ordinary file */
} SbatchCall;

/* Fails with SBGEN_ERROR_IO only as spool_descriptor does. */
SbatchCall call_read(Arena *arena, const char *const *arguments, const Host *host);

/* What the call asks for: its script's directives, the host's variables and its options. */
const Job *call_job(Arena *arena, const SbatchCall *call, const Host *host, Release *release);

/* These change the arguments of a copy without harm to the original. */

/* `argument` is one of `given`. It stays if it shares its word with others, as in -HG1. */
void call_remove_option(Arena *arena, SbatchCall *call, const Argument *argument);
void call_add_option(Arena *arena, SbatchCall *call, const char *option);
/* Replaces the script's path, or --wrap's text. */
void call_set_script(Arena *arena, SbatchCall *call, Str script);

#endif
