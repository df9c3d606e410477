/* The limits that a QOS or an association sets. */
#ifndef CLUSTER_ACCOUNTING_LIMITS_H
#define CLUSTER_ACCOUNTING_LIMITS_H

#include "base/text/str.h"

/* A limit that is not set. Defaults that are not set are 0. */
#define NO_LIMIT INT64_MAX

enum {
    LIMITS_MOST = 500 /* of one QOS or association */
};

typedef enum {
#define QOS_LIMIT(kind, ...) LIMIT_##kind,
#define SHARED_LIMIT QOS_LIMIT
#include "cluster/accounting/limits.def"
    LIMIT_KINDS
} LimitKind;

typedef enum {
    MEASURE_MINUTES,
    MEASURE_SUBMITTED_JOBS,
    MEASURE_RUNNING_JOBS,
    /* The rest have a count for each resource (TRES). */
    MEASURE_AMOUNT,
    MEASURE_AMOUNT_PER_NODE,
    MEASURE_AMOUNT_TIMES_MINUTES,
    MEASURE_LEAST_AMOUNT,
} LimitMeasure;

typedef struct {
    const char *key, *heading, *name;
    const char *association_name; /* NULL when only a QOS has it */
    LimitMeasure measure;
    bool is_of_group; /* it binds at every level of the account tree; the others are inherited */
} LimitType;

extern const LimitType limit_types[LIMIT_KINDS];

typedef struct {
    LimitKind kind;
    Str resource;  /* "cpu", "mem", "node", "billing", "gres/gpu:a100"; empty for time and jobs */
    int64_t count; /* memory in MiB */
} Limit;

typedef VEC(Limit) Limits;

static inline bool limit_has_resources(LimitKind kind)
{
    return limit_types[kind].measure >= MEASURE_AMOUNT;
}

static inline bool limit_is_on_time(LimitKind kind)
{
    LimitMeasure measure = limit_types[kind].measure;
    return measure == MEASURE_MINUTES || measure == MEASURE_AMOUNT_TIMES_MINUTES;
}

/* NULL when it is not set. */
const Limit *limits_find(const Limits *limits, LimitKind kind, Str resource);

/* Adds what sacctmgr prints in a column: "2-00:00:00", "50" or "cpu=64,mem=250G". With a
 * `resource`, the text is only its count. False when the text is no such value. */
bool limits_parse(Arena *arena, Limits *limits, LimitKind kind, Str resource, Str text);
/* As limits_parse reads it: "2-00:00:00", "50" or "mem=250G". */
Str limit_print(Arena *arena, const Limit *limit);

#endif
