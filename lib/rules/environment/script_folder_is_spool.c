#include "analysis/control_flow.h"
#include "analysis/data_flow.h"
#include "base/number.h"
#include "lint/command_edit.h"

/* As an alternative: in a branch, or in a list of places to try. */
static bool falls_back_on_submit_directory(const Body *body)
{
    for (const Use *use = body_first_use(body, STR("SLURM_SUBMIT_DIR")); use; use = use->next)
        if (!use_is_printed(use) &&
            (block_is_conditional(use->block) || (!use->command && !use->assigned_to.len)))
            return true;
    return false;
}

/* A script that asks Slurm for its real path, or that also runs outside a job. */
static bool knows_about_spool(const Body *body)
{
    VEC_EACH (command, body->commands)
        if ((*command)->program == PROGRAM_SCONTROL && command_has_word(*command, "job"))
            return true;
    return body->submissions.count || body_tests(body, STR("SLURM_JOB_ID")) ||
           body_tests(body, STR("SLURM_JOBID")) || body_tests(body, STR("SLURM_SUBMIT_DIR")) ||
           falls_back_on_submit_directory(body);
}

static int by_place(const void *a, const void *b)
{
    return compare_sizes((*(const Command *const *)a)->span.start,
                         (*(const Command *const *)b)->span.start);
}

/* In the order of the text. */
static CommandList source_commands(Arena *arena, const Body *body)
{
    CommandList sources = {0};
    VEC_EACH (command, body->commands)
        if ((*command)->program == PROGRAM_SOURCE)
            VEC_PUSH(arena, sources, *command);
    VEC_SORT(sources, by_place);
    return sources;
}

/* The source command that is given the path has another after its ||. */
static bool has_fallback(Lint *lint, const CommandList *sources, Span path)
{
    size_t before;
    BISECT(before, sources->count, sources->items[before]->span.start < path.start);
    const Command *source = before ? sources->items[before - 1] : NULL;
    return source && source->span.end >= path.end &&
           analysis_failure_effect(lint->analysis, source) == FAILURE_HANDLED;
}

static void report(Lint *lint, const CommandList *sources, Span span, const Block *block, Sink sink,
                   bool can_replace)
{
    if (sink == SINK_NONE || block_may_be_skipped(lint->body, block))
        return;
    Finding *finding = lint_report(
        lint, span,
        "a job runs a copy of the script in Slurm's spool directory. So this is not the directory where you saved the script");
    finding_help(finding,
                 "use a full path, or $SLURM_SUBMIT_DIR, the directory where you ran sbatch");
    if (sink < SINK_FILE_NAME || has_fallback(lint, sources, span))
        finding->severity = SBGEN_NOTE;
    if (can_replace)
        block_edit(finding, SBGEN_FIX_UNSAFE, block, span, STR("${SLURM_SUBMIT_DIR}"));
}

/* $(dirname $0)/$(basename $0) is the copy's own path, which works. */
static bool rebuilds_own_path(const Lint *lint, const Command *dirname)
{
    const Command *next = dirname->next;
    while (next && (next->program == PROGRAM_CD || command_is(next, "pwd")))
        next = next->next;
    return next && command_is(next, "basename") && command_sources(next) & FROM_SCRIPT_PATH &&
           next->span.start < span_line(lint->text, dirname->span.start).end;
}

/* As $0 is, or a variable after self=$0 or self=$(realpath "$0"). */
static bool is_script_path(const Use *use)
{
    if (!use->assignment)
        return str_is(use->name, "0") || str_is(use->name, "BASH_SOURCE");
    const Command *printer = value_printer(&use->assignment->value);
    bool resolves = printer && (command_is(printer, "realpath") || command_is(printer, "readlink"));
    const Use *source = value_use(resolves ? command_last_word(printer) : &use->assignment->value);
    return source && source->expansion == EXPAND_VALUE && !source->assignment &&
           is_script_path(source);
}

static void check(Lint *lint, const Body *body)
{
    if (!(body->sources & FROM_SCRIPT_PATH) || !lint_job_body(lint) || knows_about_spool(body))
        return;
    CommandList sources = source_commands(lint->arena, body);
    VEC_EACH (each, body->commands) {
        const Command *command = *each;
        const Block *block = command->block;
        bool alone =
            block->kind & IN_SUBSTITUTION && block->last == command && !command->status->is_tested;
        if (command->program == PROGRAM_DIRNAME &&
            command_last_word(command)->sources & FROM_SCRIPT_PATH &&
            !rebuilds_own_path(lint, command))
            report(lint, &sources, alone ? block->span : command->span, block,
                   analysis_output_sink(lint->analysis, command), alone);
    }
    VEC_EACH (use, body->uses)
        if ((*use)->expansion == EXPAND_EDIT && str_is((*use)->operand, "%/*") &&
            !(*use)->block->shell && is_script_path(*use))
            report(lint, &sources, (*use)->span, (*use)->block, analysis_sink(lint->analysis, *use),
                   true);
}

const Rule script_folder_is_spool_rule = {
    .name = "script-folder-is-spool",
    .summary = "$0 is used to find the script's directory, but a job runs a copy",
    .explanation =
        "sbatch stores a copy of the script. The node runs it under a name like /var/spool/slurmd/job123/slurm_script. So the directory of $0 or BASH_SOURCE has none of your files.\n\nThis is a note when the directory is only exported, as in PYTHONPATH. Nothing is reported when it is only printed.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_UNSAFE,
    .example = {.bad = "#SBATCH --ntasks=1\nsource \"$(dirname \"$0\")/settings.sh\"\n",
                .good = "#SBATCH --ntasks=1\nsource \"$SLURM_SUBMIT_DIR/settings.sh\"\n"},
    .check_body = check,
};
