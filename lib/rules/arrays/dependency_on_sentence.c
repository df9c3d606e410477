#include "lint/body.h"

/* The sbatch whose whole answer the piece is, or ends with after a loop or branch; else NULL. */
static const Command *answering_sbatch(const Piece *piece)
{
    const Use *use = piece->use;
    if (!piece->printer && use && use->expansion == EXPAND_VALUE && use->assignment &&
        use->assignment->value.piece_count)
        piece = &use->assignment->value.pieces[use->assignment->value.piece_count - 1];
    const Command *sbatch = piece->printer;
    if (!sbatch || sbatch->program != PROGRAM_SBATCH || command_has_word(sbatch, "--parsable") ||
        command_argument(sbatch, OPT_PARSABLE) || redirect_of(&sbatch->redirects, 1))
        return NULL;
    /* An unknown word before the last may hold --parsable. */
    return sbatch->more_options && sbatch->word_count > sbatch->options.count + 2 ? NULL : sbatch;
}

/* Other uses of an answer may count on its being a sentence. */
static bool may_cut_answers(const Body *body)
{
    VEC_EACH (use, body->uses)
        if ((*use)->expansion == EXPAND_EDIT)
            return true;
    return body->contexts & IN_PIPE_READER;
}

static void check_word(Lint *lint, const Value *word, Map *reported, sbgen_fix_safety *safety)
{
    for (size_t i = 0; i < word->piece_count; i++) {
        const Command *sbatch = answering_sbatch(&word->pieces[i]);
        Str key =
            sbatch ? (Str){(const char *)&sbatch->span.start, sizeof sbatch->span.start} : (Str){0};
        if (!sbatch || map_get(reported, key))
            continue;
        *map_slot(lint->arena, reported, key) = lint;
        Finding *finding = lint_report(
            lint, sbatch->words->span,
            "sbatch answers \"Submitted batch job 123\", and all of that is later used as a job id, so the dependent job is refused");
        finding_help(finding, "write sbatch --parsable, which prints only the id");
        if (!*safety)
            *safety = may_cut_answers(lint->body) ? SBGEN_FIX_UNSAFE : SBGEN_FIX_SAFE;
        size_t end = sbatch->words->span.end;
        if (sbatch->words->literal)
            finding_edit(finding, *safety, (Span){end, end}, STR(" --parsable"));
    }
}

static void check(Lint *lint)
{
    const Body *body = lint_body(lint);
    if (!body || !body->seen[PROGRAM_SBATCH] || !(body->contexts & IN_SUBSTITUTION))
        return;
    Map reported = {0};
    sbgen_fix_safety safety = SBGEN_FIX_NONE;
    VEC_EACH (each, body->commands) {
        const Command *command = *each;
        const Argument *dependency = command_argument(command, OPT_DEPENDENCY);
        if (dependency)
            check_word(lint, command_value_word(command, dependency), &reported, &safety);
    }
}

const Rule dependency_on_sentence_rule = {
    .name = "dependency-on-sentence",
    .summary = "--dependency is given sbatch's whole answer instead of a job id",
    .explanation =
        "id=$(sbatch first.sh) holds \"Submitted batch job 123\". Given that, the next sbatch stops with \"Job dependency problem\" or \"Unable to open file batch\". A few sites wrap sbatch so that it prints only the id; --parsable does no harm there.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_SAFE,
    .example =
        {.bad = "first=$(sbatch prepare.sh)\nsbatch --dependency=\"afterok:$first\" analyse.sh\n",
         .good =
             "first=$(sbatch --parsable prepare.sh)\nsbatch --dependency=\"afterok:$first\" analyse.sh\n"},
    .check = check,
};
