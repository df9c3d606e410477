/* An srun in the command line that GNU parallel or xargs is handed. */
#include "rules/launchers/workload.h"

typedef struct {
    const Value *srun; /* the word that holds it */
    bool counts_tasks, counts_nodes, shares, is_unknown;
} FarmedStep;

static bool is_exact(Str word)
{
    return str_is(word, "--exact") || str_is(word, "--exclusive");
}

static void read_option(FarmedStep *step, Str word)
{
    step->counts_tasks |= str_starts(word, "-n") || str_starts(word, "--nt");
    step->counts_nodes |= str_starts(word, "-N") || str_starts(word, "--nodes");
    step->shares |= is_exact(word) || str_starts(word, "-c") || str_starts(word, "--cpus");
    step->is_unknown |= str_starts(word, "--overl") || str_starts(word, "-w") ||
                        str_starts(word, "--nodel") || str_starts(word, "--jobid");
}

static FarmedStep read_step(const Command *farmer)
{
    FarmedStep step = {0};
    bool may_be_value = false;
    for (size_t i = 1; i < farmer->word_count; i++)
        for (Str rest = farmer->words[i].text, word; str_next_word(&rest, &word);) {
            if (!step.srun) {
                step.srun = str_is(word, "srun") ? &farmer->words[i] : NULL;
            } else if (str_starts(word, "-")) {
                read_option(&step, word);
                may_be_value = !str_has(word, '=') && !is_exact(word);
            } else {
                step.is_unknown |= word.ptr[0] == HOLE && !str_has(word, '/');
                if (!may_be_value)
                    return step;
                may_be_value = false;
            }
        }
    return step;
}

static Finding *check_work(Lint *lint, Work *work)
{
    const Command *command = work->command;
    const Shape *shape = lint->workload->shape;
    bool is_parallel = command->program == PROGRAM_PARALLEL;
    if (shape->tasks.least < 2 || command->step || body_assigns(lint->body, STR("SLURM_OVERLAP")))
        return NULL;
    Flag jobs = work_thread_option(work);
    FarmedStep step = read_step(command);
    if (!step.srun || step.is_unknown || (jobs.word ? flag_count(jobs) == 1 : !is_parallel))
        return NULL;
    bool takes_all = !step.counts_tasks && !step.counts_nodes;
    bool holds_node = step.counts_tasks && !step.shares && flag_count(jobs) > shape->nodes.most &&
                      !request_has(lint->workload->request, OPT_CPUS_PER_TASK) &&
                      !body_assigns(lint->body, STR("SLURM_EXACT"));
    if (!takes_all && !holds_node)
        return NULL;
    work->explained = true;
    Finding *finding = lint_report(lint, step.srun->span,
                                   "each srun that %.*s starts %s, so the others wait their turn",
                                   STR_ARG(work->application.name),
                                   takes_all ? "runs its command in all of the job's tasks"
                                             : "holds all of the job's CPUs on its node");
    finding_help(finding, "give each its share: srun --exact --nodes=1 --ntasks=1");
    return finding;
}

static void check(Lint *lint)
{
    workload_check(lint, WORK_FARMS, check_work);
}

const Rule farmed_steps_run_in_turn_rule = {
    .name = "farmed-steps-run-in-turn",
    .summary = "the steps that GNU parallel or xargs starts block each other",
    .explanation =
        "An srun with no task count takes the job's, so each item is processed once in every task while the other items wait. With a count but without --exact, it still holds all of the job's CPUs on its node.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "#SBATCH --ntasks=8\nparallel -j 8 srun ./solve ::: *.in\n",
                .good =
                    "#SBATCH --ntasks=8\nparallel -j 8 srun --exact -N1 -n1 ./solve ::: *.in\n"},
    .check = check,
};
