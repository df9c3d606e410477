#include "tune/original.h"

#include "base/system/file.h"
#include "base/system/real_path.h"
#include "slurm/sacct/ask.h"

#define WRAP_COMMENT "# This script was created by sbatch --wrap.\n\n"

typedef struct {
    Arena *arena;
    const Host *host;
    const char *directories[2];
    Str named_base;
} Places;

static void read_start(Arena *arena, void *path)
{
    if (!str_is(file_read_start(arena, path, 2), "#!"))
        arena_fail(arena, SBGEN_ERROR_INPUT, "not a script");
}

/* With --chdir, WorkDir is not where sbatch ran. The user may be there now. NULL for neither. */
static const char *directory_with(const Places *places, Str path)
{
    for (size_t i = 0; !places->host->isolated && i < COUNT_OF(places->directories); i++) {
        const char *whole = path_join(places->arena, places->directories[i], path);
        if (file_kind(whole) == FILE_REGULAR &&
            arena_attempt(places->arena, read_start, (void *)whole, NULL))
            return places->directories[i];
    }
    return NULL;
}

static bool is_script(const void *user, Str path)
{
    const Places *places = user;
    return (str_equal(path_base(path), places->named_base) && !str_has(path, ' ')) ||
           directory_with(places, path);
}

static Str stored_script(Arena *arena, const Host *host, Str job)
{
    const char *id = str_cstring(arena, job);
    Str text = slurm_ask(arena, host, WORDS("scontrol", "write", "batch_script", id, "-")).output;
    return str_starts(text, "#!") ? text : sacct_stored_script(arena, host, id);
}

static _Noreturn void refuse_without_script(Arena *arena, const Context *context,
                                            const Failures *failures, Str script)
{
    const char *id = failures->id.ptr;
    if (!script.len)
        arena_fail(
            arena, SBGEN_ERROR_IO,
            "Slurm does not say which file job %s ran. Name it with --script. If the job has just ended, try again in a few seconds",
            id);
    if (context->host.isolated)
        arena_fail(arena, SBGEN_ERROR_USAGE,
                   "cannot read %.*s with --isolated. Name it with --script", STR_ARG(script));
    arena_fail(arena, SBGEN_ERROR_IO,
               "cannot find %.*s, the script of job %s, in %s. Name it with --script",
               STR_ARG(script), id,
               failures->directory.len ? failures->directory.ptr : "this directory");
}

Original original_of(Arena *arena, const Context *context, const Failures *failures, bool is_live,
                     const char *script)
{
    const char *here = real_path(arena, ".");
    here = here ? here : ".";
    Places places = {arena,
                     &context->host,
                     {failures->directory.len ? failures->directory.ptr : here, here},
                     path_base(str_of(script))};
    Original original = {.directory = places.directories[0]};
    if (is_live)
        original.stored_script = stored_script(arena, &context->host, failures->id);
    Str stored = original.stored_script;
    SubmitHints hints = {
        is_script, &places,
        str_trim(str_from(stored, str_find(stored, WRAP_COMMENT) + strlen(WRAP_COMMENT)))};
    Release release = release_of(context->release);
    original.line = submit_line_read(arena, failures->submit_line, &hints, &release);
    if (failures->submit_line.len && !original.line.is_sbatch)
        arena_fail(arena, SBGEN_ERROR_REFUSED, "job %s was not submitted with sbatch, but as: %s",
                   failures->id.ptr, failures->submit_line.ptr);
    const Argument *wrap = arguments_last(&original.line.options, OPT_WRAP);
    if (wrap) {
        original.source = ARENA_COPY(arena, Source, wrapped_script(arena, wrap->value));
        original.is_wrap_guessed = !hints.wrapped.len && str_contains(wrap->value, " -");
        return original;
    }
    if (script) {
        original.source = source_load(arena, script, (Str){0});
        const char *whole = real_path(arena, script);
        if (!whole || !str_is(str_of(real_path(arena, path_join(arena, original.directory,
                                                                original.line.script))),
                              whole))
            original.line.script = strcmp(original.directory, here) == 0
                                       ? str_of(original.source->path)
                                       : str_of(path_join(arena, here, str_of(script)));
        return original;
    }
    const char *directory = directory_with(&places, original.line.script);
    if (!directory)
        refuse_without_script(arena, context, failures, original.line.script);
    original.directory = directory;
    original.source =
        source_load(arena, path_join(arena, directory, original.line.script), (Str){0});
    return original;
}
