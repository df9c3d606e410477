/* The logs, the input and the directory that directives name. */
#include "base/system/file.h"
#include "convert/steps.h"
#include "convert/values.h"

/* Takes $NAME or ${NAME} off the text. */
static bool take_variable(Str *text, const char *name)
{
    Str rest = *text;
    if (!str_take(&rest, "$"))
        return false;
    bool has_braces = str_take(&rest, "{");
    /* Grid Engine needs no braces before an underscore. */
    if (!str_take(&rest, name) ||
        (has_braces ? !str_take(&rest, "}")
                    : rest.len && is_name_char(*rest.ptr) && *rest.ptr != '_'))
        return false;
    *text = rest;
    return true;
}

static const LogField *take_field(const Scheduler *scheduler, Str *text)
{
    for (const LogField *field = scheduler->log_fields; field->name; field++)
        if (is_letter(field->name[0]) ? take_variable(text, field->name)
                                      : str_take(text, field->name))
            return field;
    return NULL;
}

/* The path as Slurm writes it. Empty, with the reason in the item, when it cannot. */
static Str convert_path(ForeignJob *job, Item *item, bool is_pattern)
{
    Buf path = buf_new(job->arena);
    Str text = item->value, host, rest;
    bool may_have_host = job->scheduler->has_default_logs && is_pattern;
    if (may_have_host && str_cut(text, ':', &host, &rest) && !str_has(host, '/') &&
        (str_starts(rest, "/") || str_starts(rest, "$") || !host.len))
        text = rest;
    if (take_variable(&text, "HOME") || take_variable(&text, "PBS_O_HOME") ||
        ((str_is(text, "~") || str_starts(text, "~/")) && str_take(&text, "~"))) {
        const char *home = host_variable(job->host, "HOME");
        if (!home) {
            item_leave(item, "sbatch does not know ~ or $HOME. Write the whole path");
            return (Str){0};
        }
        buf_puts(&path, home);
        buf_puts(&path, text.len ? "" : "/");
    }
    while (text.len) {
        const LogField *field = take_field(job->scheduler, &text);
        if (field && !is_pattern && !str_is(str_of(field->slurm), ".")) {
            item_leave(item, "Slurm fills nothing into a directory's name. Use cd in the script");
            return (Str){0};
        }
        if (field) {
            buf_puts(&path, job_has(job, OPT_ARRAY) ? field->slurm_in_array : field->slurm);
        } else {
            buf_repeat(&path, *text.ptr, is_pattern && *text.ptr == '%' ? 2 : 1);
            text = str_from(text, 1);
        }
    }
    if (!path.len)
        item_leave(item, "It names no file");
    return buf_str(&path);
}

static void convert_directory(ForeignJob *job)
{
    Item *here = job_take(job, NULL, MEANS_START_WHERE_SUBMITTED),
         *directory = job_take(job, NULL, MEANS_DIRECTORY);
    job->has_own_directory = here || directory || job->has_sbatch_lines;
    static const char by_default[] = "a Slurm job starts where you submit it";
    item_not_needed(here, by_default);
    Str path = directory ? convert_path(job, directory, false) : (Str){0};
    if (str_is(path, ".") || str_is(path, "./") || str_is(path, "$PWD"))
        item_not_needed(directory, by_default);
    else if (path.len)
        job_set(job, directory, OPT_CHDIR, path);
}

static Item *take_log(ForeignJob *job, OptionId id)
{
    Item *last = NULL;
    VEC_EACH (item, job->items)
        if ((item_means(*item, MEANS_LOG) || item_means(*item, MEANS_APPENDED_LOG)) &&
            (*item)->row->slurm == id) {
            item_not_needed(last, REPLACED_LATER);
            last = *item;
        }
    return last;
}

/* `has_both` says that stdout and stderr are each given this path. */
static bool names_directory(const ForeignJob *job, Str path, bool has_both)
{
    Str base = path_base(path);
    const SlurmOption *start = job_option(job, OPT_CHDIR);
    const char *whole =
        path_join(job->arena, start ? str_cstring(job->arena, start->value) : ".", path);
    FileKind kind = host_shows_job_files(job->host) ? file_kind(whole) : FILE_MISSING;
    bool looks_like_one = has_both && job->scheduler->has_default_logs && !str_has(base, '.') &&
                          !str_has(base, '%') && !str_starts(path, "/dev/");
    return str_ends(path, "/") || str_is(base, ".") || str_is(base, "..") || kind == FILE_FOLDER ||
           (kind == FILE_MISSING && looks_like_one);
}

