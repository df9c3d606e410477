/* The parts of fit_advise. */
#ifndef JOB_FIT_ADVICE_ADVICE_H
#define JOB_FIT_ADVICE_ADVICE_H

#include "job/fit/fit.h"
#include "job/option_groups.h"

enum {
    MOST_ALTERNATIVES = 2 /* of each sort */
};

/* An obstacle, and all that it arose from. */
typedef struct {
    Arena *arena;
    Arena *scratch; /* for one changed request at a time */
    const Cluster *cluster;
    const Request *request;
    const Fit *fit;
    const Obstacle *obstacle;
    bool step_by_step; /* a change counts if it ends this obstacle, even when another then shows */
    Release release;   /* a copy: what is asked while advising costs no further pass */
} AdviceInput;

/* The message of an Advice. */
Str obstacle_describe(const AdviceInput *input);
/* Its limit with the unit, such as "7 days" or "96 CPUs". */
Str obstacle_describe_limit(Arena *arena, const Obstacle *obstacle);
/* For a name that does not exist: what was probably meant, or what there is. */
void advice_on_name(Advice *advice, const AdviceInput *input);
/* Changes that were tried and found to work. */
void advice_on_changes(Advice *advice, const AdviceInput *input);

typedef struct {
    StrList changes; /* such as "with --account=phys --qos=gpu" */
    Str comparison;  /* a sentence on the limit under one of them; may be empty */
} AccessAdvice;

/* Other accounts and QOS that work: in the job's partition or, if it `may_move`, in another. */
AccessAdvice advice_on_access(const AdviceInput *input, bool may_move);
/* The first partition in which the request runs; empty without one. */
Str advice_partition(const AdviceInput *input);

/* Whether an obstacle of that kind is not held against a change. */
bool obstacle_may_remain(const AdviceInput *input, ObstacleKind kind);
/* Whether the change ends the obstacle, and brings no new one. OPT_NONE changes nothing. */
bool change_works(const AdviceInput *input, OptionValue change);
OptionValue change_to_amount(const AdviceInput *input, OptionId option, int64_t amount);
/* The amount nearest to the option's own that works; 0 when none does. */
int64_t change_lowered(const AdviceInput *input, OptionId option);
int64_t change_raised(const AdviceInput *input, OptionId option);
/* The option's value, with another type or count in the item that the obstacle is about. */
Str change_gres_value(const AdviceInput *input, OptionId option, Str type, int64_t count);

#endif
