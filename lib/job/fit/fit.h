/* What becomes of a request, alone on an idle cluster: a model of slurmctld on node classes. */
#ifndef JOB_FIT_FIT_H
#define JOB_FIT_FIT_H

#include "cluster/accounting/billing.h"
#include "job/fit/obstacle.h"
#include "job/request.h"

/* Nodes of one class that each get the same. */
typedef struct {
    const NodeClass *class;
    int64_t nodes;
    int64_t tasks, cpus, gpus; /* of each node */
    int64_t memory_mib;        /* likewise; 0 if unknown or not allocated */
} Placement;

/* Where a value that the request may leave open came from. */
typedef enum {
    SOURCE_REQUEST,
    SOURCE_DEFAULT,      /* Slurm's own: one CPU a task */
    SOURCE_SITE_DEFAULT, /* DefaultTime, DefMemPerCPU or DefMemPerNode */
    SOURCE_GPU_DEFAULT,  /* DefCpuPerGPU or DefMemPerGPU */
    SOURCE_LIMIT,        /* MaxTime; or MaxMemPerCPU, which raises the CPU count */
    SOURCE_WHOLE_NODE,   /* all that the node has */
} ValueSource;

typedef struct {
    VEC(Placement) placements;
    int64_t nodes, tasks, cpus, gpus, memory_mib; /* in all */
    int64_t cpus_per_task;
    bool whole_nodes;
    bool tasks_fill_cpus; /* with -c and no task count, srun may start as many as the CPUs hold */
    ValueSource cpu_source, memory_source;
} Allocation;

/* Whose job it is. What is not known is empty or NULL. */
typedef struct {
    Str account, qos_name; /* as named, or by default */
    const Association *association;
    const Qos *qos;
    bool has_no_association,
        has_no_qos; /* it names what does not exist, and the cluster does not mind */
    const Reservation *reservation;
} JobIdentity;

typedef struct Fit {
    /* The worst of the obstacles that are beyond doubt. SBGEN_VERDICT_FAILS is about an srun that
     * inherits the allocation, which the script may not have. */
    sbgen_verdict verdict;
    ObstacleList obstacles;
    /* The one that would run the job, or else the first that it names; NULL when none exists. */
    const Partition *partition;
    int64_t minutes; /* the time limit that applies, or TIME_UNLIMITED */
    ValueSource time_source;
    Str time_holder; /* with SOURCE_LIMIT, such as "the QOS long"; empty for the partition */
    JobIdentity identity;

    bool placed;           /* the job starts, and the rest is known */
    NodeClassList classes; /* those that can hold a part of the job, and are in the partition */
    int64_t node_count;    /* the partition's nodes of those classes */
    NodeClassList classes_over_limit; /* filled only for fit_hosts_over_limit */
    Allocation allocation;
    int64_t billing; /* the units that it is charged for its time, or AMOUNT_UNKNOWN */
} Fit;

/* Values that are unknown draw no obstacle. When the counts are unknown or conflict (see Shape),
 * only names are checked. */
Fit fit_request(Arena *arena, const Cluster *cluster, const Request *request, Release *release);

/* The most jobs that the user may have in the queue, under the fit's account, QOS and partition.
 * Each task of an array counts. `limit.count` is NO_LIMIT when no limit is known. */
LimitInForce fit_submit_limit(Arena *arena, const Cluster *cluster, const Fit *fit);

/* False when the partition is known to keep out the user's groups, or each account and QOS. */
bool partition_admits_user(Arena *arena, const Cluster *cluster, const Partition *partition,
                           Release *release);

/* The nodes that can hold a part of the job. */
Hostlist fit_hosts(Arena *arena, const Fit *fit);
/* Those that the idle cluster may also choose for a job that fits, and whose whole nodes or sockets
 * would take it over a limit of its account or QOS. */
Hostlist fit_hosts_over_limit(Arena *arena, const Cluster *cluster, const Request *request,
                              const Fit *fit, Release release);

/* A changed option. An empty value removes it. */
typedef struct {
    OptionId option;
    Str value;
    bool same_intent; /* the job stays what it evidently was meant to be */
} OptionValue;

typedef struct {
    Str message; /* what stands in the way, with the numbers: lower case, no full stop */
    Str help;    /* the nearest things that would run; may be empty */
    OptionValue
        fix; /* the one change that is evidently called for; OPT_NONE when there is a choice */
} Advice;

/* Puts one of the fit's obstacles in words. Tries out changes, so it costs many fits. */
Advice fit_advise(Arena *arena, const Cluster *cluster, const Request *request, const Fit *fit,
                  const Obstacle *obstacle, Release *release);

#endif
