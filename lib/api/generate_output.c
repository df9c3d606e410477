/* What sbgen/generate.h makes of a request: a script, or its files. */
#include <errno.h>
#include <sys/stat.h>

#include "api/request.h"
#include "api/text.h"
#include "base/system/file.h"
#include "base/system/file_write.h"
#include "render/output/files.h"
#include "render/pipeline/pipeline.h"

typedef struct {
    bool is_interactive;
    Str *script;
    const char *path; /* NULL: write no file */
    bool overwrite;
    const JobSpec *spec;
} Rendering;

static const char *folder_of(Arena *arena, const Rendering *rendering)
{
    return !rendering->path                ? "."
           : rendering->spec->stages.count ? rendering->path
                                           : path_folder(arena, rendering->path);
}

static void write_needed_files(Arena *arena, void *argument)
{
    const Rendering *rendering = argument;
    const ResolvedSpec *resolved = rendering->spec->resolved;
    if (resolved && resolved->files.count)
        files_write(arena, &resolved->files, api_text_argument(arena, rendering->path).ptr,
                    rendering->overwrite);
}

static void write_pipeline(Arena *arena, const Rendering *rendering)
{
    FileList files = rendering->spec->resolved->files;
    files.capacity = 0;
    VEC_PUSH(arena, files,
             (sbgen_file){SUBMIT_SCRIPT, rendering->script->ptr, rendering->script->len});
    files_write(arena, &files, rendering->path, rendering->overwrite);
    const char *submit = path_join(arena, rendering->path, STR(SUBMIT_SCRIPT));
    struct stat status;
    /* Whoever may read it may run it. */
    if (stat(submit, &status) != 0 ||
        chmod(submit, status.st_mode | (status.st_mode & 0444) >> 2) != 0)
        file_fail(arena, "set the mode of", submit, errno);
}

static void write_all(Arena *arena, void *argument)
{
    Rendering rendering = *(const Rendering *)argument;
    if (rendering.spec->stages.count) {
        write_pipeline(arena, &rendering);
        return;
    }
    file_create(arena, rendering.path, *rendering.script, rendering.overwrite);
    rendering.path = folder_of(arena, &rendering);
    write_needed_files(arena, &rendering);
}

static void render(JobSpec *spec, const void *argument)
{
    Rendering rendering = *(const Rendering *)argument;
    rendering.spec = spec;
    spec->resolved->files = (FileList){0};
    arena_reset(spec->output);
    *rendering.script =
        rendering.is_interactive
            ? job_spec_render_interactive(spec, spec->resolved)
            : job_spec_render(spec, spec->resolved, folder_of(spec->arena, &rendering));
    /* In an arena of its own, so that the temporary file does not last as long as the request. */
    sbgen_error error;
    if (rendering.path && arena_run_once(write_all, &rendering, &error) != SBGEN_OK)
        arena_fail(spec->arena, error.status, "%s", error.message);
}

static Str finished_text(Arena *arena, const void *text)
{
    (void)arena;
    return *(const Str *)text;
}

static sbgen_status render_text(sbgen_text *output, JobSpec *spec, Rendering rendering,
                                sbgen_error *error)
{
    Str text = {0};
    *output = (sbgen_text){0};
    rendering.script = &text;
    sbgen_status status = api_use_resolved(spec, render, &rendering, error);
    return status == SBGEN_OK ? api_make_text(output, finished_text, &text, error) : status;
}

sbgen_status sbgen_request_render(sbgen_text *script, sbgen_request *request, sbgen_error *error)
{
    return render_text(script, request, (Rendering){0}, error);
}

sbgen_status sbgen_request_render_interactive(sbgen_text *line, sbgen_request *request,
                                              sbgen_error *error)
{
    return render_text(line, request, (Rendering){.is_interactive = true}, error);
}

sbgen_status sbgen_request_write(sbgen_request *request, const char *path, bool overwrite,
                                 sbgen_error *error)
{
    Rendering rendering = {.script = &(Str){0}, .path = path ? path : "", .overwrite = overwrite};
    return api_use_resolved(request, render, &rendering, error);
}

const char *sbgen_request_note(const sbgen_request *request, size_t index)
{
    const ResolvedSpec *resolved = request->resolved;
    return resolved && index < resolved->notes.count ? resolved->notes.items[index].ptr : NULL;
}

const sbgen_file *sbgen_request_file(const sbgen_request *request, size_t index)
{
    const ResolvedSpec *resolved = request->resolved;
    return resolved && index < resolved->files.count ? &resolved->files.items[index] : NULL;
}

sbgen_status sbgen_request_write_files(const sbgen_request *request, const char *directory,
                                       bool overwrite, sbgen_error *error)
{
    Rendering rendering = {.path = directory, .overwrite = overwrite, .spec = request};
    return arena_run_once(write_needed_files, &rendering, error);
}
