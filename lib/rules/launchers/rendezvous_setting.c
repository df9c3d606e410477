/* An address or port for the nodes to meet at that cannot work. */
#include "rules/launchers/workload.h"

static Finding *check_port_work(Lint *lint, Work *work)
{
    Flag port = work_flag(work, "--master_port --main_process_port");
    port = port.word ? port : work_variable(lint->workload, work, "MASTER_PORT");
    const Use *id = port.word ? flag_use(port, FROM_JOB_ID) : NULL;
    if (!id || port.text.len != 1 || id->expansion != EXPAND_VALUE || id->assignment)
        return NULL;
    Finding *finding =
        lint_report(lint, id->span,
                    "ports end at 65535, and job ids soon pass that, so the tasks cannot connect");
    finding_help(finding, "write $((20000 + SLURM_JOB_ID %% 10000))");
    return finding;
}

static Finding *check_address_work(Lint *lint, Work *work)
{
    const Value *address = trainer_is_launcher(work->trainer) && work->start.nodes.least > 1
                               ? work->trainer->address.word
                               : NULL;
    for (size_t i = 0; address && i < address->piece_count; i++) {
        const Use *use = address->pieces[i].use;
        /* Some container runtimes set it for the tasks. */
        if (!use || !str_is(use->name, "MASTER_ADDR") || use->block->shell ||
            use->expansion != EXPAND_VALUE || body_assigns(lint->body, use->name) ||
            body_hides_code(lint->body))
            continue;
        Finding *finding = lint_report(
            lint, use->span,
            "neither Slurm nor the script sets MASTER_ADDR, so the nodes are given no address to meet at");
        finding_help(finding,
                     "set MASTER_ADDR=$(scontrol show hostnames | head -n 1) before this line");
        return finding;
    }
    return NULL;
}

static void check_port(Lint *lint)
{
    if (lint->body->sources & FROM_JOB_ID)
        workload_check(lint, WORK_ANY, check_port_work);
}

static void check_address(Lint *lint)
{
    workload_check(lint, WORK_TRAINS, check_address_work);
}

#define TWO_NODES "#SBATCH --nodes=2 --ntasks-per-node=1\n"
#define TRAIN                                                                                      \
    "srun torchrun --nnodes=2 --rdzv-backend=c10d --rdzv-endpoint=$MASTER_ADDR:29500 train.py\n"

const Rule job_id_as_port_rule = {
    .name = "job-id-as-port",
    .summary = "the job's id is used as a port number",
    .explanation =
        "A port made from the job's id keeps jobs on one node apart, but it must lie between 1024 and 65535. The id itself does so only on a new cluster.",
    .severity = SBGEN_WARNING,
    .example = {.bad = TWO_NODES "export MASTER_PORT=$SLURM_JOB_ID\nsrun python train.py\n",
                .good = TWO_NODES
                "export MASTER_PORT=$((20000 + SLURM_JOB_ID % 10000))\nsrun python train.py\n"},
    .check = check_port,
};

const Rule rendezvous_address_unset_rule = {
    .name = "rendezvous-address-unset",
    .summary = "a launcher is given MASTER_ADDR, which nothing sets",
    .explanation =
        "Other schedulers and cloud services set MASTER_ADDR for a training job. Slurm does not: the script must name the first node itself.",
    .severity = SBGEN_WARNING,
    .example = {.bad = TWO_NODES TRAIN,
                .good = TWO_NODES "MASTER_ADDR=$(scontrol show hostnames | head -n 1)\n" TRAIN},
    .check = check_address,
};
