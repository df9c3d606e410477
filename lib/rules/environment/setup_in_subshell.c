#include "lint/body.h"

enum {
    OWN_SHELL = IN_PIPE_WRITER | IN_SUBSHELL | IN_BACKGROUND | IN_OTHER_SHELL
};

static bool sets_up_environment(const Command *command)
{
    Str verb = command_word(command, 1);
    switch (command->program) {
    case PROGRAM_MODULE:
        return str_is(verb, "load") || str_is(verb, "add");
    case PROGRAM_CONDA:
        return str_is(verb, "activate");
    case PROGRAM_SOURCE:
        return str_is(verb, "activate") || str_ends(verb, "/activate");
    default:
        return false;
    }
}

/* A trial in a test or a substitution is made for its answer. */
static bool is_trial(const Command *command, const Command *next)
{
    return command->block->context & (IN_CONDITION | IN_SUBSTITUTION) ||
           next->block->kind & IN_BRANCH || str_is(next->words->text, "grep");
}

static bool repeats(const Command *command, const Command *setup)
{
    bool same = command->word_count == setup->word_count && !(command->block->kind & OWN_SHELL);
    for (size_t i = 0; same && i < setup->word_count; i++)
        same = str_equal(command->words[i].text, setup->words[i].text);
    return same;
}

/* Something runs after it, and the script neither repeats it nor asks only how it ended. */
static bool is_missed(const Body *body, const Command *setup, const Command *next)
{
    for (const Use *use = body_first_use(body, STR("?")); use; use = use->next)
        if (use->order > setup->order && use->order < next->order)
            return false;
    bool is_needed = false;
    VEC_EACH (command, body->commands) {
        if (repeats(*command, setup))
            return false;
        is_needed |=
            (*command)->order > setup->order && !program_is_housekeeping((*command)->program);
    }
    return is_needed;
}

static void check(Lint *lint)
{
    const Body *body = lint_job_body(lint);
    if (!body || !(body->contexts & OWN_SHELL))
        return;
    for (size_t i = 1; i < body->commands.count; i++) {
        const Command *command = body->commands.items[i - 1], *next = body->commands.items[i];
        const Block *shell = command->block;
        if (!(shell->kind & OWN_SHELL) || !sets_up_environment(command) || command->container ||
            block_holds(shell, next->block) || is_trial(command, next))
            continue;
        if (!is_missed(body, command, next))
            return;
        Finding *finding = lint_report(
            lint, command->span,
            "this sets up a shell of its own, which then ends, so the job goes on without it");
        finding_help(finding, shell->kind & IN_PIPE_WRITER
                                  ? "leave the pipe off; > FILE keeps its messages"
                                  : "put it on a line of its own, with nothing around it");
        return;
    }
}

const Rule setup_in_subshell_rule = {
    .name = "setup-in-subshell",
    .summary = "a module or environment is loaded in a shell that ends at once",
    .explanation =
        "module load, conda activate and source activate change only the shell that runs them. A pipe, parentheses, & and bash -c each start another shell, and the change ends with it. A line that the script repeats in its own shell is taken for a trial.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "#SBATCH --ntasks=1\nmodule load gcc | tee setup.log\n./solve\n",
                .good = "#SBATCH --ntasks=1\nmodule load gcc > setup.log\n./solve\n"},
    .check = check,
};
