#include "sbgen/lane.h"

#include "api/request.h"
#include "base/system/file.h"
#include "base/system/file_write.h"
#include "lane/write.h"
#include "render/output/files.h"

struct sbgen_lane {
    Arena *arena;
    LaneFiles made;
};

bool sbgen_request_is_lane(const sbgen_request *request)
{
    return lane_tool(request) != NULL;
}

static void *make_lane(Arena *arena, const void *request)
{
    JobSpec spec = *(const JobSpec *)request;
    Release release = *spec.release;
    spec.arena = arena;
    spec.release = &release;
    return ARENA_COPY(arena, sbgen_lane, {arena, lane_write(&spec)});
}

sbgen_status sbgen_lane_new(sbgen_lane **lane, const sbgen_request *request, sbgen_error *error)
{
    return arena_make_handle(lane, make_lane, request, error);
}

void sbgen_lane_free(sbgen_lane *lane)
{
    if (lane)
        arena_free(lane->arena);
}

size_t sbgen_lane_file_count(const sbgen_lane *lane)
{
    return lane->made.files.count;
}

const char *sbgen_lane_file_name(const sbgen_lane *lane, size_t index)
{
    return index < lane->made.files.count ? lane->made.files.items[index].path : NULL;
}

const char *sbgen_lane_file_text(const sbgen_lane *lane, size_t index)
{
    return index < lane->made.files.count ? lane->made.files.items[index].text.ptr : NULL;
}

const char *sbgen_lane_note(const sbgen_lane *lane, size_t index)
{
    return index < lane->made.notes.count ? lane->made.notes.items[index].ptr : NULL;
}

typedef struct {
    const LaneFiles *made;
    const char *path;
    bool overwrite;
} Saving;

static void save(Arena *arena, void *argument)
{
    const Saving *saving = argument;
    const char *path = api_text_argument(arena, saving->path).ptr;
    if (saving->made->files.count == 1 && file_kind(path) != FILE_FOLDER) {
        file_create(arena, path, saving->made->files.items->text, saving->overwrite);
        return;
    }
    FileList files = {0};
    VEC_EACH (file, saving->made->files)
        VEC_PUSH(arena, files, (sbgen_file){file->path, file->text.ptr, file->text.len});
    files_write(arena, &files, path, saving->overwrite);
}

sbgen_status sbgen_lane_write(const sbgen_lane *lane, const char *path, bool overwrite,
                              sbgen_error *error)
{
    return arena_run_once(save, &(Saving){&lane->made, path, overwrite}, error);
}
