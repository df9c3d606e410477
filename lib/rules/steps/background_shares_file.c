/* One file that two writers have open at once, each at a position of its own. */
#include "rules/steps/step.h"

/* The file that the statement empties and writes, if its name is the same each time. */
static const Value *fixed_output(const Command *command, Str *name)
{
    const Argument *log = command->step ? command_argument(command->step, OPT_OUTPUT) : NULL;
    const Redirect *output = redirect_of(&command->redirects, 1);
    const Value *word = NULL;
    if (output && output->kind == REDIRECT_WRITE) {
        word = &output->target;
        *name = word->text;
    } else if (log && !command_argument(command->step, OPT_OPEN_MODE)) {
        word = command_value_word(command->step, log);
        *name = log->value;
    }
    return word && word->known && !(word->sources & FROM_LOOP) && !str_has(*name, '%') &&
                   !str_starts(*name, "/dev/") && !str_is_nocase(*name, "none") &&
                   !command_has_placeholder(command)
               ? word
               : NULL;
}

static bool loop_waits(const Body *body, const Block *loop)
{
    VEC_EACH (command, body->commands)
        if (((*command)->program == PROGRAM_WAIT || (*command)->program == PROGRAM_CD ||
             (*command)->program == PROGRAM_KILL) &&
            block_holds(loop, (*command)->block))
            return true;
    return false;
}

static void check(Lint *lint)
{
    const Body *body = lint->body;
    if (!(body->contexts & IN_BACKGROUND))
        return;
    Map open = {0};
    VEC_EACH (each, body->commands) {
        const Command *command = *each;
        Program program = command->program;
        if (program == PROGRAM_WAIT || program == PROGRAM_CD || program == PROGRAM_KILL)
            open = (Map){0};
        Str name = {0};
        bool is_plain = command->block->kind & IN_BACKGROUND && command_is_work(command) &&
                        !(command->block->context & (IN_BRANCH | IN_FUNCTION | IN_OTHER_SHELL));
        const Value *file = is_plain ? fixed_output(command, &name) : NULL;
        if (!file)
            continue;
        const Block *loop = block_nearest(command->block, IN_LOOP);
        if (loop && (loop->rounds == 1 || loop_waits(body, loop)))
            return;
        void **seen = map_slot(lint->arena, &open, name);
        if (!loop && !*seen) {
            *seen = lint;
            continue;
        }
        Finding *finding = lint_report(
            lint, file->span,
            "several background commands write %.*s at once, and each overwrites what the others wrote",
            STR_ARG(name));
        finding_help(finding, "give each a file of its own");
        return;
    }
}

const Rule background_shares_file_rule = {
    .name = "background-shares-file",
    .summary = "commands that run side by side write the same file",
    .explanation =
        "Each >, and each srun --output, empties the file and writes from its start. When the commands run at the same time, what is left is a mixture of their output, with most of it lost.",
    .severity = SBGEN_WARNING,
    .example =
        {.bad =
             "#SBATCH --cpus-per-task=2\nfor part in a b; do\n  ./solve $part > out.txt &\ndone\nwait\n",
         .good =
             "#SBATCH --cpus-per-task=2\nfor part in a b; do\n  ./solve $part > $part.txt &\ndone\nwait\n"},
    .check = check,
};
