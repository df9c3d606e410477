/* Ways in which the tasks of an array end up doing the same. */
#include "rules/arrays/empty_variable.h"

static const Body *body_of_array(Lint *lint)
{
    return request_number(lint->job->requests.items, OPT_ARRAY, 0) > 1 ? lint_body(lint) : NULL;
}

/* Programs that never hand their words to a shell, as the script that starts MATLAB does. */
static bool takes_words_as_they_are(const Command *command)
{
    static const char *const names[] = {"sed",   "awk",     "head", "tail",  "cd",
                                        "mkdir", "Rscript", "R",    "julia", NULL};
    return str_is_any(command->words->text, names) ||
           (command->program == PROGRAM_PYTHON && !command->child &&
            !command_has_word(command, "-c")) ||
           (command->program == PROGRAM_UNKNOWN && str_starts(command->words->text, "./") &&
            !str_ends(command->words->text, ".sh"));
}

static void check_quoted(Lint *lint)
{
    const Body *body = body_of_array(lint);
    if (!body)
        return;
    VEC_EACH (each, body->commands) {
        const Command *command = *each;
        for (size_t i = 1; i < command->word_count && takes_words_as_they_are(command); i++) {
            Str text = command->words[i].text;
            /* A whole command in one word may be run by a shell later; sed may be writing a script.
             */
            if ((!str_contains(text, "$SLURM_ARRAY_TASK_ID") &&
                 !str_contains(text, "${SLURM_ARRAY_TASK_ID}")) ||
                (command->program == PROGRAM_SED
                     ? !command_has_word(command, "-n") && !str_ends(text, "d")
                     : str_has(text, ' ') && (command->program == PROGRAM_PYTHON ||
                                              command->program == PROGRAM_UNKNOWN)))
                continue;
            Finding *finding = lint_report(
                lint, command->words[i].span,
                "single quotes or a backslash keep $SLURM_ARRAY_TASK_ID from being expanded, so %.*s gets that text and not the task's index",
                STR_ARG(command->words->text));
            finding_help(finding, "put it in double quotes");
            return;
        }
    }
}

static void check_job_id(Lint *lint)
{
    const Body *body = body_of_array(lint);
    if (!body || !(body->sources & FROM_SURROUNDINGS) || str_contains(lint->text, "TASK_ID") ||
        body_hides_code(body))
        return;
    Flow flow = {.lint = lint};
    const Use *use = reach_of_variable(&flow, STR("SLURM_ARRAY_JOB_ID")).use;
    /* One task at a time makes a chain of restarts, which need not differ. */
    if (!use || !use->command || program_is_housekeeping(use->command->program) ||
        body->sources & FROM_JOB_ID ||
        str_ends(request_text(lint->job->requests.items, OPT_ARRAY), "%1"))
        return;
    Finding *finding = lint_report(
        lint, use->span,
        "SLURM_ARRAY_JOB_ID is the same in all tasks, and nothing in the script tells them apart");
    finding_help(finding, "the task's index is SLURM_ARRAY_TASK_ID");
}

static void check_overwritten(Lint *lint)
{
    const Body *body = body_of_array(lint);
    if (!body)
        return;
    VEC_EACH (each, body->assignments) {
        const Assignment *index = *each;
        if (!str_is(index->name, "SLURM_ARRAY_TASK_ID") || index->block->parent || index->command ||
            !index->value.known)
            continue;
        Finding *finding = lint_report(
            lint, index->span,
            "this replaces the index that Slurm gave the task, so all tasks do the same work");
        finding_help(finding,
                     "remove it, or make it a default for tests: ${SLURM_ARRAY_TASK_ID:=%.*s}",
                     STR_ARG(index->value.text));
        return;
    }
}

const Rule task_id_overwritten_rule = {
    .name = "task-id-overwritten",
    .summary = "an array's script sets SLURM_ARRAY_TASK_ID itself",
    .explanation =
        "Setting the index by hand is a handy way to try the script outside Slurm. Left in, it gives every task of the array the same one.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "#SBATCH --array=1-9\nSLURM_ARRAY_TASK_ID=1\n./solve $SLURM_ARRAY_TASK_ID\n",
                .good = "#SBATCH --array=1-9\n./solve $SLURM_ARRAY_TASK_ID\n"},
    .check = check_overwritten,
};

const Rule task_id_never_expanded_rule = {
    .name = "task-id-never-expanded",
    .summary = "a quoted SLURM_ARRAY_TASK_ID reaches the program as text",
    .explanation =
        "The shell expands nothing between single quotes. sed, awk or the program gets the variable's name in place of the index, so every task fails or does the same.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "#SBATCH --array=1-9\n./solve $(sed -n '${SLURM_ARRAY_TASK_ID}p' list)\n",
                .good =
                    "#SBATCH --array=1-9\n./solve $(sed -n \"${SLURM_ARRAY_TASK_ID}p\" list)\n"},
    .check = check_quoted,
};

const Rule array_id_as_index_rule = {
    .name = "array-id-as-index",
    .summary = "an array's script uses the array's id, and never the task's index",
    .explanation =
        "SLURM_ARRAY_JOB_ID is the number of the whole array. Only SLURM_ARRAY_TASK_ID runs through the values of --array. This is a note, since a program may read the index from its environment.",
    .severity = SBGEN_NOTE,
    .example = {.bad = "#SBATCH --array=1-9\n./solve input-$SLURM_ARRAY_JOB_ID\n",
                .good = "#SBATCH --array=1-9\n./solve input-$SLURM_ARRAY_TASK_ID\n"},
    .check = check_job_id,
};
