/* Linting, and perhaps fixing, one file of a batch. */
#ifndef BATCH_OUTCOME_H
#define BATCH_OUTCOME_H

#include "batch/target.h"
#include "report/tally.h"

typedef struct {
    Str findings; /* the file's part, in the batch's format */
    Str text;     /* the diff, or the fixed input */
    Str message;  /* for stderr, without the program's name */
    bool linted, failed, unreadable;
} Outcome;

/* Works in `scratch`, which it resets. The outcome's texts and the tally live in `kept`. */
Outcome outcome_of(Arena *kept, Arena *scratch, const sbgen_batch *batch, const Target *target,
                   Tally *tally);

#endif
