#include "base/system/host.h"

const Host isolated_host = {.isolated = true, .environment = (const char *const[]){NULL}};

const char *host_variable(const Host *host, const char *name)
{
    size_t length = strlen(name);
    LIST_EACH (entry, host->environment)
        if (**entry == *name && strncmp(*entry, name, length) == 0 && (*entry)[length] == '=')
            return *entry + length + 1;
    return NULL;
}

void host_require_online(Arena *arena, const Host *host)
{
    if (host->offline)
        arena_fail(arena, SBGEN_ERROR_USAGE,
                   "cannot ask Slurm with --offline, or with `offline` in the configuration");
}

static Host host_changed(Arena *arena, const Host *host, const char *prefix, const char *added)
{
    VEC(const char *) environment = {0};
    LIST_EACH (entry, host->environment)
        if (!str_starts(str_of(*entry), prefix))
            VEC_PUSH(arena, environment, *entry);
    VEC_PUSH(arena, environment, added);
    VEC_PUSH(arena, environment, NULL);
    Host changed = *host;
    changed.environment = environment.items;
    return changed;
}

Host host_with(Arena *arena, const Host *host, const char *assignment)
{
    Str name = {assignment, strcspn(assignment, "=") + 1};
    return host_changed(arena, host, str_cstring(arena, name), assignment);
}

Host host_without(Arena *arena, const Host *host, const char *prefix)
{
    return host_changed(arena, host, prefix, NULL);
}
