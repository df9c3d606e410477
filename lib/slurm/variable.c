#include "slurm/variable.h"

#include "base/suggest.h"

/* In the order of their bytes. The few that sites add, such as SLURM_TMPDIR, are among them. */
static const Str names[] = {
    STR_INIT("SLURMD_NODENAME"),
    STR_INIT("SLURMTMPDIR"),
    STR_INIT("SLURM_ACCOUNT"),
    STR_INIT("SLURM_ACCTG_FREQ"),
    STR_INIT("SLURM_ARRAY_JOB_ID"),
    STR_INIT("SLURM_ARRAY_TASK_COUNT"),
    STR_INIT("SLURM_ARRAY_TASK_ID"),
    STR_INIT("SLURM_ARRAY_TASK_MAX"),
    STR_INIT("SLURM_ARRAY_TASK_MIN"),
    STR_INIT("SLURM_ARRAY_TASK_STEP"),
    STR_INIT("SLURM_CLUSTERS"),
    STR_INIT("SLURM_CLUSTER_NAME"),
    STR_INIT("SLURM_CONF"),
    STR_INIT("SLURM_CONF_SERVER"),
    STR_INIT("SLURM_CONSTRAINT"),
    STR_INIT("SLURM_CONTAINER"),
    STR_INIT("SLURM_CONTAINER_ID"),
    STR_INIT("SLURM_CPUS_ON_NODE"),
    STR_INIT("SLURM_CPUS_PER_GPU"),
    STR_INIT("SLURM_CPUS_PER_TASK"),
    STR_INIT("SLURM_CPU_BIND"),
    STR_INIT("SLURM_CPU_BIND_LIST"),
    STR_INIT("SLURM_CPU_BIND_TYPE"),
    STR_INIT("SLURM_CPU_BIND_VERBOSE"),
    STR_INIT("SLURM_CPU_FREQ_REQ"),
    STR_INIT("SLURM_DEBUG"),
    STR_INIT("SLURM_DEPENDENCY"),
    STR_INIT("SLURM_DISTRIBUTION"),
    STR_INIT("SLURM_DIST_PLANESIZE"),
    STR_INIT("SLURM_EXACT"),
    STR_INIT("SLURM_EXCLUSIVE"),
    STR_INIT("SLURM_EXPORT_ENV"),
    STR_INIT("SLURM_GET_USER_ENV"),
    STR_INIT("SLURM_GPUS"),
    STR_INIT("SLURM_GPUS_ON_NODE"),
    STR_INIT("SLURM_GPUS_PER_NODE"),
    STR_INIT("SLURM_GPUS_PER_SOCKET"),
    STR_INIT("SLURM_GPUS_PER_TASK"),
    STR_INIT("SLURM_GPU_BIND"),
    STR_INIT("SLURM_GPU_FREQ"),
    STR_INIT("SLURM_GRES"),
    STR_INIT("SLURM_GTIDS"),
    STR_INIT("SLURM_HET_SIZE"),
    STR_INIT("SLURM_HINT"),
    STR_INIT("SLURM_HOSTFILE"),
    STR_INIT("SLURM_JOBID"),
    STR_INIT("SLURM_JOBTMP"),
    STR_INIT("SLURM_JOB_ACCOUNT"),
    STR_INIT("SLURM_JOB_CONSTRAINTS"),
    STR_INIT("SLURM_JOB_CPUS_PER_NODE"),
    STR_INIT("SLURM_JOB_DEPENDENCY"),
    STR_INIT("SLURM_JOB_END_TIME"),
    STR_INIT("SLURM_JOB_EXCLUSIVE"),
    STR_INIT("SLURM_JOB_GID"),
    STR_INIT("SLURM_JOB_GPUS"),
    STR_INIT("SLURM_JOB_GROUP"),
    STR_INIT("SLURM_JOB_ID"),
    STR_INIT("SLURM_JOB_LICENSES"),
    STR_INIT("SLURM_JOB_NAME"),
    STR_INIT("SLURM_JOB_NICS"),
    STR_INIT("SLURM_JOB_NODELIST"),
    STR_INIT("SLURM_JOB_NUM_NODES"),
    STR_INIT("SLURM_JOB_OVERSUBSCRIBE"),
    STR_INIT("SLURM_JOB_PARTITION"),
    STR_INIT("SLURM_JOB_QOS"),
    STR_INIT("SLURM_JOB_RESERVATION"),
    STR_INIT("SLURM_JOB_SEGMENT_SIZE"),
    STR_INIT("SLURM_JOB_SLUID"),
    STR_INIT("SLURM_JOB_START_TIME"),
    STR_INIT("SLURM_JOB_UID"),
    STR_INIT("SLURM_JOB_USER"),
    STR_INIT("SLURM_JWT"),
    STR_INIT("SLURM_LAUNCH_NODE_IPADDR"),
    STR_INIT("SLURM_LOCALID"),
    STR_INIT("SLURM_MEM_BIND"),
    STR_INIT("SLURM_MEM_PER_CPU"),
    STR_INIT("SLURM_MEM_PER_GPU"),
    STR_INIT("SLURM_MEM_PER_NODE"),
    STR_INIT("SLURM_MPI_TYPE"),
    STR_INIT("SLURM_NETWORK"),
    STR_INIT("SLURM_NNODES"),
    STR_INIT("SLURM_NODEID"),
    STR_INIT("SLURM_NODELIST"),
    STR_INIT("SLURM_NODE_ALIASES"),
    STR_INIT("SLURM_NPROCS"),
    STR_INIT("SLURM_NTASKS"),
    STR_INIT("SLURM_NTASKS_PER_CORE"),
    STR_INIT("SLURM_NTASKS_PER_GPU"),
    STR_INIT("SLURM_NTASKS_PER_NODE"),
    STR_INIT("SLURM_NTASKS_PER_SOCKET"),
    STR_INIT("SLURM_OOM_KILL_STEP"),
    STR_INIT("SLURM_OPEN_MODE"),
    STR_INIT("SLURM_OVERCOMMIT"),
    STR_INIT("SLURM_OVERLAP"),
    STR_INIT("SLURM_PACK_SIZE"),
    STR_INIT("SLURM_PARTITION"),
    STR_INIT("SLURM_PRIO_PROCESS"),
    STR_INIT("SLURM_PROCID"),
    STR_INIT("SLURM_PROFILE"),
    STR_INIT("SLURM_QOS"),
    STR_INIT("SLURM_RESERVATION"),
    STR_INIT("SLURM_RESTART_COUNT"),
    STR_INIT("SLURM_SCRATCH"),
    STR_INIT("SLURM_SCRIPT_CONTEXT"),
    STR_INIT("SLURM_SHARDS_ON_NODE"),
    STR_INIT("SLURM_SRUN_COMM_HOST"),
    STR_INIT("SLURM_SRUN_COMM_PORT"),
    STR_INIT("SLURM_STEPID"),
    STR_INIT("SLURM_STEP_GPUS"),
    STR_INIT("SLURM_STEP_ID"),
    STR_INIT("SLURM_STEP_NODELIST"),
    STR_INIT("SLURM_STEP_NUM_NODES"),
    STR_INIT("SLURM_STEP_NUM_TASKS"),
    STR_INIT("SLURM_STEP_RESV_PORTS"),
    STR_INIT("SLURM_STEP_TASKS_PER_NODE"),
    STR_INIT("SLURM_SUBMIT_DIR"),
    STR_INIT("SLURM_SUBMIT_HOST"),
    STR_INIT("SLURM_TASKS_PER_NODE"),
    STR_INIT("SLURM_TASK_PID"),
    STR_INIT("SLURM_THREADS"),
    STR_INIT("SLURM_THREADS_PER_CORE"),
    STR_INIT("SLURM_TIMELIMIT"),
    STR_INIT("SLURM_TIME_LIMIT"),
    STR_INIT("SLURM_TMPDIR"),
    STR_INIT("SLURM_TOPOLOGY_ADDR"),
    STR_INIT("SLURM_TOPOLOGY_ADDR_PATTERN"),
    STR_INIT("SLURM_TRES_BIND"),
    STR_INIT("SLURM_TRES_PER_TASK"),
    STR_INIT("SLURM_UMASK"),
    STR_INIT("SLURM_WORKING_CLUSTER"),
};

