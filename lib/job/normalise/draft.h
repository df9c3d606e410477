/* A request that is being normalised, and the record of what was done to it. */
#ifndef JOB_NORMALISE_DRAFT_H
#define JOB_NORMALISE_DRAFT_H

#include "base/number.h"
#include "cluster/cluster.h"
#include "cluster/profile/policy.h"
#include "job/fit/fit.h"
#include "job/layout.h"
#include "job/normalise/change.h"
#include "job/option_groups.h"
#include "job/shape.h"
#include "job/vram.h"

/* A copy can be changed without harm to the original, which is how things are tried out. */
typedef struct {
    Arena *arena;
    Release *release;
    const Cluster *cluster; /* NULL when unknown */
    const Policy *policy;   /* NULL without one */
    Request request;
    const Change *latest;

    Layout layout;
    int64_t vram_mib; /* the least that each GPU must have; 0: any */
    bool is_estimate; /* it only compares partitions, so it needs no default sizes */
    bool is_script;   /* it is an existing script's: change only what would not run */
    Str last_resort;  /* what a refusal offers after its own advice; may be empty */
    Str size_hint;    /* likewise, where the nodes are too small or too few */

    VramGres vram_gres; /* the cluster's, once find_vram_gres has looked */
    /* For the search of a node count that the user left open: see draft_pick_nodes. */
    int64_t least_nodes, picked_nodes;
} Draft;

void draft_set(Draft *draft, sbgen_fix_safety safety, OptionId id, Str value, Str reason);
/* Does nothing when the option already has that count. */
void draft_set_count(Draft *draft, sbgen_fix_safety safety, OptionId id, int64_t count, Str reason);
void draft_remove(Draft *draft, sbgen_fix_safety safety, OptionId id, Str reason);
/* Puts `item` in --gres in the place of the items called `name`; a NULL item only removes them. */
void draft_set_gres(Draft *draft, sbgen_fix_safety safety, Str name, const Tres *item, Str reason);
/* For a change that was made to the request directly. */
void draft_record(Draft *draft, sbgen_fix_safety safety, OptionId id, const Setting *before,
                  Str reason);

static inline ChangeList draft_changes(const Draft *draft)
{
    return changes_net(draft->arena, draft->latest);
}

_Noreturn void draft_refuse(const Draft *draft, const char *format, ...) PRINTF_LIKE(2, 3);

/* The partitions that it names, or else the cluster's default; empty when there is neither. */
Str draft_partition_names(const Draft *draft);
/* The first of them, or NULL. */
const Partition *draft_partition(const Draft *draft);

/* Why the site does not take the option in this partition; empty when it does. */
Str draft_objection(const Draft *draft, OptionId id);

static inline bool draft_accepts(const Draft *draft, OptionId id)
{
    return !draft_objection(draft, id).len;
}

Shape draft_shape(const Draft *draft);

/* Zeroed without a cluster. When the release is unknown, the fit on one that has an obstacle, if
 * any has. */
Fit draft_fit(const Draft *draft);
/* Whether nothing is known against it. */
bool draft_runs(const Draft *draft);
/* Replaces the draft with `trial`, a changed copy, if that runs. */
bool draft_adopt_if_it_runs(Draft *draft, const Draft *trial);

#endif
