/* When a busy cluster takes --gpus from more nodes than the job has tasks. */
#ifndef SLURM_FACTS_LAYOUT_H
#define SLURM_FACTS_LAYOUT_H

#include "slurm/release.h"

/* With --ntasks alone. Other releases wait until fewer nodes have the GPUs free. */
#define FACT_GPUS_OUTRUN_TASKS FACT_BETWEEN(2405, 2411)
/* With --cpus-per-gpu, which pays for a CPU on each further node. */
#define FACT_GPUS_OUTRUN_TASKS_WITH_OWN_CPUS FACT_BETWEEN(2405, 2605)
/* With --ntasks-per-node beside --ntasks; and once more, later. */
#define FACT_GPUS_OUTRUN_TASKS_PER_NODE FACT_BETWEEN(2302, 2411)
#define FACT_GPUS_OUTRUN_TASKS_PER_NODE_AGAIN FACT_BETWEEN(2511, 2605)

#endif
