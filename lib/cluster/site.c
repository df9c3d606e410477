#include "cluster/site.h"

#include "base/file.h"
#include "cluster/sources.h"

const Site *site_load(Arena *arena, const Host *host, const char *named, const char *project_file)
{
    Site *site = ARENA_NEW(arena, Site);
    site->config = config_load(arena, host, project_file);
    if (!named)
        return site;
    const char *path =
        file_kind(named) == FILE_FOLDER ? path_join(arena, named, STR("slurm.conf")) : named;
    Str text = file_read(arena, path, CONF_LIMIT_BYTES);
    site->cluster = draft_finish(arena, slurm_conf_load(arena, path, text));
    return site;
}
