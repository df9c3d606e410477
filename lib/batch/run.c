#include "batch/run.h"

#include "base/file.h"
#include "batch/pool.h"

/* A target that proved to be a folder. */
typedef struct {
    size_t index, file_count;
} Folder;

typedef VEC(Folder) Folders;

static Outcomes put_files_for_folders(Arena *arena, Outcomes named, Folders folders,
                                      const Outcome *files)
{
    Outcomes all = {0};
    for (size_t i = 0, next = 0; i < named.count; i++) {
        if (next == folders.count || folders.items[next].index != i) {
            VEC_PUSH(arena, all, named.items[i]);
            continue;
        }
        for (size_t left = folders.items[next++].file_count; left; left--)
            VEC_PUSH(arena, all, *files++);
    }
    return all;
}

Outcomes run_plan(Arena *arena, const sbgen_batch *batch, Plan *plan, Tally *tally)
{
    size_t count = plan->targets.count;
    Outcomes outcomes = {pool_run(arena, batch, plan, 0, tally), count, count};
    Folders folders = {0};
    for (size_t i = 0; i < count; i++)
        if (outcomes.items[i].unreadable && plan->targets.items[i].kind != TARGET_INPUT &&
            file_kind(plan->targets.items[i].path) == FILE_FOLDER) {
            size_t before = plan->targets.count;
            plan_folder(plan, plan->targets.items[i].path);
            VEC_PUSH(arena, folders, (Folder){i, plan->targets.count - before});
        }
    if (folders.count)
        outcomes = put_files_for_folders(arena, outcomes, folders,
                                         pool_run(arena, batch, plan, count, tally));
    tally_sort(tally);
    return outcomes;
}
