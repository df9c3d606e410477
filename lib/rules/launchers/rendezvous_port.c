/* The port on which a training run listens. */
#include "lint/rule.h"

#define OWN_PORT "$((20000 + SLURM_JOB_ID % 10000))"

enum {
    DEFAULT_PORT = 29500,
    LAST_PORT = 65535,
    GPUS_OF_HALF_A_NODE = 2 /* jobs with more may well fill theirs */
};

/* The fixed port on which it listens, or 0. */
static int64_t port_of(const Launch *launch)
{
    const Trainer *trainer = launch->trainer;
    Program program = launch->command->program;
    bool listens = program == PROGRAM_TORCHRUN ? trainer->needs_rank && !trainer->standalone.word &&
                                                     !str_has(trainer->address.text, ':')
                                               : program == PROGRAM_DEEPSPEED;
    if (!listens || trainer->has_more || launch->processes.count != 1 ||
        command_flag(launch->command, FLAG_NODE_RANK).word)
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

static bool runs_beside_next(const Launch *launch, int64_t port)
{
    const Workload *workload = launch->workload;
    const CommandList *commands = &workload->body->commands;
    if (!(launch->command->block->context & IN_BACKGROUND) || workload->shape->nodes.most > 1 ||
        launch == VEC_LAST(workload->launches) || port_of(launch + 1) != port)
        return false;
    size_t i;
    BISECT(i, commands->count, commands->items[i]->order < launch->command->order);
    while (commands->items[i] != launch[1].command && commands->items[i]->program != PROGRAM_WAIT)
        i++;
    return commands->items[i]->program != PROGRAM_WAIT;
}

static void check_shared(Lint *lint, const Launch *launch)
{
    int64_t port = port_of(launch);
    bool in_array = port && array_shares_nodes(launch->workload);
    if (!port || !(in_array || runs_beside_next(launch, port)))
        return;
    const Flag *flag = &launch->trainer->port;
    finding_help(lint_report(lint, flag->word ? flag->span : launch->command->words->span,
                             "%s all listen on port %" PRId64
                             ". The second fails with \"Address already in use\"",
                             in_array ? "tasks of the array that share a node"
                                      : "these launchers run at the same time, and",
                             port),
                 "give each its own%s", in_array ? ": --master_port=" OWN_PORT : " --master_port");
}

static void check_job_id(Lint *lint, const Launch *launch)
{
    if (launch->command->program != PROGRAM_PYTHON && !launch->trainer->kind &&
        !(launch->workload->body->sources & FROM_JOB_ID))
        return;
    Flag port = command_flag(launch->command, FLAG_PORT);
    port = port.word ? port : launch_variable(launch, "MASTER_PORT");
    if (flag_count(port) > LAST_PORT) {
        finding_help(
            lint_report(lint, port.span, "ports end at 65535, so the tasks cannot connect"),
            "write %s", OWN_PORT);
        return;
    }
    const Use *id = port.text.len == 1 ? flag_use(port, FROM_JOB_ID) : NULL;
    if (id && id->expansion == EXPAND_VALUE)
        finding_help(
            lint_report(
                lint, id->span,
                "ports end at 65535, and job ids soon pass that. Then the tasks cannot connect"),
            "write %s", OWN_PORT);
}

#define ARRAY "#SBATCH --array=1-8\n#SBATCH --gpus-per-node=1\n"
#define WITH_PORT(port) "#SBATCH --nodes=2\nexport MASTER_PORT=" port "\nsrun python train.py\n"

const Rule rendezvous_port_shared_rule = {
    .name = "rendezvous-port-shared",
    .summary = "training runs on one node listen on the same port",
    .explanation =
        "torchrun and deepspeed listen on port 29500 by default, even on one node. All jobs on a node share its ports. So only the first run there can start.",
    .severity = SBGEN_WARNING,
    .example = {.bad = ARRAY "torchrun train.py\n",
                .good = ARRAY "torchrun --master_port=" OWN_PORT " train.py\n"},
    .check_launch = check_shared,
};

const Rule job_id_as_port_rule = {
    .name = "job-id-as-port",
    .summary = "the job's id, or another number above 65535, is used as a port",
    .explanation =
        "A port made from the job's id keeps the jobs on one node apart. But it must lie between 1024 and 65535. The id itself is that small only on a new cluster.",
    .severity = SBGEN_WARNING,
    .example = {.bad = WITH_PORT("$SLURM_JOB_ID"), .good = WITH_PORT(OWN_PORT)},
    .check_launch = check_job_id,
};
