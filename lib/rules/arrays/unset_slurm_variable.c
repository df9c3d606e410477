#include "rules/arrays/empty_variable.h"

enum {
    MOST_SETTERS = 5
};

typedef struct {
    Str name;                       /* after SLURM_ */
    OptionId setters[MOST_SETTERS]; /* any of these sets it; the first is the usual one */
    OptionId only_with;             /* without this, a default of the cluster may set it */
    const char *instead;            /* a variable that is always there, or NULL */
} Dependent;

static const Dependent dependents[] = {
    {STR_INIT("CPUS_PER_TASK"),
     {OPT_CPUS_PER_TASK, OPT_TRES_PER_TASK},
     OPT_NONE,
     "${SLURM_CPUS_PER_TASK:-1}"},
    {STR_INIT("NTASKS"),
     {OPT_NTASKS, OPT_NTASKS_PER_NODE, OPT_NTASKS_PER_GPU, OPT_NTASKS_PER_SOCKET,
      OPT_GPUS_PER_TASK},
     OPT_NONE,
     NULL},
    {STR_INIT("NPROCS"),
     {OPT_NTASKS, OPT_NTASKS_PER_NODE, OPT_NTASKS_PER_GPU, OPT_NTASKS_PER_SOCKET,
      OPT_GPUS_PER_TASK},
     OPT_NONE,
     NULL},
    {STR_INIT("NTASKS_PER_NODE"), {OPT_NTASKS_PER_NODE}, OPT_NONE, NULL},
    {STR_INIT("CPUS_PER_GPU"), {OPT_CPUS_PER_GPU}, OPT_NONE, NULL},
    {STR_INIT("GPUS"), {OPT_GPUS}, OPT_NONE, "$SLURM_GPUS_ON_NODE"},
    {STR_INIT("GPUS_PER_NODE"), {OPT_GPUS_PER_NODE}, OPT_NONE, "$SLURM_GPUS_ON_NODE"},
    {STR_INIT("GPUS_PER_TASK"), {OPT_GPUS_PER_TASK, OPT_TRES_PER_TASK}, OPT_NONE, NULL},
    {STR_INIT("MEM_PER_NODE"), {OPT_MEM}, OPT_MEM_PER_CPU, NULL},
    {STR_INIT("MEM_PER_CPU"), {OPT_MEM_PER_CPU}, OPT_MEM, NULL},
    {STR_INIT("ARRAY_TASK_ID"), {OPT_ARRAY}, OPT_NONE, NULL},
};

static bool is_unset(const Dependent *dependent, const Request *request)
{
    for (size_t i = 0; i < MOST_SETTERS && dependent->setters[i]; i++)
        if (request_has(request, dependent->setters[i]))
            return false;
    return !dependent->only_with || request_has(request, dependent->only_with);
}

/* A header that sizes the job is unlikely to be completed on the command line. */
static bool header_looks_complete(const Request *request, OptionId missing)
{
    bool has_gpus = request_has(request, OPT_GRES) || request_has(request, OPT_GPUS) ||
                    request_has(request, OPT_GPUS_PER_NODE) ||
                    request_has(request, OPT_GPUS_PER_TASK);
    bool has_tasks = request_has(request, OPT_NTASKS) || request_has(request, OPT_NTASKS_PER_NODE);
    /* Sites fill in a task count for their whole-node partitions. */
    bool has_size = (request_has(request, OPT_NODES) || request_has(request, OPT_MEM)) &&
                    !request_has(request, OPT_PARTITION);
    if (missing == OPT_GPUS || missing == OPT_GPUS_PER_NODE || missing == OPT_GPUS_PER_TASK)
        return has_gpus;
    /* Then the header asks for memory in the other way. */
    if (missing == OPT_MEM || missing == OPT_MEM_PER_CPU)
        return true;
    return (has_tasks || has_size || request_has(request, OPT_CPUS_PER_TASK) ||
            request_has(request, OPT_CPUS_PER_GPU));
}

/* Whether the header has a disabled --array line, and no comment says how else it is given. */
static bool array_looks_forgotten(const Lint *lint)
{
    for (Str rest = lint->text, line; str_next_line(&rest, &line);) {
        if (!str_contains(line, "--array") && !str_contains(line, " -a"))
            continue;
        if (str_contains(line, "SBATCH --array") || str_contains(line, "SBATCH -a "))
            return !str_starts(str_trim(line), "#SBATCH"); /* that is reported as ignored */
        if (str_contains(line, "sbatch") || str_contains(line, "--array"))
            return false;
    }
    return false;
}

