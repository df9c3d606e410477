#include "rules/launchers/workload.h"

static Finding *check_work(Lint *lint, Work *work)
{
    const Command *mpirun = work->command->mpi;
    const Shape *shape = lint->workload->shape;
    if (!mpirun || !mpirun->container || mpirun->container->program != PROGRAM_APPTAINER ||
        work->start.nodes.least < 2 || command_own_words(mpirun) > 3)
        return NULL;
    Finding *finding =
        lint_report(lint, mpirun->words->span,
                    "the container runs only on the first node, and an mpirun inside "
                    "it cannot reach the rest of the job's %" PRId64 " nodes",
                    shape->nodes.least);
    finding_help(finding, "put the launcher outside: srun %.*s exec IMAGE PROGRAM",
                 STR_ARG(mpirun->container->words->text));
    return finding;
}

static void check(Lint *lint)
{
    if (lint->body->seen[PROGRAM_APPTAINER])
        workload_check(lint, WORK_SPANS_NODES, check_work);
}

#define TWO_NODES "#SBATCH --nodes=2\n#SBATCH --ntasks-per-node=4\n"

const Rule mpirun_inside_container_rule = {
    .name = "mpirun-inside-container",
    .summary = "mpirun is run inside a container in a job of several nodes",
    .explanation = "mpirun reaches other nodes through srun or ssh, which a container lacks, and "
                   "what it started there would run outside the container. With the launcher "
                   "outside, every rank gets its own copy of the container.",
    .severity = SBGEN_WARNING,
    .example = {.bad = TWO_NODES "apptainer exec solver.sif mpirun solve\n",
                .good = TWO_NODES "srun apptainer exec solver.sif solve\n"},
    .check = check,
};
