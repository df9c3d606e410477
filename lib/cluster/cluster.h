/* A cluster, whichever source it was read from. Immutable once loaded. */
#ifndef CLUSTER_CLUSTER_H
#define CLUSTER_CLUSTER_H

#include "cluster/accounting/accounting.h"
#include "slurm/values/hostlist.h"

typedef struct {
    Str name, type;
    int64_t count;
    bool no_consume;
    uint64_t sockets; /* a bit for each socket that it is tied to; 0 when it is tied to none */
} NodeGres;

typedef VEC(NodeGres) NodeGresList;

/* Nodes with equal hardware and features. */
typedef struct {
    size_t index;   /* in the cluster's `classes` */
    Str names;      /* a hostlist */
    Hostlist hosts; /* the same, as a set */
    int64_t count;
    int64_t cpus, sockets, cores_per_socket, threads_per_core;
    int64_t reserved_cores, reserved_memory_mib; /* CoreSpecCount or CpuSpecList; MemSpecLimit */
    int64_t memory_mib, tmp_disk_mib, weight;
    StrList features;
    NodeGresList gres;
} NodeClass;

typedef VEC(const NodeClass *) NodeClassList;

/* How many nodes of a class a partition has. */
typedef struct {
    const NodeClass *class;
    int64_t count;
} NodeShare;

typedef VEC(NodeShare) NodeShares;

/* Set for the cluster, and by a partition for itself. Memory is in MiB; 0 is "none". */
typedef struct {
    int64_t default_per_cpu, default_per_node, default_per_gpu;
    int64_t max_per_cpu, max_per_node;
    int64_t default_cpus_per_gpu;
} MemoryPolicy;

typedef enum {
    PARTITION_UP,
    PARTITION_DOWN,
    PARTITION_DRAIN,
    PARTITION_INACTIVE,
} PartitionState;

typedef struct {
    Str name;
    Hostlist hosts;    /* a set */
    NodeShares shares; /* by first node; partitions with the same nodes have the same `items` */
    int64_t node_count;
    bool is_default, hidden;
    bool exclusive; /* every job gets whole nodes */
    bool needs_reservation;
    PartitionState state;
    int64_t max_minutes, default_minutes, min_nodes, max_nodes;
    int64_t max_cpus_per_node, max_cpus_per_socket;
    MemoryPolicy memory; /* with the cluster's values where it has none of its own */
    Str qos, alternate;
    StrList allow_groups;                                       /* Unix groups; empty: all */
    StrList allow_qos, deny_qos, allow_accounts, deny_accounts; /* empty: no restriction */
    StrList billing_weights; /* as in TRESBillingWeights: "CPU=1", "Mem=0.25G" */
} Partition;

/* In its lists, "-name" keeps one out and lets all others in. An empty list keeps nobody out. */
typedef struct {
    Str name;
    Str start, end; /* local times, as scontrol prints them */
    Str nodes, partition;
    int64_t cpus; /* 0 when unknown */
    StrList flags, users, groups, accounts, qos, allowed_partitions;
} Reservation;

typedef struct {
    Str name;
    int64_t count;
} Licence;

typedef VEC(Licence) Licences;

typedef enum {
    BILLING_SUM,
    BILLING_LARGEST,          /* MAX_TRES: of a node's resources, only the dearest counts */
    BILLING_LARGEST_AND_GRES, /* MAX_TRES_GRES: the same, but GRES are added */
} BillingMode;

typedef enum {
    SELECT_DEFAULT, /* not configured: the release decides */
    SELECT_LINEAR,
    SELECT_CONS_RES,
    SELECT_CONS_TRES,
} SelectType;

typedef enum {
    CONSUME_CPU,
    CONSUME_CORE,
    CONSUME_SOCKET,
} ConsumeUnit;

typedef enum {
    ENFORCE_NO,
    ENFORCE_ANY,
    ENFORCE_ALL,
} PartitionEnforcement;

typedef struct Cluster {
    Str name;
    int release;            /* RELEASE_UNKNOWN unless the source tells */
    VEC(NodeClass) classes; /* in the order of their first nodes' names */
    VEC(Partition) partitions;

    QosList qos; /* as written; empty when there is no QOS data */
    Accounting accounting;
    VEC(Reservation) reservations;
    bool lists_reservations; /* `reservations` are all that there are */
    BillingMode billing;
    Licences licences;
    StrList gres_types;
    SelectType select;
    ConsumeUnit unit;
    bool tracks_memory, one_task_per_core;
    bool fills_sockets_in_order; /* CR_CORE_DEFAULT_DIST_BLOCK */
    PartitionEnforcement enforce_partition_limits;
    MemoryPolicy memory;
    int64_t max_array_size, max_array_tasks, max_job_count, max_tasks_per_node;
    int64_t max_script_size; /* bytes */
    bool has_default_mpi;    /* MpiDefault names a plugin */
    bool has_submit_filter;  /* a job_submit or cli_filter plugin can rewrite jobs */
    bool has_spank;
    bool has_dynamic_nodes;       /* there may be nodes besides `classes` */
    bool nodes_report_hardware;   /* FastSchedule=0: what `classes` have is only a minimum */
    bool has_changeable_features; /* a node_features plugin can reboot nodes into others */
    bool has_accounting;          /* licences and accounts may live in a database */
    /* What AccountingStorageEnforce leaves out, and what it adds. */
    bool ignores_associations, ignores_qos_access, ignores_qos_limits;
    bool enforces_safe_limits, needs_wckey;
    bool is_snapshot; /* it is from a profile, so its partitions' states may be old */
    bool preemption_off;
    /* What --resv-ports, --requeue=expedite and --cpu-freq need. */
    bool step_manager_off, expedited_requeue_off, default_cpu_frequency_off;
    Str cpu_governors; /* as written; empty when unknown */

    /* Settings that turn a refusal off. Releases that lack one skip it: see facts/cluster.h. */
    bool ignores_prefer_validation;     /* --prefer may name features that no node has */
    bool ignores_constraint_validation; /* so may --constraint, and the job waits for them */
    bool accepts_excess_licences;       /* allow_zero_lic: a job for more than there are waits */
    bool matches_remote_licences;       /* RemoteFuzzyMatch: "matlab" may mean "matlab@server" */
    bool allows_reserved_cores; /* AllowSpecResourcesUsage: --core-spec overrides a node's */
    bool shards_may_span_gpus;  /* MULTIPLE_SHARING_GRES_PJ */

    /* Worked out from the above, so that no look-up takes a pass over the cluster. */
    const Partition *default_partition;
    Hostlist hosts;          /* the set of all nodes */
    int64_t most_memory_mib; /* of any node */
    Map partitions_by_name, qos_by_name, licences_by_name, features;
} Cluster;

/* NULL when there is none. */
const Partition *cluster_partition(const Cluster *cluster, Str name);
/* With the flag Relative, its percentages have become counts. */
const Qos *cluster_qos(Arena *arena, const Cluster *cluster, Str name);
const Licence *cluster_licence(const Cluster *cluster, Str name);
const Reservation *cluster_reservation(const Cluster *cluster, Str name);

bool cluster_has_feature(const Cluster *cluster, Str name);

/* The set of the classes' nodes. */
Hostlist node_classes_hosts(Arena *arena, const NodeClassList *classes);

#endif
