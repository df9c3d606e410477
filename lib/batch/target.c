#include "batch/target.h"

#include <sys/stat.h>

#include "base/file.h"
#include "base/map.h"

typedef struct {
    Arena *arena;
    const sbgen_options *options;
    Host host;
    Map by_folder, by_project_file; /* of Context */
    Plan plan;
} Planner;

static Context *context_for_project(Planner *planner, const char *project_file)
{
    Arena *arena = planner->arena;
    void **slot = map_slot(arena, &planner->by_project_file, str_of(project_file));
    if (*slot)
        return *slot;
    Context *context = context_load_project(arena, planner->options, &planner->host, project_file);
    *slot = context;
    Str notice = str_of(context->site->notice);
    if (notice.len && !str_list_has(&planner->plan.notices, notice))
        VEC_PUSH(arena, planner->plan.notices, notice);
    return context;
}

static void add_target(Planner *planner, const char *path, TargetKind kind)
{
    Arena *arena = planner->arena;
    Str name = str_of(path);
    Str folder = str_slice(name, 0, planner->host.isolated ? 0 : name.len - path_base(name).len);
    void **slot = map_slot(arena, &planner->by_folder, folder);
    if (!*slot)
        *slot = context_for_project(
            planner, config_find_project_file(arena, &planner->host, path_folder(arena, path)));
    VEC_PUSH(arena, planner->plan.targets, (Target){path, kind, *slot});
}

typedef struct {
    const char *path;
    StrList names;
} Listing;

static void list_folder(Arena *arena, void *argument)
{
    Listing *listing = argument;
    listing->names = file_list(arena, listing->path);
}

static StrList names_in(Planner *planner, const char *folder)
{
    Arena *arena = planner->arena;
    Listing listing = {.path = folder};
    sbgen_error error;
    if (!arena_attempt(arena, list_folder, &listing, &error))
        VEC_PUSH(arena, planner->plan.failures, str_copy(arena, str_of(error.message)));
    return listing.names;
}

static void walk(Planner *planner, const char *folder)
{
    StrList names = names_in(planner, folder);
    VEC_EACH (name, names) {
        const char *path = strcmp(folder, ".") == 0 && !str_is(*name, "-")
                               ? name->ptr
                               : path_join(planner->arena, folder, *name);
        struct stat status;
        if (lstat(path, &status) != 0)
            continue;
        if (S_ISDIR(status.st_mode))
            walk(planner, path);
        else if (S_ISREG(status.st_mode) || file_kind(path) == FILE_REGULAR)
            add_target(planner, path, TARGET_FOUND);
    }
}

Plan plan_targets(Arena *arena, const sbgen_options *options, const sbgen_batch *batch)
{
    Planner planner = {.arena = arena, .options = options, .host = context_host(arena, options)};
    LIST_EACH (path, batch->paths) {
        if (strcmp(*path, "-") == 0)
            add_target(&planner, batch->input_name ? batch->input_name : "-", TARGET_INPUT);
        else if (file_kind(*path) == FILE_FOLDER)
            walk(&planner, *path);
        else
            add_target(&planner, *path, batch->only_jobs ? TARGET_FOUND : TARGET_NAMED);
    }
    return planner.plan;
}
