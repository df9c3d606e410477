#include "lint/body.h"

static bool is_script_name(Str word)
{
    return str_ends(word, ".sh") || str_ends(word, ".sbatch") || str_ends(word, ".slurm");
}

static void check(Lint *lint)
{
    const Body *body = lint_body(lint);
    if (!body)
        return;
    VEC_EACH (command, body->submissions) {
        for (size_t i = 2; i < (*command)->word_count; i++) {
            Str script = command_word(*command, i - 1);
            if (!str_is(command_word(*command, i), ":") || !is_script_name(script) ||
                str_starts(script, "-"))
                continue;
            Finding *finding = lint_report(
                lint, (*command)->span,
                "sbatch takes one script, so all that follows %.*s is only its arguments, and no second component is made",
                STR_ARG(script));
            finding_help(
                finding,
                "give every component's options first, as in sbatch -N1 : -N2 job.sh, and start the programs in it with srun a : b");
            break;
        }
    }
}

const Rule second_script_ignored_rule = {
    .name = "second-script-ignored",
    .summary = "sbatch is given a script for each component of a heterogeneous job",
    .explanation =
        "srun takes a program for each component, but sbatch takes one script for the whole job, after the options of all components. Whatever follows the script's name is passed to it as arguments, so a second script never runs.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "sbatch --nodes=1 server.sh : --nodes=2 client.sh\n",
                .good = "sbatch --nodes=1 : --nodes=2 both.sh\n"},
    .check = check,
};
