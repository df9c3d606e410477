/* Distributed training, read into one form whichever launcher or framework starts it. */
#ifndef SCRIPT_BODY_TRAINER_H
#define SCRIPT_BODY_TRAINER_H

#include "script/body/flag.h"

typedef enum {
    TRAINER_NONE,
    /* These take their ranks from srun, a task for each GPU. */
    TRAINER_LIGHTNING,
    TRAINER_JAX,
    /* One of these starts the workers of its own node. */
    TRAINER_TORCHRUN,
    TRAINER_ACCELERATE,
    TRAINER_DEEPSPEED, /* with --no_ssh, or with no host file */
    /* One of these starts the workers of all nodes. */
    TRAINER_REMOTE,
} TrainerKind;

typedef struct {
    TrainerKind kind;
    const char *name;
    Flag nodes, workers;
    bool workers_in_all; /* `workers` counts those of all nodes together */
    Flag rank;           /* of the node */
    Flag address, port, id, standalone;
    bool needs_rank;   /* nothing else gives each node its rank */
    bool ignores_rank; /* the rendezvous hands out the ranks */
    bool has_more;     /* settings may come from unknown words, variables or a file */
    Flag devices;      /* a list of GPUs to use */
} Trainer;

/* The spellings with which training scripts take their node's rank. */
#define NODE_RANK_FLAGS "--node_rank --machine_rank --node_id"

/* A program that is no launcher, and has no inline code, trains only if it has one of these. */
#define FRAMEWORK_FLAGS                                                                            \
    "*trainer.num_nodes *trainer.devices *trainer.gpus --devices --strategy --nproc_per_node"

Trainer trainer_read(const Body *body, const Command *command);

static inline bool trainer_is_launcher(const Trainer *trainer)
{
    return trainer->kind >= TRAINER_TORCHRUN;
}

static inline bool trainer_is_per_node(const Trainer *trainer)
{
    return trainer_is_launcher(trainer) && trainer->kind != TRAINER_REMOTE;
}

/* How many nodes it waits for at least, and admits at most; false when that is unknown. */
bool trainer_nodes(const Trainer *trainer, int64_t *least, int64_t *most);
/* How many workers it has on a node; 0 when that is unknown. */
int64_t trainer_workers(const Trainer *trainer);

#endif
