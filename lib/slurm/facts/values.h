/* How releases differ in reading the values of options. */
#ifndef SLURM_FACTS_VALUES_H
#define SLURM_FACTS_VALUES_H

#include "slurm/release.h"

/* A count too large for an int is refused, rather than cut down to 32 bits. */
#define FACT_HUGE_COUNT_REFUSED FACT_SINCE(2302)
/* sbatch refuses a negative size. */
#define FACT_NEGATIVE_SIZE_REFUSED FACT_SINCE(2302)
/* --nodes takes a list or a step: 1,2,4 or 2-8:2. */
#define FACT_NODE_COUNT_LISTS FACT_SINCE(2302)
/* The counts in such a list must be small. */
#define FACT_NODE_COUNT_LIST_BOUNDED FACT_SINCE(2411)
/* A resource is written gres/gpu:2 or gres/gpu=2, where it was gres:gpu:2. */
#define FACT_TRES_SLASH_AND_EQUALS FACT_SINCE(2311)
/* An empty --gres asks for nothing, rather than being refused. */
#define FACT_EMPTY_GRES_ACCEPTED FACT_SINCE(2311)

#endif
