#include "rules/launchers/workload.h"

static Finding *report_remote(Lint *lint, Work *work)
{
    Finding *finding = lint_report(
        lint, work->command->words->span,
        "%.*s starts %" PRId64 " copies of %s, and each of them starts workers on all the nodes",
        STR_ARG(work_starter(work)), work->start.copies, work->trainer->name);
    finding_help(finding, "run %s once, without %.*s%s", work->trainer->name,
                 STR_ARG(work_starter(work)),
                 work->command->program == PROGRAM_DEEPSPEED
                     ? ", or give it --no_ssh and each node's --node_rank"
                     : "");
    return finding;
}

static bool overfills_gpus(const Work *work)
{
    const Start *start = &work->start;
    return start->per_node > 1 && start->node_gpus && !start->binding &&
           number_times(trainer_workers(work->trainer), start->per_node) > start->node_gpus;
}

/* Tasks may stand in for nodes, or each may be a run of its own. */
static bool is_one_for_each_task(const Work *work)
{
    int64_t least, most;
    if (!trainer_nodes(work->trainer, &least, &most))
        return work->start.per_node < 2 || work->start.binding ||
               trainer_workers(work->trainer) == 1 ||
               (work->trainer->nodes.word && !work->trainer->workers.word);
    if (most >= work->start.copies)
        return !overfills_gpus(work);
    return most == 1 && work_knows_its_rank(work) && !work->trainer->rank.word &&
           work->start.binding;
}

static Finding *check_work(Lint *lint, Work *work)
{
    const Start *start = &work->start;
    if (!trainer_is_launcher(work->trainer) || start->copies < 2)
        return NULL;
    if (work->trainer->kind == TRAINER_REMOTE) {
        work->explained = true;
        return work->trainer->rank.word ? NULL : report_remote(lint, work);
    }
    if ((start->per_node < 2 && (!start->nodes.least || start->copies == start->nodes.least)) ||
        is_one_for_each_task(work))
        return NULL;
    work->explained = true;
    Finding *finding = lint_report(
        lint, work->command->words->span,
        "%.*s starts %s once for each of the %" PRId64 " tasks, but it belongs on each node once: "
        "every copy starts its own workers, which compete for the same port and GPUs",
        STR_ARG(work_starter(work)), work->trainer->name, start->copies);
    finding_help(finding, "ask for --ntasks-per-node=1, and give that task all of the node's CPUs "
                          "and GPUs");
    if (!work->command->mpi)
        fix_tasks_per_node(lint, finding, 1);
    return finding;
}

static void check(Lint *lint)
{
    workload_check(lint, WORK_TRAINS, check_work);
}

const Rule launcher_repeated_rule = {
    .name = "launcher-repeated",
    .summary = "srun starts torchrun or a similar launcher several times on a node",
    .explanation =
        "torchrun, accelerate and deepspeed start a worker for each GPU themselves, so they need "
        "one task on each node. With a task for each GPU, four GPUs get four launchers and sixteen "
        "workers, and the job ends with \"Address already in use\" or \"Duplicate GPU detected\".\n\n"
        "horovodrun, and deepspeed with a host file, reach the other nodes too, and are run once.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_UNSAFE,
    .example = {.bad = "#SBATCH --nodes=1\n#SBATCH --ntasks-per-node=4\n#SBATCH --gpus-per-node=4\n"
                       "srun torchrun --nproc-per-node=4 train.py\n",
                .good =
                    "#SBATCH --nodes=1\n#SBATCH --ntasks-per-node=1\n#SBATCH --cpus-per-task=4\n"
                    "#SBATCH --gpus-per-node=4\nsrun torchrun --nproc-per-node=4 train.py\n"},
    .check = check,
};
