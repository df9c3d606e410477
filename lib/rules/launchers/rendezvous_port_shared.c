#include "rules/launchers/workload.h"

enum {
    DEFAULT_PORT = 29500,
    GPUS_OF_HALF_A_NODE = 2 /* jobs with more may well fill theirs */
};

/* The fixed port on which it listens, or 0. */
static int64_t port_of(const Work *work)
{
    const Trainer *trainer = work->trainer;
    bool listens = trainer->kind == TRAINER_TORCHRUN
                       ? trainer->needs_rank && !trainer->standalone.word &&
                             !str_has(trainer->address.text, ':')
                       : trainer->kind == TRAINER_DEEPSPEED;
    if (!listens || trainer->has_more || work->start.copies != 1 ||
        work_flag(work, NODE_RANK_FLAGS).word)
        return 0;
    return trainer->port.word ? flag_count(trainer->port) : DEFAULT_PORT;
}

static bool array_shares_nodes(const Workload *workload)
{
    const Request *request = workload->request;
    return request_number(request, OPT_ARRAY, 0) > 1 && !request_has(request, OPT_EXCLUSIVE) &&
           !str_ends(request_text(request, OPT_ARRAY), "%1") && workload->shape->gpus.most &&
           workload->shape->gpus.most <= GPUS_OF_HALF_A_NODE;
}

static bool waits_between(const Body *body, const Command *first, const Command *second)
{
    VEC_EACH (each, body->commands)
        if ((*each)->program == PROGRAM_WAIT && (*each)->order > first->order &&
            (*each)->order < second->order)
            return true;
    return false;
}

static bool runs_beside_next(const Workload *workload, const Work *work, int64_t port)
{
    const Work *next = work + 1;
    return work->command->block->context & IN_BACKGROUND && workload->shape->nodes.most == 1 &&
           next < workload->work.items + workload->work.count && port_of(next) == port &&
           !waits_between(workload->body, work->command, next->command);
}

static Finding *check_work(Lint *lint, Work *work)
{
    int64_t port = port_of(work);
    bool in_array = port && array_shares_nodes(lint->workload);
    if (!port || !(in_array || runs_beside_next(lint->workload, work, port)))
        return NULL;
    const Flag *flag = &work->trainer->port;
    Finding *finding = lint_report(
        lint, flag->word ? flag->span : work->command->words->span,
        "%s all listen on port %" PRId64 ", so the second fails with \"Address already in use\"",
        in_array ? "tasks of the array that share a node" : "launchers that run side by side here",
        port);
    finding_help(finding, "give each its own%s",
                 in_array ? ": --master_port=$((20000 + SLURM_JOB_ID % 10000))" : " --master_port");
    return finding;
}

static void check(Lint *lint)
{
    workload_check(lint, WORK_TRAINS, check_work);
}

#define ARRAY "#SBATCH --array=1-8\n#SBATCH --gpus-per-node=1\n"

const Rule rendezvous_port_shared_rule = {
    .name = "rendezvous-port-shared",
    .summary = "training runs on one node listen on the same port",
    .explanation =
        "torchrun and deepspeed listen on port 29500 unless told otherwise, even on one "
        "node. Ports belong to the node and not to the job, so of several runs that land "
        "there only the first starts.",
    .severity = SBGEN_WARNING,
    .example = {.bad = ARRAY "torchrun train.py\n",
                .good =
                    ARRAY "torchrun --master_port=$((20000 + SLURM_JOB_ID % 10000)) train.py\n"},
    .check = check,
};
