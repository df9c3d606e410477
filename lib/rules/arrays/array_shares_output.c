/* Files that every task of an array overwrites. */
#include <inttypes.h>

#include "base/file.h"
#include "lint/body.h"
#include "lint/directive_edit.h"
#include "rules/steps/course.h"
#include "script/body/flag.h"
#include "slurm/file_pattern.h"

static int64_t array_tasks(const Request *request)
{
    return request_number(request, OPT_ARRAY, 0);
}

static bool runs_one_at_a_time(const Request *request)
{
    return str_ends(request_text(request, OPT_ARRAY), "%1");
}

/* With its dot; empty when the name has none. */
static Str extension_of(Str path)
{
    Str base = path_base(path);
    const char *dot = base.len > 1 ? memrchr(base.ptr + 1, '.', base.len - 1) : NULL;
    return str_from(base, dot ? (size_t)(dot - base.ptr) : base.len);
}

/* Where %a belongs in a log's name; SIZE_MAX when the name already differs between tasks. */
static size_t place_for_index(Str name)
{
    Str base = path_base(name);
    size_t place = name.len - extension_of(name).len;
    for (PatternField field = {0}; file_pattern_next(name, &field);) {
        if (str_has(STR("ajJ"), field.letter))
            return SIZE_MAX;
        if (field.letter == 'A' && name.ptr + field.place.start >= base.ptr)
            place = field.place.end;
    }
    return place;
}

static bool is_shared_place(Str path)
{
    return path.len && !str_starts(path, "/dev/") && !str_starts(path, "/tmp/") &&
           !str_is_nocase(path, "none");
}

/* Then the shared log holds little but Slurm's own messages. */
static bool redirects_all_work(const Body *body)
{
    bool any = false;
    VEC_EACH (command, body->commands) {
        bool redirects = redirect_of(&(*command)->redirects, 1);
        if (redirects && (*command)->program == PROGRAM_EXEC)
            return true;
        if (command_is_work(*command) && !redirects)
            return false;
        any |= command_is_work(*command);
    }
    return any;
}

static void check_log(Lint *lint, const Request *request, OptionId id)
{
    Str name = request_text(request, id);
    size_t place = is_shared_place(name) && !str_has(name, '$') && !str_has(name, '\\')
                       ? place_for_index(name)
                       : SIZE_MAX;
    if (place == SIZE_MAX)
        return;
    const Argument *argument = request->settings[id]->argument;
    Finding *finding = lint_report_argument(
        lint, argument,
        "all %" PRId64
        " array tasks write this one file, and each overwrites what the others wrote",
        array_tasks(request));
    Str better = str_format(lint->arena, "%.*s_%%a%.*s", STR_ARG(str_slice(name, 0, place)),
                            STR_ARG(str_from(name, place)));
    finding_help(finding, "put the task's index, %%a, in the name: %.*s",
                 STR_ARG(directive_text(lint->arena, id, better)));
    directive_replace_value(finding, SBGEN_FIX_SAFE, argument, better);
    if (id == OPT_OUTPUT && lint_body(lint) && redirects_all_work(lint->body))
        finding->severity = SBGEN_NOTE;
}

static void check_logs(Lint *lint, const Request *request)
{
    if (array_tasks(request) < 2 || str_starts_nocase(request_text(request, OPT_OPEN_MODE), "a"))
        return;
    check_log(lint, request, OPT_OUTPUT);
    check_log(lint, request, OPT_ERROR);
}

static bool is_same_in_all_tasks(const Value *value)
{
    return !(value->sources & ~(unsigned)(FROM_SURROUNDINGS | FROM_HEADER));
}

static bool is_absolute(Str path)
{
    return path.len && (path.ptr[0] == '/' || path.ptr[0] == '~' || path.ptr[0] == HOLE);
}

/* As in sed "s/SEED/$SLURM_ARRAY_TASK_ID/" template > input. */
static bool writes_for_its_task(const Command *command)
{
    for (size_t i = 1; i < command->word_count; i++)
        if (command->words[i].sources & FROM_ARRAY_TASK)
            return true;
    const Redirect *input = redirect_of(&command->redirects, 0);
    return input && input->target.sources & FROM_ARRAY_TASK;
}

