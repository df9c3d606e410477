/* How releases differ in the options that they have, and in reading a header. */
#ifndef SLURM_FACTS_OPTIONS_H
#define SLURM_FACTS_OPTIONS_H

#include "slurm/release.h"

/* srun, like sbatch, has --uid and --gid. */
#define FACT_SRUN_HAS_UID FACT_BEFORE(2302)
/* srun, like sbatch, has --parsable. */
#define FACT_SRUN_HAS_PARSABLE FACT_SINCE(2605)
/* sbatch, like srun, has --resv-ports. */
#define FACT_SBATCH_HAS_RESV_PORTS FACT_SINCE(2405)
/* --export-file was lost for one release. */
#define FACT_EXPORT_FILE_LOST FACT_BETWEEN(2311, 2405)
/* sbatch works out --ntasks from --ntasks-per-node before it checks a plane distribution. */
#define FACT_PLANE_SEES_TASKS_PER_NODE FACT_BEFORE(2302)
/* --external-launcher may have a value. */
#define FACT_EXTERNAL_LAUNCHER_TAKES_VALUE FACT_SINCE(2405)
/* --get-user-env may have a timeout and a mode, as in 60L. */
#define FACT_GET_USER_ENV_TAKES_VALUE FACT_BEFORE(2505)
/* --pty may name a descriptor. */
#define FACT_PTY_TAKES_VALUE FACT_SINCE(2302)
/* --requeue=expedite is understood. */
#define FACT_REQUEUE_TAKES_VALUE FACT_SINCE(2511)
/* SBATCH_SEGMENT_SIZE is read. */
#define FACT_SEGMENT_HAS_VARIABLE FACT_SINCE(2505)
/* In a directive, a backslash before a space keeps the space in the word. */
#define FACT_BACKSLASH_ESCAPES_SPACE FACT_SINCE(2405)
/* #PBS -d and -w name the working directory. */
#define FACT_PBS_DIRECTORY FACT_SINCE(2302)
/* --segment must divide the number of nodes. */
#define FACT_SEGMENT_MUST_DIVIDE FACT_SINCE(2605)
/* --distribution=arbitrary takes its nodes from --nodelist alone. */
#define FACT_ARBITRARY_EXCLUDES_NODES FACT_SINCE(2311)
/* --hint also gives way to --cores-per-socket and --sockets-per-node. Before, it wiped them. */
#define FACT_HINT_YIELDS_TO_SOCKETS FACT_SINCE(2511)

#endif
