/* Software that is loaded after its use, or unloaded before it. */
#include "analysis/control_flow.h"
#include "analysis/environment.h"
#include "lint/rule.h"

static bool loads(Lint *lint, const Command *command)
{
    return analysis_setups_of(lint->analysis, command) & (SETUP_MODULE | SETUP_ACTIVATION);
}

/* A `name` of NULL stands for any Python. */
static bool loads_module_named(const Command *command, const char *name)
{
    if (command->program != PROGRAM_MODULE || !str_is(command_word(command, 1), "load"))
        return false;
    for (const Value *word = command->words + 2; word <= command_last_word(command); word++)
        if (name ? module_is_named(word->text, name) : module_is_python(word->text))
            return true;
    return false;
}

static void check_late_setting(Lint *lint, const Body *body)
{
    const Command *last = body->root->last;
    const Assignment *setting =
        last && last->program == PROGRAM_EXPORT && !last->block->parent && body->assignments.count
            ? *VEC_LAST(body->assignments)
            : NULL;
    const Command *work =
        setting && body->complete && analysis_setting(lint->analysis, setting->name)
            ? body_last(body, command_is_work)
            : NULL;
    if (work && work->entry->kind != KIND_CHORE && !command_has_trait(work, TRAIT_WRITES_FILES) &&
        body_first_assignment(body, setting->name) == setting && setting->order > work->order &&
        lint_job_body(lint))
        finding_help(lint_report(lint, setting->span,
                                 "this comes after the job's last program, which runs without it"),
                     "move it above %.*s", STR_ARG(work->words->text));
}

/* The module is named for a program that has already been run, before anything was loaded. */
static void check_late_module(Lint *lint, const Body *body)
{
    const Command *work = body->root->first;
    while (work && !command_is_work(work))
        work = work->next;
    if (!work || !body->seen[PROGRAM_MODULE] || work->container ||
        work->block->context & (IN_FUNCTION | IN_SUBSTITUTION | IN_BRANCH) ||
        work->entry->kind == KIND_CHORE || work->program == PROGRAM_PYTHON ||
        analysis_environment(lint->analysis, work)->setups)
        return;
    const char *name = str_cstring(lint->arena, work->words->text);
    for (const Command *each = work->next; each && each != body->root->last; each = each->next)
        if (loads_module_named(each, name))
            finding_help(lint_report(lint, each->span,
                                     "this comes after the first run of %s, which is without it",
                                     name),
                         "move it above that line");
}

static void check_late(Lint *lint, const Body *body)
{
    check_late_module(lint, body);
    check_late_setting(lint, body);
    const Command *last = body->root->last, *work = last;
    if (!last || last->block->parent || !body->complete || !loads(lint, last))
        return;
    while (work && loads(lint, work))
        work = command_previous(body, work);
    /* A script that loads something before its work puts the old state back at its end. */
    if (!work || !command_is_work(work) || work->program == PROGRAM_CONDA ||
        work->program == PROGRAM_PIP || work->entry->kind == KIND_CHORE || !lint_job_body(lint) ||
        analysis_environment(lint->analysis, work)->setups & (SETUP_MODULE | SETUP_ACTIVATION))
        return;
    finding_help(lint_report(lint, last->span,
                             "this comes after the job's last program, which runs without it"),
                 "move it above %.*s", STR_ARG(work->words->text));
}

/* What comes between an activation and the next program may put another Python in front. */
static void check_activation(Lint *lint, const Command *activation)
{
    const Command *undoes = NULL, *work = activation->next;
    for (; work && !command_is_work(work); work = work->next) {
        if (work->program == PROGRAM_SOURCE || work->program == PROGRAM_CONDA || work->container)
            return;
        if (!work->block->parent &&
            (loads_module_named(work, NULL) || command_is(work, "deactivate")))
            undoes = work;
    }
    if (!work || work->program != PROGRAM_PYTHON || work->container)
        return;
    if (str_starts(work->words->text, "/usr/bin/")) {
        Finding *finding = lint_report(
            lint, work->words->span,
            "this is the system's Python, which lacks the packages of the active environment");
        finding_help(finding, "write python, without a path");
    } else if (undoes && !str_has(work->words->text, '/')) {
        Finding *finding = lint_report(
            lint, undoes->span,
            "this comes after the environment is activated. So %.*s is no longer the environment's",
            STR_ARG(work->words->text));
        finding_help(finding, "move it above the activation");
    }
}

static void check_activations(Lint *lint, const Body *body)
{
    if (body->seen[PROGRAM_PYTHON] && (body->seen[PROGRAM_SOURCE] || body->seen[PROGRAM_CONDA]))
        VEC_EACH (each, body->commands)
            if (!(*each)->block->parent &&
                analysis_setups_of(lint->analysis, *each) & SETUP_ACTIVATION)
                check_activation(lint, *each);
}

const Rule environment_bypassed_rule = {
    .name = "environment-bypassed",
    .summary = "an environment is activated, but another Python runs",
    .explanation =
        "Activation puts the environment's directory first in PATH. A module for Python that is loaded later puts its own in front. /usr/bin/python does not use PATH at all. The job then stops with \"No module named\".\n\nThis is a note, because that Python may have the packages too.",
    .severity = SBGEN_NOTE,
    .example = {.bad = "source venv/bin/activate\nmodule load python\npython fit.py\n",
                .good = "module load python\nsource venv/bin/activate\npython fit.py\n"},
    .check_body = check_activations,
};

const Rule setup_too_late_rule = {
    .name = "setup-too-late",
    .summary = "a module, environment or setting comes after the program that needs it",
    .explanation =
        "The shell runs a script from the top. A program is looked for when its line runs. It is then not found, or another version of it runs.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "#SBATCH --time=10\npython fit.py\nsource venv/bin/activate\n",
                .good = "#SBATCH --time=10\nsource venv/bin/activate\npython fit.py\n"},
    .check_body = check_late,
};

static void check_purge(Lint *lint, const Command *purge)
{
    const Command *before = command_previous(lint->body, purge), *after = purge->next;
    if (!str_is(command_word(purge, 1), "purge") || !before || !after || purge->block->parent ||
        before->block->parent || !(analysis_setups_of(lint->analysis, before) & SETUP_MODULE) ||
        !command_is_work(command_innermost(after)))
        return;
    finding_help(
        lint_report(lint, purge->span,
                    "this unloads the module of the line above, before any program uses it"),
        "put module purge above the first module load");
}

const Rule modules_purged_rule = {
    .name = "modules-purged",
    .summary = "module purge stands between module load and the program",
    .explanation =
        "module purge unloads all modules. The program is then not found, or it lacks its libraries.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "module load python\nmodule purge\npython fit.py\n",
                .good = "module purge\nmodule load python\npython fit.py\n"},
    .check_command = check_purge,
    .for_program = PROGRAM_MODULE,
};