/* Names that people expect, and that no slip of the finger explains. */
static const char *const expected[][2] = {
    {"SLURM_ARRAYID", "SLURM_ARRAY_TASK_ID"},
    {"SLURM_ARRAY_ID", "SLURM_ARRAY_TASK_ID"},
    {"SLURM_ARRAY_INDEX", "SLURM_ARRAY_TASK_ID"},
    {"SLURM_ARRAY_TASK", "SLURM_ARRAY_TASK_ID"},
    {"SLURM_TASK_ID", "SLURM_ARRAY_TASK_ID"},
    {"SLURM_JOB_ARRAY_TASK_ID", "SLURM_ARRAY_TASK_ID"},
    {"SLURM_NODENAME", "SLURMD_NODENAME"},
    {"SLURM_NODES", "SLURM_NNODES"},
    {"SLURM_NUM_NODES", "SLURM_JOB_NUM_NODES"},
    {"SLURM_NUM_TASKS", "SLURM_NTASKS"},
    {"SLURM_O_WORKDIR", "SLURM_SUBMIT_DIR"},
    {"SLURM_WORKDIR", "SLURM_SUBMIT_DIR"},
    {"SLURM_CPUS", "SLURM_CPUS_ON_NODE"},
    {"SLURM_NCPUS", "SLURM_CPUS_ON_NODE"},
    {"SLURM_NUM_CPUS", "SLURM_CPUS_ON_NODE"},
    {"SLURM_CPUS_PER_NODE", "SLURM_CPUS_ON_NODE"},
    {"SLURM_JOB_CPUS_PER_TASK", "SLURM_CPUS_PER_TASK"},
};

