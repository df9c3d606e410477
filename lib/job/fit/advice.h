/* The parts of fit_advise. */
#ifndef JOB_FIT_ADVICE_H
#define JOB_FIT_ADVICE_H

#include "job/fit/fit.h"

/* An obstacle, and all that it arose from. */
typedef struct {
    Arena *arena;
    const Cluster *cluster;
    const Request *request;
    const Fit *fit;
    const Obstacle *obstacle;
    bool step_by_step; /* a change counts if it ends this obstacle, even when another then shows */
    Release release;   /* a copy: what is asked while advising costs no further pass */
} Situation;

void advice_describe(Buf *text, const Situation *situation);
/* For a name that does not exist: what was probably meant, or what there is. */
void advice_on_name(Advice *advice, const Situation *situation);
/* Changes that were tried and found to work. */
void advice_on_changes(Advice *advice, const Situation *situation);

/* The value of the obstacle's option with another type or count in the item that it is about. */
Str advice_gres_value(const Situation *situation, OptionId option, Str type, int64_t count);

#endif
