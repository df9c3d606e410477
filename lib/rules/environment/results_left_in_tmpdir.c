#include "rules/steps/step.h"

/* Where a command is told to write. */
typedef struct {
    const Value *temporary; /* the first such place in the scratch folder */
    bool elsewhere;
} Outputs;

static bool names_output(Str option)
{
    static const char *const marks[] = {"out",  "save", "result", "checkpoint",
                                        "ckpt", "log",  "exp",    NULL};
    if (str_is(option, "-o"))
        return true;
    for (Str rest = str_starts(option, "-") ? option : (Str){0}; rest.len; rest = str_from(rest, 1))
        LIST_EACH (mark, marks)
            if (!is_letter(rest.ptr[0]) && str_starts(str_from(rest, 1), *mark))
                return true;
    return false;
}

static bool is_scratch(const Value *word, Str path)
{
    return word->sources & FROM_TMPDIR || str_starts(path, "/tmp/") || str_is(path, "/tmp");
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
    bool relative = !str_has(STR("/~"), path.ptr[0]) && path.ptr[0] != HOLE;
    if (!is_scratch(word, path) && !(relative && in_tmpdir))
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
        if (names_output(option) && (attached || i + 1 < command->word_count))
            note_place(&outputs, &command->words[i + !attached],
                       attached ? path : command_word(command, i + 1), in_tmpdir);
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

static void check(Lint *lint)
{
    const Body *body = lint_body(lint);
    if (!body || !(body->sources & FROM_TMPDIR || may_use_tmp(lint)) || !body->complete ||
        body_assigns(body, STR("TMPDIR")))
        return;
    const Value *lost = NULL;
    bool in_tmpdir = false;
    VEC_EACH (each, body->commands) {
        const Command *command = *each;
        bool at_any_time = command->block->context & (IN_FUNCTION | IN_BACKGROUND | IN_LOOP);
        if (command->program == PROGRAM_CD) {
            in_tmpdir = command->word_count == 2 && ends_in_scratch(command);
        } else if (str_is(command->words->text, "ln") ||
                   (may_save_results(command) &&
                    (at_any_time || command->block->context & IN_TRAP) &&
                    !ends_in_scratch(command))) {
            return;
        } else if (may_save_results(command)) {
            bool stays = command->program == PROGRAM_COPY &&
                         !str_starts(command_word(command, 1), "-t") && ends_in_scratch(command);
            lost = stays ? lost : NULL;
        } else if (command_is_work(command)) {
            Outputs outputs = outputs_of(command, in_tmpdir);
            lost = outputs.elsewhere ? NULL : outputs.temporary;
        }
    }
    /* Such a run sends its results to a server. */
    if (!lost || str_contains(lint->text, "wandb"))
        return;
    Finding *finding = lint_report(
        lint, lost->span,
        "this is written in a scratch folder on the node, which sites wipe when the job ends, and nothing copies it away");
    finding_help(finding, "copy it out at the end, as in cp -r RESULTS \"$SLURM_SUBMIT_DIR/\"");
}

const Rule results_left_in_tmpdir_rule = {
    .name = "results-left-in-tmpdir",
    .summary = "results are written to the node's scratch folder and never copied back",
    .explanation =
        "SLURM_TMPDIR, which some sites call TMPDIR or LOCAL_SCRATCH, is a fast folder on the node that sites make for each job and delete when it ends. What the last program writes there is lost unless the script copies it elsewhere.",
    .severity = SBGEN_WARNING,
    .example =
        {.bad = "python fit.py --output \"$SLURM_TMPDIR/results\"\n",
         .good =
             "python fit.py --output \"$SLURM_TMPDIR/results\"\ncp -r \"$SLURM_TMPDIR/results\" \"$SLURM_SUBMIT_DIR/\"\n"},
    .check = check,
};
