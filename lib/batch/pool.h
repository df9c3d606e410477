/* Sharing a batch's files among threads. */
#ifndef BATCH_POOL_H
#define BATCH_POOL_H

#include "batch/outcome.h"

typedef VEC(Outcome) Outcomes;

/* The outcomes of the plan's targets, in their order. One that proves to be a folder is added to
 * the plan, and its files take its place. */
Outcomes pool_run(Arena *arena, const sbgen_batch *batch, Plan *plan, Tally *tally);

#endif
