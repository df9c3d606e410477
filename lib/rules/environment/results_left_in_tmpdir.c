#include "lint/body.h"

/* Where a command is told to write. */
typedef struct {
    const Value *temporary; /* the first such place in the scratch folder */
    size_t count;
    bool elsewhere;
} Outputs;

static bool names_output(Str option)
{
    static const char *const marks[] = {"out",  "save", "result", "checkpoint",
                                        "ckpt", "log",  "exp",    NULL};
    if (str_is(option, "-o"))
        return true;
    if (str_ends(option, "level"))
        return false;
    for (size_t i = 0; i < option.len; i++)
        LIST_EACH (mark, marks)
            if ((i == 0 || !is_letter(option.ptr[i - 1])) && str_starts(str_from(option, i), *mark))
                return true;
    return false;
}

static bool is_scratch(const Value *word, Str path)
{
    return (word->sources & FROM_TMPDIR && word->pieces->sources != FROM_SURROUNDINGS) ||
           str_starts(path, "/tmp/") || str_is(path, "/tmp");
}

static bool lies_in_scratch(const Value *word, Str path, bool in_tmpdir)
{
    bool is_relative = path.len && !str_has(STR("/~"), path.ptr[0]) && path.ptr[0] != HOLE &&
                       !str_starts(path, "..");
    return is_scratch(word, path) || (is_relative && in_tmpdir);
}

static bool ends_in_scratch(const Command *command)
{
    const Value *last = &command->words[command->word_count - 1];
    return is_scratch(last, last->text);
}

static void note_place(Outputs *outputs, const Value *word, Str path, bool in_tmpdir)
{
    int64_t number;
    if (!path.len || str_starts(path, "/dev/") || str_starts(path, "-") ||
        str_to_number(path, &number))
        return;
    outputs->count++;
    if (!lies_in_scratch(word, path, in_tmpdir))
        outputs->elsewhere = true;
    else if (!outputs->temporary)
        outputs->temporary = word;
}

static Outputs outputs_of(const Command *command, bool in_tmpdir)
{
    Outputs outputs = {0};
    for (size_t i = 1; i < command->word_count; i++) {
        Str option, path;
        bool attached = str_cut(command->words[i].text, '=', &option, &path);
        if ((attached || (str_starts(option, "-") && i + 1 < command->word_count)) &&
            names_output(option))
            note_place(&outputs, &command->words[i + !attached],
                       attached ? path : command_word(command, i + 1),
                       in_tmpdir && str_starts(option, "-"));
    }
    const Redirect *output = redirect_of(&command->redirects, 1);
    if (output && output->kind != REDIRECT_DUPLICATE)
        note_place(&outputs, &output->target, output->target.text, in_tmpdir);
    return outputs;
}

static bool may_save_results(const Command *command)
{
    Program program = command->program;
    return program == PROGRAM_COPY || program == PROGRAM_TAR || program == PROGRAM_FUNCTION ||
           program == PROGRAM_SOURCE || program == PROGRAM_EVAL ||
           str_is(command->words->text, "cat") || str_is(command->words->text, "find");
}

/* A container's /tmp may be bound to any folder, and so may a site's. */
static bool may_use_tmp(const Lint *lint)
{
    return lint->job->given.count && !lint->body->seen[PROGRAM_APPTAINER] &&
           !request_names_site(lint->job->requests.items) && str_contains(lint->text, "/tmp");
}

/* Where cp, mv, rsync or tar writes, when its words plainly say; otherwise NULL. */
static const Value *copy_target(const Command *command)
{
    static const char *const copiers[] = {"cp", "mv", "rsync", NULL};
    if (command->word_count < 3)
        return NULL;
    if (str_is(command->words->text, "tar"))
        return str_ends(command_word(command, 1), "f") && !str_has(command_word(command, 1), 'x')
                   ? &command->words[2]
                   : NULL;
    for (size_t i = 1; i < command->word_count; i++) {
        Str word = command->words[i].text;
        if (str_starts(word, "-") &&
            (i + 2 >= command->word_count || str_is(word, "-t") || str_starts(word, "--target")))
            return NULL;
    }
    return str_is_any(command->words->text, copiers) ? &command->words[command->word_count - 1]
                                                     : NULL;
}

static bool copies_within_scratch(const Command *command, bool in_tmpdir)
{
    const Value *target = copy_target(command);
    return target && !str_has(target->text, ':') && !str_is(target->text, "-") &&
           lies_in_scratch(target, target->text, in_tmpdir);
}

static bool names_outside_place(const Command *command)
{
    for (size_t i = 1; i < command->word_count; i++) {
        Str option, path = command->words[i].text;
        if (str_has(path, '='))
            str_cut(path, '=', &option, &path);
        if (path.len && !lies_in_scratch(&command->words[i], path, true))
            return true;
    }
    return false;
}

