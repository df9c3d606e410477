#include "lint/body.h"

/* Whether set -u is in force at that point. */
static bool stops_at_unset(const Body *body, size_t order)
{
    bool stops = false;
    VEC_EACH (each, body->commands) {
        const Command *command = *each;
        Str flags = command_word(command, 1);
        if (command->program == PROGRAM_SET && command->order < order &&
            (command_has_word(command, "nounset") ||
             (str_has(flags, 'u') && !str_starts(flags, "--"))))
            stops = str_starts(flags, "-") && !command->block->parent;
    }
    return stops;
}

static void check(Lint *lint)
{
    const Body *body = lint_job_body(lint);
    if (!body || !body->seen[PROGRAM_SET])
        return;
    VEC_EACH (each, body->uses) {
        const Use *use = *each;
        if (!str_is(use->name, "SLURM_RESTART_COUNT") || use->assignment ||
            use->expansion != EXPAND_VALUE ||
            use->block->context & (IN_BRANCH | IN_FUNCTION | IN_OTHER_SHELL))
            continue;
        if (!stops_at_unset(body, use->order))
            return;
        Finding *finding = lint_report(
            lint, use->span,
            "SLURM_RESTART_COUNT is not set in a job's first run, so set -u ends the script here");
        finding_help(finding, "write ${SLURM_RESTART_COUNT:-0}");
        if (!(use->block->context & IN_TEXT))
            finding_edit(finding, SBGEN_FIX_SAFE, use->span, STR("${SLURM_RESTART_COUNT:-0}"));
        return;
    }
}

const Rule restart_count_unset_rule = {
    .name = "restart-count-unset",
    .summary = "SLURM_RESTART_COUNT is read under set -u, with no default",
    .explanation =
        "Slurm sets the variable only once a job has been requeued. In the first run it is not 0 but missing, and under set -u the shell stops with \"unbound variable\".",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_SAFE,
    .example = {.bad = "#SBATCH --requeue\nset -u\n./solve --attempt $SLURM_RESTART_COUNT\n",
                .good = "#SBATCH --requeue\nset -u\n./solve --attempt ${SLURM_RESTART_COUNT:-0}\n"},
    .check = check,
};
