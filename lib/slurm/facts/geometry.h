/* How releases differ in combining counts of nodes, tasks, CPUs and GPUs before any node is chosen.
 */
#ifndef SLURM_FACTS_GEOMETRY_H
#define SLURM_FACTS_GEOMETRY_H

#include "slurm/release.h"

/* --nodelist may name more nodes than --nodes; Slurm then chooses among them. */
#define FACT_NODELIST_MAY_EXCEED_NODES FACT_SINCE(2302)
/* sbatch turns --ntasks-per-node into --ntasks, even when the node count is still open. */
#define FACT_SBATCH_IMPLIES_TASKS FACT_BEFORE(2302)
/* Without --nodes, sbatch works out the least nodes from --ntasks and --ntasks-per-node. */
#define FACT_SBATCH_IMPLIES_NODES FACT_SINCE(2311)
/* --ntasks-per-core above --threads-per-core is refused. */
#define FACT_TASKS_PER_CORE_CHECKED FACT_SINCE(2302)
/* --cpus-per-gpu without a GPU is refused. */
#define FACT_CPUS_PER_GPU_NEEDS_GPU FACT_SINCE(2302)
/* --gpus-per-node and --gres=gpu exclude each other. */
#define FACT_ONE_PER_NODE_GPU_OPTION FACT_SINCE(2605)
/* The job's CPU count rises to what --cpus-per-gpu asks. */
#define FACT_GPU_CPUS_COUNT_AT_SUBMISSION FACT_SINCE(2405)
/* The job's CPU count rises when GPU options imply more tasks. */
#define FACT_IMPLIED_TASKS_COUNT_CPUS FACT_SINCE(2505)
/* The controller lets --ntasks and --gpus-per-task overrule --gpus. */
#define FACT_CONTROLLER_RECOUNTS_GPUS FACT_SINCE(2302)
/* srun inherits -c as a --tres-per-task, which it then refuses beside --ntasks-per-gpu. */
#define FACT_TASKS_PER_GPU_CLASHES_IN_SRUN FACT_BETWEEN(2311, 2505)
/* --ntasks-per-node is what each node must hold, even when --ntasks is smaller. */
#define FACT_TASKS_PER_NODE_IS_EXACT FACT_SINCE(2511)

#endif
