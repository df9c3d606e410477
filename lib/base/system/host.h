/* What sbgen may know of the machine that it runs on. */
#ifndef BASE_SYSTEM_HOST_H
#define BASE_SYSTEM_HOST_H

#include "base/text/str.h"

typedef struct {
    bool isolated; /* then only files that the user named are read, and no variable */
    const char *const *environment; /* NAME=VALUE, NULL-terminated; empty when isolated */
    const char *user;               /* whose jobs are judged, as --user names; or NULL */
    bool offline;                   /* none of Slurm's commands may be run */
    bool untrusted;                 /* scripts and requests are other people's */
} Host;

/* Isolated, and without variables. */
extern const Host isolated_host;

/* Whether sbgen may look at the files that a script names. */
static inline bool host_shows_job_files(const Host *host)
{
    return !host->isolated && !host->untrusted;
}

/* NULL when the variable is unset. */
const char *host_variable(const Host *host, const char *name);
/* Fails with SBGEN_ERROR_USAGE on a host that is offline. */
void host_require_online(Arena *arena, const Host *host);

/* The same host, with a variable set as "NAME=VALUE", or without those that start with `prefix`. */
Host host_with(Arena *arena, const Host *host, const char *assignment);
Host host_without(Arena *arena, const Host *host, const char *prefix);

#endif
