/* What a job or a step asks for: each option's winning value, and where it came from. */
#ifndef JOB_REQUEST_H
#define JOB_REQUEST_H

#include "base/system/host.h"
#include "script/header.h"
#include "slurm/values/duration.h"
#include "slurm/values/tres.h"

typedef struct Setting {
    const Argument *argument; /* its text, origin and place */
    bool known;               /* false when the value is opaque or malformed: say nothing of it */
    int64_t number;  /* a count; minutes; MiB; the least of --nodes; the tasks of --array; the GPUs
                        in `tres` */
    int64_t maximum; /* the most of --nodes (`number` without a range); the last index of --array */
    TresList tres;   /* of --gres, --tres-per-task, and --gpus and its relatives */
    const struct Setting *replaced; /* the earlier value of the same option, or NULL */
} Setting;

typedef struct Request {
    const Setting *settings[OPTION_COUNT]; /* NULL when not given */
    Span header;                           /* its HeaderComponent's span */
} Request;

/* An argument that was given to sbatch, whether or not it won. */
typedef struct {
    const Argument *argument;
    Setting *setting; /* NULL when the argument has a fault */
} Given;

/* One request, or those of a heterogeneous job. */
typedef struct Job {
    VEC(Request) requests;
    VEC(Given) given; /* each once, in the order in which sbatch reads them */
} Job;

/* The command line beats the host's SBATCH_* variables, which beat the directives. */
const Job *job_read(Arena *arena, const Header *header, const Host *host,
                    const WordList *command_line, Release *release);

/* Lays one argument over the request, as a later option does. The argument must stay put.
 * Returns its setting, or NULL when it has a fault. */
Setting *request_apply(Arena *arena, Request *request, const Argument *argument, Release *release);
/* The same for a value that was never written anywhere; a flag's is empty. */
void request_set(Arena *arena, Request *request, OptionId id, Str value, Origin origin,
                 Release *release);

/* Of two values of one option, however they are written: 5 minutes may be 5 or 00:05:00. */
bool setting_equal(Arena *arena, const Setting *a, const Setting *b);

/* Whether the header names a part of some cluster, which may hand out whole nodes or add GPUs. */
bool request_names_site(const Request *request);
bool request_names_gpus(const Request *request);
bool request_names_memory(const Request *request);

/* The option that makes sbatch drop --hint, or NULL. */
const Setting *request_rival_of_hint(const Request *request, Release *release);

static inline bool request_has(const Request *request, OptionId id)
{
    return request->settings[id] != NULL;
}

/* NULL unless the option is given and its value is known. */
static inline const Setting *request_known(const Request *request, OptionId id)
{
    const Setting *setting = request->settings[id];
    return setting && setting->known ? setting : NULL;
}

/* Whether it is given, with a value that is not known. */
static inline bool request_is_unknown(const Request *request, OptionId id)
{
    return request_has(request, id) && !request_known(request, id);
}

static inline int64_t request_number(const Request *request, OptionId id, int64_t otherwise)
{
    const Setting *setting = request_known(request, id);
    return setting ? setting->number : otherwise;
}

/* The number of nodes, or 0 when it is not given or is a range. */
static inline int64_t request_exact_nodes(const Request *request)
{
    const Setting *nodes = request_known(request, OPT_NODES);
    return nodes && nodes->number == nodes->maximum ? nodes->number : 0;
}

/* Empty unless known. */
static inline Str request_text(const Request *request, OptionId id)
{
    const Setting *setting = request_known(request, id);
    return setting ? setting->argument->value : (Str){0};
}

#endif
