#include "analysis/environment.h"
#include "base/system/file.h"
#include "lint/rule.h"
#include "slurm/facts/steps.h"

/* The part of a log's folder that has no % field in it. Other rules explain a ~ or a variable. */
static Str fixed_directory(Str name)
{
    Str start = str_slice(name, 0, str_index(name, '%'));
    const char *slash = start.len && !str_has(name, '$') && !str_starts(name, "~")
                            ? memrchr(start.ptr, '/', start.len)
                            : NULL;
    Str folder = slash ? str_slice(name, 0, (size_t)(slash - name.ptr)) : (Str){0};
    return str_is(folder, ".") || str_is(folder, "/dev") ? (Str){0} : folder;
}

static bool is_missing(Lint *lint, const Request *request, Str folder)
{
    Arena *arena = lint->arena;
    Str start = request_text(request, OPT_CHDIR);
    if (!str_starts(folder, "/") && request_has(request, OPT_CHDIR) &&
        (!start.len || str_starts(start, "~")))
        return false;
    const char *path = path_join(arena, start.len ? str_cstring(arena, start) : ".", folder);
    /* Away from the cluster, its file systems are not there to look at. */
    if ((path[0] == '/' && !lint->cluster) || file_kind(path) != FILE_MISSING)
        return false;
    /* The job may as well be submitted from the script's own folder. */
    return file_kind(path_join(arena, path_folder(arena, lint->source->path), str_of(path))) ==
           FILE_MISSING;
}

/* Whether it was reported. */
static bool check_numbered(Lint *lint, const Request *request, OptionId id)
{
    Str name = request_text(request, id);
    const char *slash = name.len ? memrchr(name.ptr, '/', name.len) : NULL;
    Str folder = str_slice(name, 0, slash ? (size_t)(slash - name.ptr) : 0);
    if ((!str_contains(folder, "%j") && !str_contains(folder, "%A")) ||
        release_has(lint->release, FACT_LOG_FOLDERS_ARE_CREATED))
        return false;
    Finding *finding = lint_report_argument(
        lint, request->settings[id]->argument,
        "a directory with the job's number in its name does not exist yet. The job fails at once and leaves no log");
    finding_help(finding, "put the number in the file's name only");
    if (lint->release->assumed)
        finding->severity = SBGEN_NOTE;
    return true;
}

static void check_log(Lint *lint, const Request *request, OptionId id)
{
    if (check_numbered(lint, request, id))
        return;
    Str folder = fixed_directory(request_text(request, id));
    bool looks = host_shows_job_files(&lint->context->host);
    if (!folder.len ||
        (!lint->release->assumed && release_has(lint->release, FACT_LOG_FOLDERS_ARE_CREATED)))
        return;
    if (looks ? !is_missing(lint, request, folder)
              : !analysis_makes_directory(lint->analysis, folder))
        return;
    if (release_has(lint->release, FACT_LOG_FOLDERS_ARE_CREATED))
        return;
    Finding *finding = lint_report_argument(
        lint, request->settings[id]->argument,
        looks
            ? "the directory %.*s does not exist. The job fails with no log"
            : "the script makes the directory %.*s too late. If it does not exist yet, the job fails at once and leaves no log",
        STR_ARG(folder));
    finding->cause = folder;
    /* Such a mkdir is common, and harms only the first job on one release. */
    finding->is_opt_in = !looks && lint->release->assumed;
    if (finding->is_opt_in)
        finding->severity = SBGEN_NOTE;
    Buf quoted = buf_new(lint->arena);
    buf_shell_word(&quoted, folder);
    finding_help(finding,
                 "run mkdir -p %s before sbatch. Slurm opens the log before the script starts",
                 buf_str(&quoted).ptr);
}

static void check(Lint *lint, const Request *request)
{
    check_log(lint, request, OPT_OUTPUT);
    check_log(lint, request, OPT_ERROR);
}

const Rule missing_log_folder_rule = {
    .name = "missing-log-folder",
    .summary = "the log's directory does not exist, and this release does not create it",
    .explanation =
        "Slurm opens --output and --error before the script starts. Before 23.02, it does not create their directories. The job fails within a second, and no log says why. A mkdir in the script comes too late.\n\nWith --isolated, sbgen looks at no directory. It then reports only such a mkdir, and a directory with %j in its name. If the release is unknown too, these are notes, and the mkdir is shown only when you select the rule.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "#SBATCH --output=logs/%j.out\nmkdir -p logs\n./solve\n",
                .good = "#SBATCH --output=%j.out\n./solve\n",
                .release = 2205},
    .check_request = check,
};
