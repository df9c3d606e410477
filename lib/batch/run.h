/* Carrying a plan out. */
#ifndef BATCH_RUN_H
#define BATCH_RUN_H

#include "batch/outcome.h"

typedef VEC(Outcome) Outcomes;

/* The outcomes of the plan's targets, in their order. One that proves to be a folder is added to
 * the plan, and its files take its place. */
Outcomes run_plan(Arena *arena, const sbgen_batch *batch, Plan *plan, Tally *tally);

#endif
