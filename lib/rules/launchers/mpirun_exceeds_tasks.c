#include "rules/launchers/workload.h"

enum {
    COORDINATORS = 2
};

static bool sets_own_slots(const Body *body, const Command *mpirun)
{
    if (flag_find(mpirun, MPI_HOST_FLAGS " *-oversubscribe *-use-hwthread-cpus").word)
        return true;
    for (size_t i = 1, count = command_own_words(mpirun); i < count; i++)
        if (str_contains(mpirun->words[i].text, "OVERSUBSCRIBE") ||
            str_contains(mpirun->words[i].text, "oversubscribe"))
            return true;
    VEC_EACH (assignment, body->assignments)
        if (str_contains((*assignment)->name, "_MCA_rmaps") ||
            str_is((*assignment)->name, "SLURM_TASKS_PER_NODE"))
            return true;
    return false;
}

static bool uses_open_mpi(const Lint *lint)
{
    static const char *const marks[] = {"openmpi", "OpenMPI", "openMPI", "OMPI_", "-foss-",
                                        "foss/",   "gompi",   "-mca ",   NULL};
    return str_contains_any(str_from(lint->text, lint->header->body_start), marks);
}

/* MPICH and its relatives, Intel's among them, start any number of ranks. */
static bool uses_hydra(const Lint *lint)
{
    static const char *const marks[] = {"impi",  "intel", "Intel",  "I_MPI_", "oneapi",
                                        "mpich", "MPICH", "vapich", "hydra",  NULL};
    return !uses_open_mpi(lint) &&
           str_contains_any(str_from(lint->text, lint->header->body_start), marks);
}

/* Whether a file that may choose the MPI is sourced first. The usual start-up files do not. */
static bool sources_own_setup(const Body *body, const Command *mpirun)
{
    static const char *const usual[] = {"activate", "/etc/profile", "/.bashrc", "/init/", NULL};
    VEC_EACH (command, body->commands)
        if ((*command)->program == PROGRAM_SOURCE && (*command)->order < mpirun->order &&
            !str_contains_any(command_word(*command, 1), usual))
            return true;
    return false;
}

/* Whether the script brings an MPI that it does not name, and would run well if that were MPICH. */
static bool may_suit_hydra(Lint *lint, const Command *mpirun, bool fits_cpus)
{
    /* Whoever counts several tasks is not relying on being given a whole node. */
    bool may_own_node =
        lint->workload->shape->tasks.most == 1 && !workload_gets_only_its_share(lint);
    if (uses_open_mpi(lint) || (!fits_cpus && !may_own_node))
        return false;
    return sources_own_setup(lint->body, mpirun) ||
           (!fits_cpus && lint->body->seen[PROGRAM_MODULE]);
}

/* The ranks would fill a number of nodes that the header leaves for sbatch's command line. */
static bool may_get_nodes_later(const Lint *lint, int64_t ranks)
{
    const Request *request = lint->workload->request;
    int64_t per_node = request_number(request, OPT_NTASKS_PER_NODE, 0);
    return per_node > 1 && ranks % per_node == 0 && !request_has(request, OPT_NODES) &&
           !request_has(request, OPT_NTASKS) && request_names_site(request) &&
           !lint->context->is_submitting;
}

static Finding *check_work(Lint *lint, Work *work)
{
    const Request *request = lint->workload->request;
    const Shape *shape = lint->workload->shape;
    const Command *mpirun = work->command->mpi;
    int64_t ranks = work->start.copies, tasks = shape->tasks.most;
    if (!mpirun || ranks <= tasks || mpirun->container)
        return NULL;
    /* With no task count, there is a slot for each CPU that the job turns out to get. */
    bool has_tasks = request_has(request, OPT_NTASKS) || request_has(request, OPT_NTASKS_PER_NODE);
    if (!has_tasks &&
        ((!workload_gets_only_its_share(lint) && shape->cpus_per_task.least < ranks) ||
         shape->gpus.most || flag_find(mpirun, "*-npernode *-ppn").word ||
         request_has(request, OPT_MINCPUS) || request_has(request, OPT_NTASKS_PER_SOCKET) ||
         request_has(request, OPT_NTASKS_PER_CORE)))
        return NULL;
    int64_t cpus = number_times(tasks, shape->cpus_per_task.most);
    bool is_hydra = uses_hydra(lint);
    if (sets_own_slots(lint->body, mpirun) ||
        (is_hydra && (ranks <= cpus || !workload_gets_only_its_share(lint))))
        return NULL;
    work->explained = true;
    Flag count = flag_find(mpirun, MPI_RANKS_FLAGS);
    count = count.word ? count : flag_find(mpirun, MPI_PER_NODE_FLAGS);
    bool follows_header = count.word->sources & FROM_HEADER;
    Finding *finding = lint_report(
        lint, count.span, "%.*s starts %" PRId64 " ranks in a job of %" PRId64 " task%s: %s",
        STR_ARG(work_starter(work)), ranks, tasks, plural(tasks),
        is_hydra ? "they take turns on too few CPUs"
                 : "Open MPI counts a slot for each task, and stops with \"not enough slots\"");
    /* A rank or two beyond the tasks, worked out from their number, are meant as coordinators. */
    if (is_hydra && ranks - tasks <= COORDINATORS && follows_header)
        finding->severity = SBGEN_NOTE;
    if (may_suit_hydra(lint, mpirun, ranks <= cpus) || may_get_nodes_later(lint, ranks))
        finding->severity = SBGEN_NOTE;
    finding_help(finding, "ask for --ntasks=%" PRId64 "; mpirun then needs no count of its own",
                 ranks);
    if (tasks == 1 && cpus % ranks == 0 && !request_has(request, OPT_NTASKS_PER_NODE) &&
        !request_has(request, OPT_GPUS_PER_TASK) && request_has(request, OPT_CPUS_PER_TASK) &&
        !follows_header && fix_header_count(lint, finding, SBGEN_FIX_UNSAFE, OPT_NTASKS, ranks))
        fix_header_count(lint, finding, SBGEN_FIX_UNSAFE, OPT_CPUS_PER_TASK, cpus / ranks);
    return finding;
}

static void check(Lint *lint)
{
    workload_check(lint, WORK_IS_MPI, check_work);
}

const Rule mpirun_exceeds_tasks_rule = {
    .name = "mpirun-exceeds-tasks",
    .summary = "mpirun starts more ranks than the job has tasks",
    .explanation = "An MPI rank is a Slurm task. Open MPI takes the number of tasks, not of CPUs, "
                   "as its slots, and refuses to start more ranks. MPICH and Intel MPI start them "
                   "anyway, on whatever CPUs the job has.\n\n"
                   "This is a note where a sourced file or a module brings an MPI that is not "
                   "named and the CPUs may suffice, and where a header for a named partition or "
                   "account gives only --ntasks-per-node, of which the ranks are a multiple.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_UNSAFE,
    .example = {.bad = "#SBATCH --ntasks=1\n#SBATCH --cpus-per-task=6\nmpirun -np 6 ./solve\n",
                .good = "#SBATCH --ntasks=6\nmpirun -np 6 ./solve\n"},
    .check = check,
};