/* The file that a chore fills with its own task's input: cp in-$INDEX.dat in.dat, or sed -i. */
static const Value *prepared_file(const Command *command)
{
    const Value *last = &command->words[command->word_count - 1];
    bool rewrites = command->program == PROGRAM_SED && str_is(command_word(command, 1), "-i") &&
                    str_starts(command_word(command, command->word_count - 2), "s");
    /* Only the extension tells the copy's name from a folder's. */
    if (str_is(command->words->text, "cp") && command->word_count == 3)
        rewrites = extension_of(last->text).len &&
                   str_equal(extension_of(last->text), extension_of(command->words[1].text));
    return rewrites && writes_for_its_task(command) ? last : NULL;
}

static const Value *step_log(const Command *srun)
{
    const Argument *log = command_argument(srun, OPT_OUTPUT);
    return log && !log->opaque && place_for_index(log->value) != SIZE_MAX &&
                   !command_argument(srun, OPT_OPEN_MODE) && is_shared_place(log->value) &&
                   extension_of(log->value).len
               ? command_value_word(srun, log)
               : NULL;
}

/* That of the statement, or else of a loop or group around work. */
static const Redirect *output_of(const Command *command)
{
    const Redirect *output = redirect_of(&command->redirects, 1);
    output = output ? output : redirect_of(&command->redirects, 2);
    if (command->block->context & IN_SUBSTITUTION || !command_is_work(command))
        return output;
    for (const Block *block = command->block; block && !output; block = block->parent)
        output = redirect_of(&block->redirects, 1);
    return output;
}

/* The file that the command empties and writes, or NULL. `is_fed` says that it filters the output
 * of its task's work. */
static const Value *overwritten_file(const Command *command, bool is_fed)
{
    if (command->program == PROGRAM_TEE)
        return command->word_count == 2 && !str_starts(command->words[1].text, "-")
                   ? &command->words[1]
                   : NULL;
    if (command->program == PROGRAM_SRUN)
        return step_log(command);
    const Redirect *output = output_of(command);
    if (!output)
        return NULL;
    bool matters = is_fed || command_is_work(command) || command->program == PROGRAM_EXEC ||
                   writes_for_its_task(command);
    return matters && output->kind == REDIRECT_WRITE && !command->child &&
                   !command_has_placeholder(command)
               ? &output->target
               : NULL;
}

/* The file that a program is told to write: not a folder, nor a prefix that it may add to. */
static const Value *output_option(const Command *command)
{
    static const char *const kinds[] = {".csv", ".tsv", ".txt", ".json", ".bam", ".sam",
                                        ".vcf", ".gz",  ".h5",  ".npy",  ".npz", ".pkl",
                                        ".pt",  ".rds", ".dat", ".out",  NULL};
    Flag flag = command_is_work(command)
                    ? flag_find(command, "-o -out --out --output --outfile --output_file")
                    : (Flag){0};
    LIST_EACH (kind, kinds)
        if (str_ends(flag.text, *kind))
            return flag.word;
    return NULL;
}

static void check_files(Lint *lint)
{
    int64_t tasks = array_tasks(lint->job->requests.items);
    const Body *body = tasks > 1 ? lint_body(lint) : NULL;
    if (!body)
        return;
    bool same_folder = true, is_fed = false;
    const Value *reported = NULL;
    VEC_EACH (each, body->commands) {
        const Command *command = *each;
        if (command->program == PROGRAM_CD)
            same_folder &= command->word_count == 2 && is_same_in_all_tasks(&command->words[1]) &&
                           !(command->block->context & IN_BRANCH) &&
                           is_shared_place(command->words[1].text);
        same_folder &= command->order < body->first_unseen_code;
        is_fed &= (command->block->kind & IN_PIPE_READER) != 0;
        const Value *redirected = overwritten_file(command, is_fed);
        if (!redirected && !runs_one_at_a_time(lint->job->requests.items))
            redirected = prepared_file(command);
        is_fed |= command_is_work(command) && writes_for_its_task(command);
        const Value *file = redirected ? redirected : output_option(command);
        /* field-outside-directive explains a name with %a in it. */
        if (!file || file == reported ||
            (str_has(file->text, '%') && command->program != PROGRAM_SRUN) ||
            command->block->context & IN_FUNCTION || block_is_in_choice(command->block) ||
            !is_same_in_all_tasks(file) || !is_shared_place(file->text) ||
            !(same_folder || is_absolute(file->text)))
            continue;
        Finding *finding = lint_report(
            lint, file->span,
            "all %" PRId64
            " array tasks write this one file, and each overwrites what the others wrote",
            tasks);
        reported = file;
        finding_help(finding, "put ${SLURM_ARRAY_TASK_ID} in the file's name");
        /* The program may append, or add the index by itself. */
        if (!redirected)
            finding->severity = SBGEN_NOTE;
    }
}

