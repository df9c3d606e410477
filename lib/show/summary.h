/* What a job will get: the facts that `sbgen show` draws. */
#ifndef SHOW_SUMMARY_H
#define SHOW_SUMMARY_H

#include "base/paint.h"
#include "job/fit/fit.h"
#include "job/shape.h"
#include "lint/lint.h"

typedef enum {
    AMOUNT_NODES,
    AMOUNT_TASKS,
    AMOUNT_CPUS,
    AMOUNT_GPUS,
    AMOUNT_MEMORY, /* in MiB */
    AMOUNT_TIME,   /* in minutes */
    AMOUNT_ARRAY,  /* its tasks */
    AMOUNT_COUNT,
} AmountId;

/* Of the whole job, or of one array task. */
typedef struct {
    bool known;
    Range range;
    Str detail; /* such as "4 per task" */
    Str origin; /* such as "--mem, line 4" */
} Amount;

typedef struct {
    Str option, value, origin;
} ShownOption;

/* The job, or one component of a heterogeneous one. */
typedef struct {
    Str partition, partition_origin;
    Amount amounts[AMOUNT_COUNT];
    VEC(Placement) placements; /* without a cluster, a node's share with no class, if it is known */
    NodeClassList qualifying;
    VEC(ShownOption) options;
} Component;

typedef struct {
    const char *path;
    const Cluster *cluster;
    int release;
    FileReport report;
    VEC(Component) components;
} Summary;

Summary summary_of(Arena *arena, const Context *context, const Source *source);

/* The hours of a resource that all array tasks use if they run to their limit. False if unknown. */
bool summary_hours(const Component *component, AmountId resource, double *hours);

void summary_write_text(const Painter *painter, const Summary *summary);
void summary_write_json(Buf *out, const Summary *summary);

#endif