static int compare(const void *a, const void *b)
{
    return str_compare(*(const Str *)a, *(const Str *)b);
}

bool slurm_variable_exists(Str name)
{
    static const char *const suffixes[] = {"_HET_GROUP_", "_PACK_GROUP_", NULL};
    if (bsearch(&name, names, COUNT_OF(names), sizeof *names, compare))
        return true;
    LIST_EACH (suffix, suffixes)
        if (str_contains(name, *suffix))
            return true;
    return false;
}

static bool has_word(Str name, Str word)
{
    for (Str each; str_next_field(&name, '_', &each);)
        if (str_equal(each, word))
            return true;
    return false;
}

static bool has_same_words(Str a, Str b)
{
    bool same = a.len == b.len;
    for (Str word; same && str_next_field(&b, '_', &word);)
        same = has_word(a, word);
    return same;
}

Str slurm_variable_meant(Str typed)
{
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        if (str_is(typed, expected[i][0]))
            return str_of(expected[i][1]);
    Suggestion suggestion = suggestion_for(typed);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (has_same_words(typed, names[i]))
            return names[i];
        suggestion_consider(&suggestion, names[i]);
    }
    size_t allowed = typed.len > strlen("SLURM_NTASKS_") ? 2 : 1;
    return suggestion.best.len && suggestion.distance <= allowed ? suggestion.best : (Str){0};
}

Str slurm_variable_at_start(Str name)
{
    static const char *const in_file_names[] = {"SLURM_ARRAY_TASK_ID",
                                                "SLURM_ARRAY_JOB_ID",
                                                "SLURM_JOB_ID",
                                                "SLURM_JOBID",
                                                "SLURM_JOB_NAME",
                                                "SLURM_PROCID",
                                                NULL};
    LIST_EACH (start, in_file_names)
        if (str_starts(name, *start) && str_starts(str_from(name, strlen(*start)), "_"))
            return str_of(*start);
    return (Str){0};
}
