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

/* MPICH and its relatives, Intel's among them, start any number of ranks. */
static bool uses_hydra(const Lint *lint)
{
    static const char *const marks[] = {"impi",  "intel", "Intel",  "I_MPI_", "oneapi",
                                        "mpich", "MPICH", "vapich", "hydra",  NULL};
    Str text = str_from(lint->text, lint->header->body_start);
    if (str_contains(text, "openmpi") || str_contains(text, "OpenMPI"))
        return false;
    return str_contains_any(text, marks);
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
                   "anyway, on whatever CPUs the job has.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_UNSAFE,
    .example = {.bad = "#SBATCH --ntasks=1\n#SBATCH --cpus-per-task=6\nmpirun -np 6 ./solve\n",
                .good = "#SBATCH --ntasks=6\nmpirun -np 6 ./solve\n"},
    .check = check,
};
