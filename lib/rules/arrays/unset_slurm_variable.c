#include "rules/arrays/empty_variable.h"

enum {
    MOST_SETTERS = 5,
    MOST_FOLLOWED = 8, /* uses of a variable whose copies are looked into */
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
    bool has_tasks = request_has(request, OPT_NTASKS) || request_has(request, OPT_NTASKS_PER_NODE);
    /* Sites fill in a task count for their whole-node partitions. */
    bool has_size = (request_has(request, OPT_NODES) || request_number(request, OPT_MEM, 0)) &&
                    !request_has(request, OPT_PARTITION);
    if (missing == OPT_GPUS || missing == OPT_GPUS_PER_NODE || missing == OPT_GPUS_PER_TASK)
        return request_names_gpus(request);
    /* Memory is then asked for in the other way, and an array is no matter of size. */
    if (missing == OPT_MEM || missing == OPT_MEM_PER_CPU || missing == OPT_ARRAY)
        return true;
    return (has_tasks || has_size || request_has(request, OPT_CPUS_PER_TASK) ||
            request_has(request, OPT_CPUS_PER_GPU));
}

/* A script that takes arguments is submitted with a longer command line than `sbatch job.sh`. */
static bool takes_arguments(const Body *body)
{
    static const char *const names[] = {"1", "@", "*", NULL};
    LIST_EACH (name, names)
        for (const Use *use = body_first_use(body, str_of(*name)); use; use = use->next)
            if (!(use->block->context & IN_FUNCTION))
                return true;
    return false;
}

static bool log_is_named_for_array(const Request *request)
{
    Str output = request_text(request, OPT_OUTPUT), error = request_text(request, OPT_ERROR);
    return str_contains(output, "%a") || str_contains(output, "%A") || str_contains(error, "%a");
}

/* A comment that speaks of --array first may say how else it is given. */
static bool has_disabled_array(Str text)
{
    size_t at = str_find(text, "SBATCH --array");
    at = at < text.len ? at : str_find(text, "SBATCH -a ");
    Str before = str_slice(text, 0, at);
    if (str_contains(before, "--array") || str_contains(before, "sbatch -a"))
        return false;
    /* A directive that sbatch ignores is reported as that. */
    return at < text.len && !str_starts(str_trim(span_text(text, span_line(text, at))), "#SBATCH");
}

/* The header has a disabled --array line, or nothing shows that its author thought of one. */
static bool array_looks_forgotten(const Lint *lint)
{
    const Request *request = lint->job->requests.items;
    Str text = lint->text;
    if (has_disabled_array(text))
        return true;
    /* A header with neither a size nor a limit is completed elsewhere. */
    return (request_has(request, OPT_TIME) || header_looks_complete(request, OPT_NTASKS)) &&
           !log_is_named_for_array(request) && !takes_arguments(lint->body) &&
           !str_contains(str_of(lint->source->path), "array") && !str_contains(text, "rray") &&
           !str_contains(text, "sbatch ") && !str_contains(text, "SBATCH -a");
}

/* A loop of unknown length may have no rounds. */
static bool may_not_run(const Body *body, const Use *use)
{
    const Block *loop = block_nearest(use->block, IN_LOOP);
    return block_may_be_skipped(body, use->block) || (loop && !loop->rounds);
}

/* It is copied into a variable that is given a new value before each of its uses. */
static bool is_overwritten(const Body *body, const Use *copied)
{
    const Use *first = copied->assigned_to.len ? body_first_use(body, copied->assigned_to) : NULL;
    for (const Use *use = first; use; use = use->next) {
        const Assignment *latest = use->assignment;
        if (!latest || latest->span.start < copied->span.end ||
            !block_holds(latest->block, use->block))
            return false;
    }
    return first != NULL;
}

static bool sets_threads(const Use *use)
{
    return str_ends(use->assigned_to, "_NUM_THREADS");
}

/* Whether every use that would do harm is overwritten first. */
static bool is_always_overwritten(Flow *flow, const Use *first)
{
    size_t count = 0;
    for (const Use *use = first; use; use = use->next)
        if (++count > MOST_FOLLOWED ||
            (reach_of_use(flow, use) >= harmful_reach(use->name) && !sets_threads(use) &&
             !is_overwritten(flow->lint->body, use)))
            return false;
    return true;
}

