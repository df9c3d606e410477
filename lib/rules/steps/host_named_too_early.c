#include "rules/steps/step.h"

/* The job's own shell ran hostname, or expanded the variable, right here. */
static const Piece *first_node_name(const Command *echo)
{
    for (size_t i = 1; i < echo->word_count; i++) {
        const Piece *piece = value_piece_from(&echo->words[i], FROM_HOSTNAME);
        const Block *block = !piece           ? NULL
                             : piece->printer ? piece->printer->block
                             : piece->use     ? piece->use->block
                                              : NULL;
        if (block && !block->shell && piece->span.start > echo->step->span.start)
            return piece;
    }
    return NULL;
}

static void check(Lint *lint)
{
    if (!lint->body->steps.count)
        return;
    VEC_EACH (command, lint->body->commands) {
        const Piece *piece = (*command)->program == PROGRAM_ECHO && (*command)->step
                                 ? first_node_name(*command)
                                 : NULL;
        Step step;
        if (!piece || !step_resolve(lint, (*command)->step, &step) || step.tasks < 2 ||
            step.shape->nodes.most < 2 || step.nodes == 1)
            continue;
        Finding *finding = lint_report(
            lint, piece->span,
            "the job's shell expands this before srun starts, so every task prints the name of the first node");
        finding_help(finding,
                     "leave it to the tasks, in single quotes: srun bash -c 'echo $(hostname)'");
        return;
    }
}

const Rule host_named_too_early_rule = {
    .name = "host-named-too-early",
    .summary = "all tasks print the first node's name",
    .explanation =
        "The shell expands $(hostname) and $HOSTNAME once, on the first node, and hands srun the result. It then looks as if all tasks ran on one node.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "#SBATCH --nodes=2\nsrun echo $(hostname)\n",
                .good = "#SBATCH --nodes=2\nsrun hostname\n"},
    .check = check,
};