static void check_removal(Lint *lint)
{
    const Request *request = lint->job->requests.items;
    const Body *body = array_tasks(request) > 1 ? lint_body(lint) : NULL;
    if (!body || !body->seen[PROGRAM_MKDIR] || runs_one_at_a_time(request))
        return;
    const Value *made = NULL;
    bool moved = false;
    VEC_EACH (each, body->commands) {
        const Command *command = *each;
        const Value *last = &command->words[command->word_count - 1];
        moved |= command->program == PROGRAM_CD;
        if (command->block->parent || !is_same_in_all_tasks(last) || !is_shared_place(last->text) ||
            (moved && !is_absolute(last->text)))
            continue;
        if (command->program == PROGRAM_MKDIR)
            made = last;
        if (!made || !str_is(command->words->text, "rm") || !str_equal(last->text, made->text))
            continue;
        Finding *finding = lint_report(
            lint, command->span,
            "all %" PRId64
            " array tasks work in this one folder, and the first to end removes it from under the others",
            array_tasks(request));
        finding_help(finding, "put ${SLURM_JOB_ID} in the folder's name");
        return;
    }
}

const Rule array_shares_folder_rule = {
    .name = "array-shares-folder",
    .summary = "each task of an array makes and removes the same folder",
    .explanation =
        "The tasks of an array run at the same time. A working folder whose name is the same in all of them is removed by whichever ends first, with the files that the others still need.",
    .severity = SBGEN_WARNING,
    .example =
        {.bad =
             "#SBATCH --array=1-6\nmkdir -p work\n./solve $SLURM_ARRAY_TASK_ID work\nrm -r work\n",
         .good =
             "#SBATCH --array=1-6\nwork=work-$SLURM_JOB_ID\nmkdir -p $work\n./solve $SLURM_ARRAY_TASK_ID $work\nrm -r $work\n"},
    .check = check_removal,
};

const Rule array_shares_log_rule = {
    .name = "array-shares-log",
    .summary = "all tasks of an array have the same log file",
    .explanation =
        "Each task of an array opens its --output and --error afresh, and writes from the start. In their names %A is the same for all tasks; only %a (the index) and %j (the task's own job id) differ. Without one of those, output is lost or jumbled.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_SAFE,
    .example =
        {.bad =
             "#SBATCH --array=1-10\n#SBATCH --output=scan-%A.log\n./solve $SLURM_ARRAY_TASK_ID\n",
         .good =
             "#SBATCH --array=1-10\n#SBATCH --output=scan-%A_%a.log\n./solve $SLURM_ARRAY_TASK_ID\n"},
    .check_request = check_logs,
};

const Rule array_shares_file_rule = {
    .name = "array-shares-file",
    .summary = "all tasks of an array write the same file",
    .explanation =
        "Every task of an array runs the whole script in the same folder. A > whose file name does not depend on the task empties what the other tasks have written, so at most one result survives. An input that cp or sed -i prepares under one name may be replaced by another task's before it is read. A program's own --output draws a note, since it may append.",
    .severity = SBGEN_WARNING,
    .example =
        {.bad = "#SBATCH --array=1-6\n./solve $SLURM_ARRAY_TASK_ID > scores.txt\n",
         .good =
             "#SBATCH --array=1-6\n./solve $SLURM_ARRAY_TASK_ID > scores-$SLURM_ARRAY_TASK_ID.txt\n"},
    .check = check_files,
};