static bool may_be_sized_by_caller(const Lint *lint)
{
    const Request *request = lint->job->requests.items;
    return !lint->context->is_submitting && !request_has(request, OPT_NODES) &&
           takes_arguments(lint->body);
}

static void report(Lint *lint, Flow *flow, const Dependent *dependent, const Use *first)
{
    const Option *option = option_get(dependent->setters[0]);
    bool may_come_later = option->id == OPT_ARRAY && !lint->context->is_submitting;
    if (may_come_later && !array_looks_forgotten(lint))
        return;
    bool is_fatal = stops_if_unset(lint, first);
    Reached reached =
        is_fatal ? (Reached){first, REACH_WORK} : reach_of_variable(flow, first->name);
    const Use *use = reached.use;
    /* srun sets counts of its own for its tasks, and [[ -v NAME ]] is a test too. */
    if (reached.reach < (may_come_later ? REACH_OUTPUT : REACH_PERHAPS) || use->block->shell ||
        str_contains(lint->text, str_format(lint->arena, "-v %.*s", STR_ARG(use->name)).ptr))
        return;
    Finding *finding = lint_report(
        lint, use->span, "Slurm sets %.*s only for a job with --%.*s, so %s%s", STR_ARG(use->name),
        STR_ARG(option->name), is_fatal ? "set -u ends the script here" : "this is empty",
        may_come_later ? " unless sbatch's command line has that" : "");
    finding_help(finding, "add --%.*s to the header or to sbatch's command line%s%s",
                 STR_ARG(option->name), dependent->instead ? ", or write " : "",
                 dependent->instead ? dependent->instead : "");
    /* Given an empty number of threads, a library takes its default. */
    bool is_harmless = reached.reach < harmful_reach(use->name) ||
                       (!is_fatal && (sets_threads(use) || is_always_overwritten(flow, first)));
    bool may_be_set = may_come_later || use->order > lint->body->first_unseen_code ||
                      (option->id == OPT_NTASKS && may_be_sized_by_caller(lint));
    if (is_harmless || may_be_set || may_not_run(lint->body, use))
        finding->severity = SBGEN_NOTE;
}

/* The entry for a variable that the header leaves unset, or NULL. */
static const Dependent *left_unset(const Request *request, Str name)
{
    if (!str_take(&name, "SLURM_"))
        return NULL;
    for (const Dependent *each = dependents; each < dependents + COUNT_OF(dependents); each++)
        if (str_equal(name, each->name))
            return is_unset(each, request) && header_looks_complete(request, each->setters[0])
                       ? each
                       : NULL;
    return NULL;
}

static void check(Lint *lint)
{
    const Body *body = lint_job_body(lint);
    if (!body || lint->job->requests.count > 1)
        return;
    Flow flow = {.lint = lint};
    VEC_EACH (use, body->inherited) {
        const Dependent *dependent = left_unset(lint->job->requests.items, (*use)->name);
        if (dependent && !body_tests(body, (*use)->name))
            report(lint, &flow, dependent, *use);
    }
}

const Rule unset_slurm_variable_rule = {
    .name = "unset-slurm-variable",
    .summary = "a SLURM_ variable is empty because the job lacks the option that sets it",
    .explanation =
        "Many of Slurm's variables only repeat an option: SLURM_CPUS_PER_TASK exists only with --cpus-per-task, and SLURM_GPUS_PER_NODE only with --gpus-per-node, not --gres. Without it the variable is empty: OMP_NUM_THREADS is ignored, and an option swallows the word after it.\n\nUnless set -u is on, an empty number of threads draws only a note, as does a value that no command acts on or that is overwritten first, and the task count in a script that takes arguments and states no size. Nothing is reported where the option is likely to come from the command line. --array so often does that it draws only a note, and only when its line is disabled or nothing else speaks of an array: not the log's name, a comment or the script's arguments. `sbgen submit` sees the whole command line, and warns.",
    .severity = SBGEN_WARNING,
    .example =
        {.bad = "#SBATCH --ntasks=1\n./solve --threads $SLURM_CPUS_PER_TASK\n",
         .good = "#SBATCH --ntasks=1 --cpus-per-task=8\n./solve --threads $SLURM_CPUS_PER_TASK\n"},
    .check = check,
};