/* The name of the log that `item` asks for; empty when there is none. */
static Str log_name(ForeignJob *job, Item *item, const char *default_name, bool has_both)
{
    Str path = item ? convert_path(job, item, true) : (Str){0};
    if (!path.len)
        return path;
    if (names_directory(job, path, has_both))
        return str_format(job->arena, "%s%s%s", path.ptr, str_ends(path, "/") ? "" : "/",
                          default_name);
    const SlurmOption *array = job_option(job, OPT_ARRAY);
    /* Torque, whose option this is, adds the index by itself. */
    bool gets_index = array && job->scheduler == &pbs_scheduler &&
                      str_is(str_of(array->source->row->name), "-t") && !str_contains(path, "%a") &&
                      !str_starts(path, "/dev/");
    return gets_index ? str_format(job->arena, "%s-%%a", path.ptr) : path;
}

static void set_log(ForeignJob *job, Item *item, OptionId id, Str name)
{
    if (!name.len || !job_set(job, item, id, name) || str_starts(name, "/dev/"))
        return;
    /* A name with the job's number is new each time. */
    if (item->row->meaning == MEANS_APPENDED_LOG && !str_contains(name, "%j") &&
        !str_contains(name, "%A") && !job_has(job, OPT_OPEN_MODE))
        job_set(job, item, OPT_OPEN_MODE, STR("append"));
    if (!str_starts(name, "/") && job_option(job, OPT_CHDIR) &&
        !job->scheduler->logs_follow_directory)
        job_note(job, item_offset(item),
                 "this log now goes to the directory of --chdir, not to where you submit the job");
}

static void convert_logs(ForeignJob *job)
{
    const Scheduler *scheduler = job->scheduler;
    bool is_array = job_has(job, OPT_ARRAY);
    const char *output_name = scheduler->output_names[is_array],
               *error_name = scheduler->error_names[is_array];
    Item *output = take_log(job, OPT_OUTPUT), *error = take_log(job, OPT_ERROR),
         *join = job_take(job, NULL, MEANS_JOIN);
    bool has_both = output && error && str_equal(output->value, error->value);
    bool into_error = join && str_is(join->value, "eo");
    bool is_joined = join && (into_error || str_is(join->value, "oe"));
    if (join && !is_joined && !foreign_boolean_parse(join->value, &is_joined)) {
        item_leave(join, UNREADABLE);
        join = NULL;
    }
    if (is_joined) {
        item_not_needed(into_error ? output : error, "stdout and stderr go to one file");
        output = into_error ? error : output;
        output_name = into_error ? error_name : output_name;
        error = NULL;
    }
    item_not_needed(join, is_joined ? "without --error, stderr goes to the same file as stdout"
                                    : "--error gives stderr its own file");
    Str output_path = log_name(job, output, output_name, has_both),
        error_path = log_name(job, error, error_name, has_both);
    set_log(job, output, OPT_OUTPUT, output_path);
    if (error_path.len && str_equal(output_path, error_path)) {
        item_not_needed(error, "without --error, stderr goes to the same file as stdout");
        is_joined = true;
    } else {
        set_log(job, error, OPT_ERROR, error_path);
    }
    if (!scheduler->has_default_logs || job->has_sbatch_lines || !job->analysis)
        return;
    if (!job_option(job, OPT_OUTPUT))
        job_set(job, NULL, OPT_OUTPUT, str_of(output_name));
    if (!job_option(job, OPT_ERROR) && !is_joined)
        job_set(job, NULL, OPT_ERROR, str_of(error_name));
    if (scheduler->logs_follow_directory && scheduler->starts_at_home && !job->has_own_directory &&
        !str_starts(job_option(job, OPT_OUTPUT)->value, "/"))
        job_note(job, SIZE_MAX,
                 "the logs now go to where you submit the job, not to your home directory");
}

void convert_paths(ForeignJob *job)
{
    convert_directory(job);
    convert_logs(job);
    Item *input = take_log(job, OPT_INPUT);
    Str path = input ? convert_path(job, input, true) : (Str){0};
    if (path.len)
        job_set(job, input, OPT_INPUT, path);
}
