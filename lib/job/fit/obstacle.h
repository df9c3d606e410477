/* What stands between a request and its running on a cluster. */
#ifndef JOB_FIT_OBSTACLE_H
#define JOB_FIT_OBSTACLE_H

#include "base/text/span.h"
#include "cluster/accounting/in_force.h"
#include "sbgen/lint.h"
#include "slurm/options/option.h"

/* The comments say what `name`, `wanted` and `limit` hold, where they hold anything. */
typedef enum {
    OBSTACLE_NONE,

    /* Of the cluster as a whole. */
    OBSTACLE_UNKNOWN_PARTITION, /* name; empty when there is no default partition */
    OBSTACLE_UNKNOWN_NODE,      /* name */
    OBSTACLE_UNKNOWN_FEATURE,   /* name */
    OBSTACLE_UNKNOWN_GRES,      /* name */
    OBSTACLE_UNKNOWN_LICENCE,   /* name */
    OBSTACLE_NO_ACCOUNT,        /* name of the user */
    OBSTACLE_UNKNOWN_ACCOUNT,   /* name of one that is not the user's */
    OBSTACLE_NO_WCKEY,
    OBSTACLE_UNKNOWN_QOS,      /* name */
    OBSTACLE_QOS_OF_PARTITION, /* name of a QOS that no job may ask for */
    OBSTACLE_QOS_NOT_ALLOWED,  /* name of one that the association lacks */
    OBSTACLE_QOS_LIST,
    OBSTACLE_QOS_RESERVATION,     /* name of the QOS */
    OBSTACLE_UNKNOWN_RESERVATION, /* name */
    OBSTACLE_RESERVATION_DENIED,  /* name; `type` is whom it keeps out */
    OBSTACLE_RESERVATION_OVER,    /* name; `type` is its end */
    OBSTACLE_LICENCE_COUNT,       /* name, licences */
    OBSTACLE_ARRAY_SIZE,          /* indices */
    OBSTACLE_NEEDS_CONS_TRES,
    OBSTACLE_LISTED_AND_EXCLUDED, /* name */

    /* Of a partition. */
    OBSTACLE_PARTITION_CLOSED,
    OBSTACLE_PARTITION_DOWN,
    OBSTACLE_NEEDS_RESERVATION,
    OBSTACLE_ACCOUNT_ELSEWHERE,   /* name of one that the user has only in other partitions */
    OBSTACLE_ASSOCIATIONS_DIFFER, /* name of the account */
    OBSTACLE_GROUP_DENIED,        /* name of the user */
    OBSTACLE_ACCOUNT_DENIED,      /* name */
    OBSTACLE_QOS_DENIED,          /* name */
    OBSTACLE_NODE_OUTSIDE,        /* name */
    OBSTACLE_TIME,                /* minutes; name: whose limit they come from, if they do */
    OBSTACLE_MAX_NODES,           /* nodes */
    OBSTACLE_TASKS_AS_NODES,      /* tasks, against MaxNodes */
    OBSTACLE_MIN_NODES,           /* nodes */
    OBSTACLE_PARTITION_NODES,     /* nodes */
    OBSTACLE_PARTITION_CPUS,      /* CPUs */
    OBSTACLE_MEMORY_CEILING,      /* MiB per node */
    OBSTACLE_RESERVATION_CPUS,    /* name, CPUs */

    /* Of a QOS or an association, which `source` has. `type` is the resource. */
    OBSTACLE_LIMIT_TIME, /* minutes */
    OBSTACLE_LIMIT_MOST,
    OBSTACLE_LIMIT_GIVEN, /* over only once whole cores or nodes are counted */
    OBSTACLE_LIMIT_JOBS,  /* tasks of the array */
    OBSTACLE_LIMIT_LEAST,

    /* Of every node, in the order in which nodes are filtered. `nodes` came nearest. */
    OBSTACLE_ALL_EXCLUDED,
    OBSTACLE_FEATURES,
    OBSTACLE_GRES_ABSENT,      /* name and type */
    OBSTACLE_GRES_COUNT,       /* name and type, count per node */
    OBSTACLE_CPU_LAYOUT,       /* `setting` is what is counted: sockets, cores or threads */
    OBSTACLE_TMP_DISK,         /* MiB */
    OBSTACLE_TASKS_PER_SOCKET, /* tasks per node */
    OBSTACLE_CPUS,             /* CPUs per node */
    OBSTACLE_MEMORY,           /* MiB per node */

    /* Of the suitable nodes together. */
    OBSTACLE_FEATURE_COUNT, /* nodes, as in --constraint=gpu*2 */
    OBSTACLE_FEATURE_CPUS,  /* CPUs, and those of the counted nodes */
    OBSTACLE_TOTAL_NODES,   /* nodes */
    OBSTACLE_TOTAL_CPUS,    /* CPUs */
    OBSTACLE_TOTAL_GRES,    /* name and type, count */
    OBSTACLE_UNPLACEABLE,   /* the controller accepts it, and then finds no layout */
    OBSTACLE_GEOMETRY,      /* the task counts contradict each other, on any cluster */

    /* Of an srun that inherits the allocation. */
    OBSTACLE_STEP_GPUS,      /* GPUs, and those on the nodes that have a task */
    OBSTACLE_STEP_TASKS,     /* nodes, and GPUs in all */
    OBSTACLE_STEP_GPU_CPUS,  /* CPUs that srun asks for, and that the job has */
    OBSTACLE_STEP_CPUS,      /* CPUs per task as Slurm raised them, and as asked */
    OBSTACLE_STEP_GPU_TYPES, /* GPUs per node, and the most of one type */
    OBSTACLE_STEP_THREADS,   /* CPUs, and those that one thread per core leaves */

    OBSTACLE_KINDS,
} ObstacleKind;

typedef struct {
    ObstacleKind kind;
    sbgen_verdict verdict;
    const char *doubt; /* a sentence on why it may not hold, which makes it a warning; or NULL */
    OptionId option;   /* the one that asks too much; the request may lack it */
    Span place;        /* of `name` or `type` in that option's value; may be empty */
    Str name, type;
    int64_t wanted, limit;
    int64_t most_nodes; /* that a total was counted over */
    /* What sets the limit or raises the need, such as "MaxMemPerCPU"; or NULL. */
    const char *setting;
    LimitInForce source;
    int64_t use; /* of the resource whose minutes are limited */
    const Partition *partition;
    NodeClassList nodes;
    bool required;            /* --nodelist insists on one of `nodes` */
    bool time_may_be_shorter; /* the job leaves it to limits, of which some are not known */
} Obstacle;

typedef VEC(Obstacle) ObstacleList;

static inline bool obstacle_is_of_cluster(ObstacleKind kind)
{
    return kind < OBSTACLE_PARTITION_CLOSED;
}

/* Of the job's account, QOS or reservation, wherever it is to run. */
static inline bool obstacle_is_of_identity(ObstacleKind kind)
{
    return kind >= OBSTACLE_NO_ACCOUNT && kind <= OBSTACLE_RESERVATION_OVER;
}

static inline bool obstacle_is_of_limit(ObstacleKind kind)
{
    return kind >= OBSTACLE_LIMIT_TIME && kind <= OBSTACLE_LIMIT_LEAST;
}

/* Of each one, or of the suitable ones together. */
static inline bool obstacle_is_of_nodes(ObstacleKind kind)
{
    return kind >= OBSTACLE_ALL_EXCLUDED && kind <= OBSTACLE_UNPLACEABLE;
}

#endif