/* As in grep energy $SLURM_TMPDIR/out, which may be all that is wanted of the file. */
static bool filters_scratch(const Command *command, bool in_tmpdir)
{
    static const char *const filters[] = {"awk", "cut",  "grep", "head", "paste",
                                          "sed", "sort", "tail", NULL};
    const Redirect *input = redirect_of(&command->redirects, 0);
    const Redirect *output = redirect_of(&command->redirects, 1);
    const Value *file = input ? &input->target : &command->words[command->word_count - 1];
    return str_is_any(command->words->text, filters) && !(command->block->kind & IN_PIPE_READER) &&
           lies_in_scratch(file, file->text, in_tmpdir) &&
           !(output && lies_in_scratch(&output->target, output->target.text, in_tmpdir));
}

typedef struct {
    const Value *place; /* NULL when nothing is lost */
    bool is_guess;      /* the program runs in the folder, and is not told where to write */
    bool is_log;        /* of a program that runs elsewhere, where its results may be */
} Loss;

static Loss loss_of(const Command *work, bool in_tmpdir)
{
    Outputs outputs = outputs_of(work, in_tmpdir);
    if (outputs.elsewhere)
        return (Loss){0};
    if (outputs.temporary)
        return (Loss){outputs.temporary, .is_log = !in_tmpdir && outputs.count == 1 &&
                                                   (str_ends(outputs.temporary->text, ".log") ||
                                                    str_ends(outputs.temporary->text, "/logs"))};
    return (Loss){in_tmpdir && !names_outside_place(work) ? work->words : NULL, .is_guess = true};
}

/* The subshell, or the whole script, whose folder a cd changes. */
static const Block *shell_of(const Command *command)
{
    const Block *block = command->block;
    while (block->parent && !(block->kind & (IN_SUBSHELL | IN_SUBSTITUTION | IN_OTHER_SHELL)))
        block = block->parent;
    return block;
}

static Loss find_loss(const Body *body)
{
    Loss loss = {0};
    const Block *moved = NULL; /* where a cd to the scratch folder holds */
    VEC_EACH (each, body->commands) {
        const Command *command = *each;
        bool in_tmpdir = moved && block_holds(moved, command->block);
        bool saves = may_save_results(command);
        bool at_any_time = command->block->context & (IN_FUNCTION | IN_BACKGROUND | IN_LOOP);
        if (str_is(command->words->text, "ln") ||
            (saves && at_any_time && !ends_in_scratch(command)))
            return (Loss){0};
        if (command->program == PROGRAM_CD)
            moved = command->word_count == 2 && ends_in_scratch(command) ? shell_of(command) : NULL;
        else if (saves ? !copies_within_scratch(command, in_tmpdir)
                       : loss.place && filters_scratch(command, in_tmpdir))
            loss = (Loss){0};
        else if (!saves && command_is_work(command))
            loss = loss_of(command, in_tmpdir);
    }
    return loss;
}

static void check(Lint *lint)
{
    const Body *body = lint_body(lint);
    if (!body || !(body->sources & FROM_TMPDIR || may_use_tmp(lint)) || !body->complete ||
        body_assigns(body, STR("TMPDIR")))
        return;
    Loss loss = find_loss(body);
    /* Such a run sends its results to a server. */
    if (!loss.place || str_contains(lint->text, "wandb"))
        return;
    Finding *finding = lint_report(
        lint, loss.place->span,
        "this %s in a scratch folder on the node, which sites wipe when the job ends, and nothing copies %s away",
        loss.is_guess ? "runs" : "is written", loss.is_guess ? "its files" : "it");
    finding_help(finding, "copy it out at the end, as in cp -r RESULTS \"$SLURM_SUBMIT_DIR/\"");
    if (loss.is_guess || loss.is_log)
        finding->severity = SBGEN_NOTE;
}

const Rule results_left_in_tmpdir_rule = {
    .name = "results-left-in-tmpdir",
    .summary = "results are written to the node's scratch folder and never copied back",
    .explanation =
        "SLURM_TMPDIR, which some sites call TMPDIR or LOCAL_SCRATCH, is a fast folder on the node that sites make for each job and delete when it ends. What the last program writes there is lost unless the script copies it elsewhere. This is a note when the program only runs there, and is not told where to write; or runs elsewhere, and only its log goes there.",
    .severity = SBGEN_WARNING,
    .example =
        {.bad = "python fit.py --output \"$SLURM_TMPDIR/results\"\n",
         .good =
             "python fit.py --output \"$SLURM_TMPDIR/results\"\ncp -r \"$SLURM_TMPDIR/results\" \"$SLURM_SUBMIT_DIR/\"\n"},
    .check = check,
};
