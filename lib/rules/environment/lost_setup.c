/* Software that is loaded in a shell which then ends. */
#include "analysis/control_flow.h"
#include "analysis/environment.h"
#include "lint/rule.h"

static bool is_for_sourcing(Str path)
{
    static const char *const endings[] = {"/bin/activate", "/conda.sh", "/setvars.sh",
                                          "bashrc",        "/GMXRC",    NULL};
    for (const char *const *ending = endings; str_has(path, '/') && *ending; ending++)
        if (str_ends(path, *ending))
            return true;
    return false;
}

static void check_sourced(Lint *lint, const Command *command)
{
    const Value *script =
        &command->words[command->program == PROGRAM_SHELL && command->word_count == 2];
    if (command->parent || !is_for_sourcing(script->text) || str_has(script->text, ' ') ||
        !lint_job_body(lint))
        return;
    Finding *finding = lint_report(
        lint, command->span,
        "run as a program, this does not change the job's shell. The job continues in the wrong environment");
    finding_help(finding, "write source before the file's name");
    /* The job has inherited what that file exports. */
    if (str_ends(script->text, "bashrc"))
        finding->severity = SBGEN_NOTE;
}

/* The kind of software that it loads, if it is the last thing that its own shell does. */
static unsigned lost_setups(Lint *lint, const Command *command)
{
    const Block *shell = command->block;
    if (!(shell->kind & (IN_PIPE_WRITER | IN_SUBSHELL | IN_BACKGROUND | IN_OTHER_SHELL)) ||
        shell->last != command || command->container || !command->next)
        return 0;
    /* A trial is made for its answer. */
    bool is_trial = shell->context & IN_SUBSTITUTION || command->next->block->kind & IN_BRANCH ||
                    command_is(command->next, "grep");
    unsigned setups =
        is_trial ? 0
                 : analysis_setups_of(lint->analysis, command) & (SETUP_MODULE | SETUP_ACTIVATION);
    return setups && analysis_failure_effect(lint->analysis, command) != FAILURE_HANDLED ? setups
                                                                                         : 0;
}

static void check_subshells(Lint *lint, const Body *body)
{
    bool is_lost = false;
    for (size_t i = 0; body->contexts & IN_OWN_PROCESS && i < body->commands.count; i++)
        is_lost |= lost_setups(lint, body->commands.items[i]) != 0;
    const Command *work =
        is_lost && lint_job_body(lint) ? body_last(body, command_may_do_work) : NULL;
    Map repeated = {0}; /* what the script also loads in its own shell, by the last word */
    for (const Command *each = work; each; each = command_previous(body, each)) {
        Str what = command_last_word(each)->text;
        if (!(each->block->context & IN_OWN_PROCESS))
            map_add(lint->arena, &repeated, what);
        else if (lost_setups(lint, each) && !map_get(&repeated, what))
            finding_help(
                lint_report(
                    lint, each->span,
                    "this runs in a separate shell, which then ends. The job continues without it"),
                each->block->kind & IN_PIPE_WRITER
                    ? "remove the pipe. To keep its messages, write > FILE"
                    : "put it alone on its own line");
    }
}

const Rule activation_not_sourced_rule = {
    .name = "activation-not-sourced",
    .summary = "an environment's activate script is run instead of sourced",
    .explanation =
        "bin/activate changes PATH in the shell that reads it. Run as a program, it fails, or changes only its own shell. The job then uses the Python that was active when you submitted it.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "#SBATCH --ntasks=1\nvenv/bin/activate\npython fit.py\n",
                .good = "#SBATCH --ntasks=1\nsource venv/bin/activate\npython fit.py\n"},
    .check_command = check_sourced,
};

const Rule setup_in_subshell_rule = {
    .name = "setup-in-subshell",
    .summary = "a module or environment is loaded in a shell that ends at once",
    .explanation =
        "module load, conda activate and source activate change only the shell that runs them. A pipe, parentheses, & and bash -c each start another shell. The change is lost when that shell ends.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "#SBATCH --ntasks=1\nmodule load gcc | tee setup.log\n./solve\n",
                .good = "#SBATCH --ntasks=1\nmodule load gcc > setup.log\n./solve\n"},
    .check_body = check_subshells,
};
