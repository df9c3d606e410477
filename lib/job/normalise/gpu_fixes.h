/* Faults of a request that runs, but not as meant, and the least change that ends each. The layout
 * rules report these one by one; `normalise` applies them among its other steps. */
#ifndef JOB_NORMALISE_GPU_FIXES_H
#define JOB_NORMALISE_GPU_FIXES_H

#include "job/normalise/draft.h"

/* How a request with no node count leaves its GPUs free to lie where they are of no use. */
typedef enum {
    SPREAD_NONE,
    SPREAD_UNCOUNTED,    /* --gpus=2, and no --ntasks either */
    SPREAD_BEYOND_TASKS, /* --gpus=2 --ntasks=1: on more nodes than there are tasks */
    SPREAD_WITH_TASKS,   /* --gpus=2 --ntasks=2: apart from the batch shell */
    SPREAD_TASKS_APART,  /* --gpus=1 --ntasks=4: tasks on nodes that have none */
    SPREAD_MULTIPLIED,   /* --gres=gpu:1 --ntasks=4: as many GPUs as the tasks take nodes */
} Spread;

Spread gpu_spread(const Request *request);
/* Changes nothing when the cluster cannot run any of the cures. `steps_may_differ` is for a script
 * whose steps may ask for tasks or GPUs of their own: they would inherit --gpus-per-task. */
void draft_fix_gpu_spread(Draft *draft, Spread spread, bool steps_may_differ);

/* Makes --gpus-per-task the only option that asks for GPUs. */
void tie_gpus_to_tasks(Draft *draft, sbgen_fix_safety safety, Str type, int64_t each);
/* Keeps --gpus, and with it SLURM_GPUS, which a program may read. */
void keep_on_one_node(Draft *draft, sbgen_fix_safety safety);

/* For a floor on video memory, which `item` of --gres is. */
void draft_fix_vram_unit(Draft *draft, const Tres *item);
void draft_fix_missing_gpu(Draft *draft, OptionId option);

/* The least that GPUs need beside them: a CPU each, and as much memory as they have. These give 0
 * when the shape leaves it open. */
int64_t least_cpus_per_task(const Shape *shape);
int64_t least_memory_per_node(const Shape *shape, int64_t vram_mib);
void draft_fix_cpus(Draft *draft, int64_t cpus_per_task);
/* In whichever of the three memory options the request uses; --mem if none. */
void draft_fix_memory(Draft *draft, const Shape *shape);

#endif