/* A loop of unknown length may have no rounds. */
static bool may_not_run(const Use *use)
{
    const Block *loop = block_nearest(use->block, IN_LOOP);
    return use->block->context & (IN_BRANCH | IN_FUNCTION) || (loop && !loop->rounds);
}

/* A script that takes arguments, and leaves its whole size open, is sized by what submits it. */
static bool may_be_sized_by_caller(const Lint *lint)
{
    const Request *request = lint->job->requests.items;
    if (request_has(request, OPT_NODES) || request_has(request, OPT_NTASKS) ||
        request_has(request, OPT_NTASKS_PER_NODE))
        return false;
    VEC_EACH (use, lint->body->uses)
        if ((str_is((*use)->name, "1") || str_is((*use)->name, "@")) &&
            !((*use)->block->context & IN_FUNCTION))
            return true;
    return false;
}

static void report(Lint *lint, const Dependent *dependent, Reached reached)
{
    const Use *use = reached.use;
    const Option *option = option_get(dependent->setters[0]);
    bool may_come_later = option->id == OPT_ARRAY && !lint->context->is_submitting;
    if (option->id == OPT_ARRAY ? may_come_later && !array_looks_forgotten(lint)
                                : !header_looks_complete(lint->job->requests.items, option->id))
        return;
    Finding *finding = lint_report(lint, use->span,
                                   "Slurm sets %.*s only for a job with --%.*s, so this is empty%s",
                                   STR_ARG(use->name), STR_ARG(option->name),
                                   may_come_later ? " unless sbatch's command line has that" : "");
    finding_help(finding, "add --%.*s to the header or to sbatch's command line%s%s",
                 STR_ARG(option->name), dependent->instead ? ", or write " : "",
                 dependent->instead ? dependent->instead : "");
    /* Given an empty number of threads, a library takes its default. */
    if (may_come_later || may_not_run(use) || str_ends(use->assigned_to, "_NUM_THREADS") ||
        use->order > lint->body->first_unseen_code || reached.reach < harmful_reach(use->name) ||
        (option->id == OPT_NTASKS && !lint->context->is_submitting && may_be_sized_by_caller(lint)))
        finding->severity = SBGEN_NOTE;
}

static void check(Lint *lint)
{
    const Body *body = lint_job_body(lint);
    if (!body || lint->job->requests.count > 1)
        return;
    SeenNames seen = {0};
    Flow flow = {.lint = lint};
    VEC_EACH (each, body->uses) {
        Str name = (*each)->name;
        if (!str_take(&name, "SLURM_"))
            continue;
        for (const Dependent *dependent = dependents; dependent < dependents + COUNT_OF(dependents);
             dependent++) {
            if (!str_equal(name, dependent->name) ||
                !is_unset(dependent, lint->job->requests.items) ||
                !is_first_unset_use(lint, &seen, *each) || body_tests(body, (*each)->name))
                continue;
            Reached reached = reach_of_variable(&flow, (*each)->name);
            const Use *use = reached.use;
            /* srun sets counts of its own for its tasks, and [[ -v NAME ]] is a test too. */
            if (reached.reach != REACH_NOTHING && !use->block->shell &&
                !str_contains(lint->text,
                              str_format(lint->arena, "-v %.*s", STR_ARG(use->name)).ptr))
                report(lint, dependent, reached);
        }
    }
}

const Rule unset_slurm_variable_rule = {
    .name = "unset-slurm-variable",
    .summary = "a SLURM_ variable is empty because the job lacks the option that sets it",
    .explanation =
        "Many of Slurm's variables only repeat an option: SLURM_CPUS_PER_TASK exists only with --cpus-per-task, and SLURM_GPUS_PER_NODE only with --gpus-per-node, not --gres. Without it the variable is empty: OMP_NUM_THREADS is ignored, and an option swallows the word after it.\n\nAn empty number of threads draws only a note, as does a value that no command acts on, and the task count in a script that takes arguments and states no size. Nothing is reported where the option is likely to come from the command line. --array so often does that only a disabled --array line in the header draws a note. `sbgen submit` sees the whole command line, and warns.",
    .severity = SBGEN_WARNING,
    .example =
        {.bad = "#SBATCH --ntasks=1\n./solve --threads $SLURM_CPUS_PER_TASK\n",
         .good = "#SBATCH --ntasks=1 --cpus-per-task=8\n./solve --threads $SLURM_CPUS_PER_TASK\n"},
    .check = check,
};
