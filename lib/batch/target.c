#include "batch/target.h"

#include <sys/stat.h>

#include "base/file.h"

static Context *context_for_project(Plan *plan, const char *project_file)
{
    Arena *arena = plan->arena;
    void **slot = map_slot(arena, &plan->by_project_file, str_of(project_file));
    if (*slot)
        return *slot;
    Context *context = context_load_project(arena, plan->options, &plan->host, project_file);
    *slot = context;
    Str notice = str_of(context->site->notice);
    if (notice.len && !str_list_has(&plan->notices, notice))
        VEC_PUSH(arena, plan->notices, notice);
    return context;
}

/* The place of the context of the files in the path's folder. */
static void **context_slot(Plan *plan, const char *path)
{
    Str name = str_of(path);
    Str folder = str_slice(name, 0, plan->host.isolated ? 0 : name.len - path_base(name).len);
    return map_slot(plan->arena, &plan->by_folder, folder);
}

static void add_target(Plan *plan, const char *path, TargetKind kind)
{
    Arena *arena = plan->arena;
    void **slot = context_slot(plan, path);
    if (!*slot)
        *slot = context_for_project(
            plan, config_find_project_file(arena, &plan->host, path_folder(arena, path)));
    VEC_PUSH(arena, plan->targets, (Target){path, kind, *slot});
}

typedef struct {
    const char *path;
    FolderEntries entries;
} Listing;

static void list_folder(Arena *arena, void *argument)
{
    Listing *listing = argument;
    listing->entries = file_entries(arena, listing->path);
}

static void plan_entry(Plan *plan, const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return;
    if (S_ISDIR(status.st_mode))
        plan_folder(plan, path);
    else if (S_ISREG(status.st_mode) || file_kind(path) == FILE_REGULAR)
        add_target(plan, path, TARGET_FOUND);
}

void plan_folder(Plan *plan, const char *folder)
{
    Arena *arena = plan->arena;
    Listing listing = {.path = folder};
    sbgen_error error;
    if (!arena_attempt(arena, list_folder, &listing, &error))
        VEC_PUSH(arena, plan->failures, str_copy(arena, str_of(error.message)));
    VEC_EACH (entry, listing.entries) {
        const char *path = strcmp(folder, ".") == 0 && !str_is(entry->name, "-")
                               ? entry->name.ptr
                               : path_join(arena, folder, entry->name);
        if (entry->is_surely_regular)
            add_target(plan, path, TARGET_FOUND);
        else
            plan_entry(plan, path);
    }
}

Plan plan_targets(Arena *arena, const sbgen_options *options, const sbgen_batch *batch)
{
    Plan plan = {.arena = arena, .options = options, .host = context_host(arena, options)};
    LIST_EACH (path, batch->paths) {
        if (strcmp(*path, "-") == 0)
            add_target(&plan, batch->input_name ? batch->input_name : "-", TARGET_INPUT);
        else if (!*context_slot(&plan, *path) && file_kind(*path) == FILE_FOLDER)
            plan_folder(&plan, *path);
        else
            add_target(&plan, *path, batch->only_jobs ? TARGET_FOUND : TARGET_NAMED);
    }
    return plan;
}
