/* What the two halves of offer_make share. */
#ifndef JOB_FIT_WEIGHING_H
#define JOB_FIT_WEIGHING_H

#include "job/fit/model.h"

/* One node being weighed for one job. */
typedef struct {
    const Plan *plan;
    const Demand *counts;
    const NodeClass *class;
    Release *release;
    Trial trial;
    bool packed;
    int64_t memory;      /* that the job may have */
    int64_t least_tasks; /* that the node must hold */
    int64_t task_step;   /* its tasks come in groups of so many */
    int64_t cores;
    Offer *offer;
} Weighing;

static inline Obstacle lacks(ObstacleKind kind, OptionId option, int64_t wanted, int64_t limit,
                             const char *setting)
{
    return (Obstacle){
        .kind = kind, .option = option, .wanted = wanted, .limit = limit, .setting = setting};
}

Obstacle offer_lacks_cpus(const Weighing *weighing, int64_t wanted, int64_t limit);
Obstacle offer_lacks_memory(const Weighing *weighing, OptionId option, int64_t wanted);
int64_t offer_task_footprint(const Weighing *weighing);

/* Whether the node has each GRES at all, and enough of it. */
Obstacle offer_check_gres(const Weighing *weighing);
/* Cuts the offer down to what goes with its GRES. `cpus` is the offer before memory was counted. */
Obstacle offer_tie_to_gres(const Weighing *weighing, int64_t cpus);

#endif
