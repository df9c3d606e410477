#include "rules/launchers/workload.h"

static bool has_letter(const Command *command, char letter)
{
    for (size_t i = 1; i < command->word_count; i++)
        if (str_starts(command->words[i].text, "-") && str_has(command->words[i].text, letter))
            return true;
    return false;
}

/* What comes of running it twice at once, or NULL if that does no harm. */
static const char *collision(const Command *command)
{
    static const char *const writers[] = {"gzip", "gunzip", "bzip2", "bunzip2",
                                          "wget", "make",   NULL};
    Str name = command->words->text;
    if (command->program == PROGRAM_MKDIR)
        return has_letter(command, 'p') ? NULL : "all but one fail with \"File exists\"";
    if (str_is(name, "mv") || (str_is(name, "rm") && !has_letter(command, 'f')))
        return "all but one fail with \"No such file or directory\"";
    bool writes = command->program == PROGRAM_COPY || command->program == PROGRAM_TAR ||
                  str_is_any(name, writers) ||
                  (str_is(name, "git") && str_is(command_word(command, 1), "clone"));
    return writes ? "they write the same files at once" : NULL;
}

static void check(Lint *lint)
{
    VEC_EACH (step, lint->body->steps) {
        const Command *command = (*step)->child;
        const char *outcome = command ? collision(command) : NULL;
        /* One on each node is how local disks are filled. */
        Start start = outcome ? start_of(lint, command) : (Start){0};
        if (!start.may_share_node || command_argument(*step, OPT_NTASKS_PER_NODE))
            continue;
        Finding *finding =
            lint_report(lint, command->words->span,
                        "srun starts %" PRId64 " copies of %.*s, one for each task, and %s",
                        start.copies, STR_ARG(command->words->text), outcome);
        finding_help(
            finding,
            "leave out srun; for each node's own disk, write srun --ntasks=\"$SLURM_JOB_NUM_NODES\" --ntasks-per-node=1");
    }
}

const Rule chore_repeated_rule = {
    .name = "chore-repeated",
    .summary = "srun runs mkdir, cp or tar once for each task",
    .explanation =
        "srun starts its command in every task of the job. Copies of a command that makes, moves or unpacks files get in each other's way: they fail, or leave a file that one was still writing while another replaced it.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "#SBATCH --nodes=1 --ntasks=8\nsrun tar xf data.tar\nsrun ./solve\n",
                .good = "#SBATCH --nodes=1 --ntasks=8\ntar xf data.tar\nsrun ./solve\n"},
    .check = check,
};
