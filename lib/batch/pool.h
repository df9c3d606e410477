/* Sharing a batch's files among threads. */
#ifndef BATCH_POOL_H
#define BATCH_POOL_H

#include "batch/outcome.h"

/* One outcome for each of the plan's targets from `first` on, in their order. */
Outcome *pool_run(Arena *arena, const sbgen_batch *batch, const Plan *plan, size_t first,
                  Tally *tally);

#endif
