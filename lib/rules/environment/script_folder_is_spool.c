#include "rules/steps/reach.h"

enum {
    PATH_REST_LENGTH = 128 /* bytes after a dirname that are searched for a basename */
};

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

typedef struct {
    Span span;
    const Block *block;
    bool can_replace;
    Reach reach;
} Place;

typedef VEC(Place) Places;

static void add_place(Lint *lint, Places *places, Place place)
{
    place.can_replace &= !(place.block->context & IN_TEXT);
    if (!block_may_be_skipped(lint->body, place.block) && place.reach != REACH_NOTHING)
        VEC_PUSH(lint->arena, *places, place);
}

/* The one that matters most is reported. Its fix takes in those that are written the same way. */
static void report(Lint *lint, const Places *places)
{
    const Place *worst = places->items;
    VEC_EACH (place, *places)
        worst = place->reach > worst->reach ? place : worst;
    Finding *finding = lint_report(
        lint, worst->span,
        "a job runs a copy of the script in Slurm's spool folder, so this is not the folder that the script was saved in");
    finding_help(finding,
                 "use $SLURM_SUBMIT_DIR, the folder in which sbatch was run, or a full path");
    if (worst->reach == REACH_PERHAPS)
        finding->severity = SBGEN_NOTE;
    Str written = span_text(lint->text, worst->span);
    size_t done = 0;
    VEC_EACH (place, *places) {
        if (!worst->can_replace || !place->can_replace || place->span.start < done ||
            !str_equal(span_text(lint->text, place->span), written))
            continue;
        finding_edit(finding, SBGEN_FIX_UNSAFE, place->span, STR("${SLURM_SUBMIT_DIR}"));
        done = place->span.end;
    }
}

/* $(dirname $0)/$(basename $0) is the copy's own path, which works. */
static bool rebuilds_own_path(const Lint *lint, const Command *command)
{
    Str rest = str_slice(lint->text, command->span.end, command->span.end + PATH_REST_LENGTH);
    rest = str_slice(rest, 0, str_index(rest, '\n'));
    rest = str_from(rest, str_find(rest, "/$(basename "));
    return str_contains(rest, "$0") || str_contains(rest, "BASH_SOURCE");
}

static bool takes_folder(const Command *command)
{
    const Value *path = &command->words[command->word_count - 1];
    return command->program == PROGRAM_DIRNAME && path->sources & FROM_SCRIPT_PATH;
}

/* As after self=$0 or self=$(realpath "$0"). */
static bool holds_script_path(const Assignment *assignment)
{
    const Value *value = &assignment->value;
    if (value->piece_count != 1 || !(value->sources & FROM_SCRIPT_PATH))
        return false;
    const Command *printer = value->pieces->printer;
    if (!printer)
        return value->pieces->use && value->pieces->use->expansion == EXPAND_VALUE &&
               !value->pieces->use->assignment;
    const Value *path = &printer->words[printer->word_count - 1];
    return (str_is(printer->words->text, "realpath") || str_is(printer->words->text, "readlink")) &&
           path->piece_count == 1 && path->pieces->use;
}

static bool cuts_to_folder(const Lint *lint, const Use *use)
{
    return use->expansion == EXPAND_EDIT && !use->block->shell &&
           (use->assignment ? holds_script_path(use->assignment)
                            : str_is(use->name, "0") || str_is(use->name, "BASH_SOURCE")) &&
           str_ends(span_text(lint->text, use->span), "%/*}");
}

static void check(Lint *lint)
{
    const Body *body = lint_job_body(lint);
    if (!body || !(body->sources & FROM_SCRIPT_PATH) || knows_about_spool(body))
        return;
    Places places = {0};
    Flow flow = {.lint = lint};
    VEC_EACH (each, body->commands) {
        const Block *block = (*each)->block;
        bool alone = block->kind & IN_SUBSTITUTION &&
                     block->span.end <= (*each)->statement.end + 2 &&
                     block->span.start + 3 >= (*each)->statement.start;
        if (takes_folder(*each) && !rebuilds_own_path(lint, *each))
            add_place(lint, &places,
                      (Place){alone ? block->span : (*each)->span, block, alone,
                              reach_of_output(&flow, *each)});
    }
    if (places.count == 0)
        VEC_EACH (use, body->uses)
            if (cuts_to_folder(lint, *use))
                add_place(lint, &places,
                          (Place){(*use)->span, (*use)->block, true, reach_of_use(&flow, *use)});
    if (places.count)
        report(lint, &places);
}

const Rule script_folder_is_spool_rule = {
    .name = "script-folder-is-spool",
    .summary = "$0 is used to find the script's folder, but a job runs a copy",
    .explanation =
        "sbatch stores the script, and the node runs it as something like /var/spool/slurmd/job123/slurm_script. So the folder of $0 or BASH_SOURCE holds none of the files that lay beside the script.\n\nThis is a note when the folder is only exported, as in PYTHONPATH, where a wrong entry is skipped. One that is only printed is not reported.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_UNSAFE,
    .example = {.bad = "#SBATCH --ntasks=1\nsource \"$(dirname \"$0\")/settings.sh\"\n",
                .good = "#SBATCH --ntasks=1\nsource \"$SLURM_SUBMIT_DIR/settings.sh\"\n"},
    .check = check,
};
