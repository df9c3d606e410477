#include "lint/body.h"

/* A script that asks Slurm for its real path, or that also runs outside a job. */
static bool knows_about_spool(const Body *body)
{
    VEC_EACH (each, body->commands) {
        const Command *command = *each;
        if (command->program == PROGRAM_SBATCH ||
            (command->program == PROGRAM_SCONTROL && command_has_word(command, "job")))
            return true;
    }
    return body_tests(body, STR("SLURM_JOB_ID")) || body_tests(body, STR("SLURM_JOBID")) ||
           body_tests(body, STR("SLURM_SUBMIT_DIR"));
}

/* The assignment that holds the span, if the script at most prints it and it is no search path. */
static const Assignment *unread_holder(const Body *body, Span span)
{
    const Assignment *holder = NULL;
    VEC_EACH (each, body->assignments)
        if ((*each)->span.start <= span.start && span.end <= (*each)->span.end)
            holder = *each;
    if (!holder || holder->command ||
        (str_ends(holder->name, "PATH") && body_exports(body, holder->name)))
        return NULL;
    VEC_EACH (use, body->uses)
        if (str_equal((*use)->name, holder->name) && !use_is_printed(*use))
            return NULL;
    return holder;
}

typedef struct {
    Span span;
    bool can_replace;
} Place;

typedef VEC(Place) Places;

static void add_place(Lint *lint, Places *places, const Block *block, Span span, bool can_replace)
{
    if (!(block->context & (IN_BRANCH | IN_FUNCTION)))
        VEC_PUSH(lint->arena, *places, (Place){span, can_replace && !(block->context & IN_TEXT)});
}

/* The first is reported. Its fix takes in those that are written the same way. */
static void report(Lint *lint, const Places *places)
{
    const Place *first = places->items;
    const Assignment *unread = unread_holder(lint->body, first->span);
    if (unread && !lint->body->last_unseen_code && !body_exports(lint->body, unread->name))
        return;
    Finding *finding = lint_report(
        lint, first->span,
        "a job runs a copy of the script in Slurm's spool folder, so this is not the folder that the script was saved in");
    finding_help(finding,
                 "use $SLURM_SUBMIT_DIR, the folder in which sbatch was run, or a full path");
    /* Only a sourced file or a program can be reading it. */
    if (unread)
        finding->severity = SBGEN_NOTE;
    Str written = span_text(lint->text, first->span);
    if (first->can_replace)
        VEC_EACH (place, *places)
            if (place->can_replace && str_equal(span_text(lint->text, place->span), written) &&
                (place == first || place->span.start >= VEC_LAST(finding->edits)->span.end))
                finding_edit(finding, SBGEN_FIX_UNSAFE, place->span, STR("${SLURM_SUBMIT_DIR}"));
}

/* $(dirname $0)/$(basename $0) is the copy's own path, which works. */
static bool rebuilds_own_path(const Lint *lint, const Command *command)
{
    Span line = span_line(lint->text, command->span.end);
    Str rest = str_slice(lint->text, command->span.end, line.end);
    rest = str_from(rest, str_find(rest, "/$(basename "));
    return str_contains(rest, "$0") || str_contains(rest, "BASH_SOURCE");
}

static bool takes_folder(const Command *command)
{
    const Value *path = &command->words[command->word_count - 1];
    return command->program == PROGRAM_DIRNAME && path->sources & FROM_SCRIPT_PATH;
}

static bool cuts_to_folder(const Lint *lint, const Use *use)
{
    return use->expansion == EXPAND_EDIT && !use->block->shell &&
           (str_is(use->name, "0") || str_is(use->name, "BASH_SOURCE")) &&
           str_ends(span_text(lint->text, use->span), "%/*}");
}

static void check(Lint *lint)
{
    const Body *body = lint_job_body(lint);
    if (!body || !(body->sources & FROM_SCRIPT_PATH) || knows_about_spool(body))
        return;
    Places places = {0};
    VEC_EACH (each, body->commands) {
        const Block *block = (*each)->block;
        bool alone = block->kind & IN_SUBSTITUTION &&
                     block->span.end <= (*each)->statement.end + 2 &&
                     block->span.start + 3 >= (*each)->statement.start;
        if (takes_folder(*each) && !rebuilds_own_path(lint, *each))
            add_place(lint, &places, block, alone ? block->span : (*each)->span, alone);
    }
    if (places.count == 0)
        VEC_EACH (use, body->uses)
            if (cuts_to_folder(lint, *use))
                add_place(lint, &places, (*use)->block, (*use)->span, true);
    if (places.count)
        report(lint, &places);
}

const Rule script_folder_is_spool_rule = {
    .name = "script-folder-is-spool",
    .summary = "$0 is used to find the script's folder, but a job runs a copy",
    .explanation =
        "sbatch stores the script, and the node runs it as something like /var/spool/slurmd/job123/slurm_script. So the folder of $0 or BASH_SOURCE holds none of the files that lay beside the script.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_UNSAFE,
    .example = {.bad = "#SBATCH --ntasks=1\nsource \"$(dirname \"$0\")/settings.sh\"\n",
                .good = "#SBATCH --ntasks=1\nsource \"$SLURM_SUBMIT_DIR/settings.sh\"\n"},
    .check = check,
};
