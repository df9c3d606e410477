/* Ordinary uses of each area of the public API. */
#ifndef TRUST_SCENARIOS_H
#define TRUST_SCENARIOS_H

#include "fuzz/trial.h"

typedef struct {
    const char *name; /* NULL ends the table */
    TrialWork *work;
    const char *input;
    const char *says; /* part of its transcript, which shows that it got where it was meant to */
    bool is_long;     /* too long to be repeated for every one of its allocations */
} Scenario;

extern const Scenario scenarios[];

/* The transcript of an undisturbed run, in `arena`. */
Str scenario_transcript(Arena *arena, const Scenario *scenario);

#endif
