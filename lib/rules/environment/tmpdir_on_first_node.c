#include <inttypes.h>

#include "lint/body.h"

/* A site's TMPDIR may be on a shared file system. */
static bool is_on_node(const Value *path)
{
    const Piece *piece = value_piece_from(path, FROM_TMPDIR);
    return piece && piece->use && !str_is(piece->use->name, "TMPDIR");
}

static bool names_node_folder(const Command *command)
{
    for (size_t i = 1; i < command->word_count; i++)
        if (is_on_node(&command->words[i]))
            return true;
    return false;
}

static void check(Lint *lint)
{
    int64_t nodes = request_number(lint->job->requests.items, OPT_NODES, 1);
    const Body *body = nodes > 1 ? lint_body(lint) : NULL;
    if (!body || !(body->sources & FROM_TMPDIR) || body_hides_code(body))
        return;
    const Command *copy = NULL;
    VEC_EACH (each, body->commands) {
        const Command *command = *each;
        bool copies = command->program == PROGRAM_COPY || command->program == PROGRAM_TAR;
        if (command->program == PROGRAM_SSH ||
            (copies && (command->parent || str_is(command->words->text, "sbcast"))))
            return;
        if (copies && !copy && !(command->block->context & IN_FUNCTION) &&
            is_on_node(&command->words[command->word_count - 1]))
            copy = command;
        if (!copy || !command->step || step_has_own_layout(command->step) ||
            !command_is_work(command) || !names_node_folder(command))
            continue;
        Finding *finding =
            lint_report(lint, copy->span,
                        "this copies to the disk of only the first of the job's %" PRId64
                        " nodes, so tasks elsewhere do not find the files",
                        nodes);
        finding_help(
            finding,
            "run it on each node with srun --ntasks=$SLURM_NNODES --ntasks-per-node=1, or use sbcast");
        return;
    }
}

const Rule tmpdir_on_first_node_rule = {
    .name = "tmpdir-on-first-node",
    .summary = "input is copied to the scratch folder of only the first node",
    .explanation =
        "The script runs on the job's first node, and each node has a scratch folder of its own under the same path. A plain cp or tar fills only the first.",
    .severity = SBGEN_WARNING,
    .example =
        {.bad = "#SBATCH --nodes=2\ncp mesh $SLURM_TMPDIR\nsrun ./solve $SLURM_TMPDIR/mesh\n",
         .good =
             "#SBATCH --nodes=2\nsbcast mesh $SLURM_TMPDIR/mesh\nsrun ./solve $SLURM_TMPDIR/mesh\n"},
    .check = check,
};
