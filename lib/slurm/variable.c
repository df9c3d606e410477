#include "slurm/variable.h"

#include "base/name_table.h"
#include "base/suggest.h"

/* In the order of their bytes. The few that sites add, such as SLURM_TMPDIR, are among them. */
static const Str names[] = {
    NAME_INIT("SLURMD_NODENAME"),
    NAME_INIT("SLURMTMPDIR"),
    NAME_INIT("SLURM_ACCOUNT"),
    NAME_INIT("SLURM_ACCTG_FREQ"),
    NAME_INIT("SLURM_ARRAY_JOB_ID"),
    NAME_INIT("SLURM_ARRAY_TASK_COUNT"),
    NAME_INIT("SLURM_ARRAY_TASK_ID"),
    NAME_INIT("SLURM_ARRAY_TASK_MAX"),
    NAME_INIT("SLURM_ARRAY_TASK_MIN"),
    NAME_INIT("SLURM_ARRAY_TASK_STEP"),
    NAME_INIT("SLURM_CLUSTERS"),
    NAME_INIT("SLURM_CLUSTER_NAME"),
    NAME_INIT("SLURM_CONF"),
    NAME_INIT("SLURM_CONF_SERVER"),
    NAME_INIT("SLURM_CONSTRAINT"),
    NAME_INIT("SLURM_CONTAINER"),
    NAME_INIT("SLURM_CONTAINER_ID"),
    NAME_INIT("SLURM_CPUS_ON_NODE"),
    NAME_INIT("SLURM_CPUS_PER_GPU"),
    NAME_INIT("SLURM_CPUS_PER_TASK"),
    NAME_INIT("SLURM_CPU_BIND"),
    NAME_INIT("SLURM_CPU_BIND_LIST"),
    NAME_INIT("SLURM_CPU_BIND_TYPE"),
    NAME_INIT("SLURM_CPU_BIND_VERBOSE"),
    NAME_INIT("SLURM_CPU_FREQ_REQ"),
    NAME_INIT("SLURM_DEBUG"),
    NAME_INIT("SLURM_DEPENDENCY"),
    NAME_INIT("SLURM_DISTRIBUTION"),
    NAME_INIT("SLURM_DIST_PLANESIZE"),
    NAME_INIT("SLURM_EXACT"),
    NAME_INIT("SLURM_EXCLUSIVE"),
    NAME_INIT("SLURM_EXPORT_ENV"),
    NAME_INIT("SLURM_GET_USER_ENV"),
    NAME_INIT("SLURM_GPUS"),
    NAME_INIT("SLURM_GPUS_ON_NODE"),
    NAME_INIT("SLURM_GPUS_PER_NODE"),
    NAME_INIT("SLURM_GPUS_PER_SOCKET"),
    NAME_INIT("SLURM_GPUS_PER_TASK"),
    NAME_INIT("SLURM_GPU_BIND"),
    NAME_INIT("SLURM_GPU_FREQ"),
    NAME_INIT("SLURM_GRES"),
    NAME_INIT("SLURM_GTIDS"),
    NAME_INIT("SLURM_HET_SIZE"),
    NAME_INIT("SLURM_HINT"),
    NAME_INIT("SLURM_HOSTFILE"),
    NAME_INIT("SLURM_JOBID"),
    NAME_INIT("SLURM_JOBTMP"),
    NAME_INIT("SLURM_JOB_ACCOUNT"),
    NAME_INIT("SLURM_JOB_CONSTRAINTS"),
    NAME_INIT("SLURM_JOB_CPUS_PER_NODE"),
    NAME_INIT("SLURM_JOB_DEPENDENCY"),
    NAME_INIT("SLURM_JOB_END_TIME"),
    NAME_INIT("SLURM_JOB_EXCLUSIVE"),
    NAME_INIT("SLURM_JOB_GID"),
    NAME_INIT("SLURM_JOB_GPUS"),
    NAME_INIT("SLURM_JOB_GROUP"),
    NAME_INIT("SLURM_JOB_ID"),
    NAME_INIT("SLURM_JOB_LICENSES"),
    NAME_INIT("SLURM_JOB_NAME"),
    NAME_INIT("SLURM_JOB_NICS"),
    NAME_INIT("SLURM_JOB_NODELIST"),
    NAME_INIT("SLURM_JOB_NUM_NODES"),
    NAME_INIT("SLURM_JOB_OVERSUBSCRIBE"),
    NAME_INIT("SLURM_JOB_PARTITION"),
    NAME_INIT("SLURM_JOB_QOS"),
    NAME_INIT("SLURM_JOB_RESERVATION"),
    NAME_INIT("SLURM_JOB_SEGMENT_SIZE"),
    NAME_INIT("SLURM_JOB_SLUID"),
    NAME_INIT("SLURM_JOB_START_TIME"),
    NAME_INIT("SLURM_JOB_UID"),
    NAME_INIT("SLURM_JOB_USER"),
    NAME_INIT("SLURM_JWT"),
    NAME_INIT("SLURM_LAUNCH_NODE_IPADDR"),
    NAME_INIT("SLURM_LOCALID"),
    NAME_INIT("SLURM_MEM_BIND"),
    NAME_INIT("SLURM_MEM_PER_CPU"),
    NAME_INIT("SLURM_MEM_PER_GPU"),
    NAME_INIT("SLURM_MEM_PER_NODE"),
    NAME_INIT("SLURM_MPI_TYPE"),
    NAME_INIT("SLURM_NETWORK"),
    NAME_INIT("SLURM_NNODES"),
    NAME_INIT("SLURM_NODEID"),
    NAME_INIT("SLURM_NODELIST"),
    NAME_INIT("SLURM_NODE_ALIASES"),
    NAME_INIT("SLURM_NPROCS"),
    NAME_INIT("SLURM_NTASKS"),
    NAME_INIT("SLURM_NTASKS_PER_CORE"),
    NAME_INIT("SLURM_NTASKS_PER_GPU"),
    NAME_INIT("SLURM_NTASKS_PER_NODE"),
    NAME_INIT("SLURM_NTASKS_PER_SOCKET"),
    NAME_INIT("SLURM_OOM_KILL_STEP"),
    NAME_INIT("SLURM_OPEN_MODE"),
    NAME_INIT("SLURM_OVERCOMMIT"),
    NAME_INIT("SLURM_OVERLAP"),
    NAME_INIT("SLURM_PACK_SIZE"),
    NAME_INIT("SLURM_PARTITION"),
    NAME_INIT("SLURM_PRIO_PROCESS"),
    NAME_INIT("SLURM_PROCID"),
    NAME_INIT("SLURM_PROFILE"),
    NAME_INIT("SLURM_QOS"),
    NAME_INIT("SLURM_RESERVATION"),
    NAME_INIT("SLURM_RESTART_COUNT"),
    NAME_INIT("SLURM_SCRATCH"),
    NAME_INIT("SLURM_SCRIPT_CONTEXT"),
    NAME_INIT("SLURM_SHARDS_ON_NODE"),
    NAME_INIT("SLURM_SRUN_COMM_HOST"),
    NAME_INIT("SLURM_SRUN_COMM_PORT"),
    NAME_INIT("SLURM_STEPID"),
    NAME_INIT("SLURM_STEP_GPUS"),
    NAME_INIT("SLURM_STEP_ID"),
    NAME_INIT("SLURM_STEP_NODELIST"),
    NAME_INIT("SLURM_STEP_NUM_NODES"),
    NAME_INIT("SLURM_STEP_NUM_TASKS"),
    NAME_INIT("SLURM_STEP_RESV_PORTS"),
    NAME_INIT("SLURM_STEP_TASKS_PER_NODE"),
    NAME_INIT("SLURM_SUBMIT_DIR"),
    NAME_INIT("SLURM_SUBMIT_HOST"),
    NAME_INIT("SLURM_TASKS_PER_NODE"),
    NAME_INIT("SLURM_TASK_PID"),
    NAME_INIT("SLURM_THREADS"),
    NAME_INIT("SLURM_THREADS_PER_CORE"),
    NAME_INIT("SLURM_TIMELIMIT"),
    NAME_INIT("SLURM_TIME_LIMIT"),
    NAME_INIT("SLURM_TMPDIR"),
    NAME_INIT("SLURM_TOPOLOGY_ADDR"),
    NAME_INIT("SLURM_TOPOLOGY_ADDR_PATTERN"),
    NAME_INIT("SLURM_TRES_BIND"),
    NAME_INIT("SLURM_TRES_PER_TASK"),
    NAME_INIT("SLURM_UMASK"),
    NAME_INIT("SLURM_WORKING_CLUSTER"),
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

bool slurm_variable_exists(Str name)
{
    static const char *const suffixes[] = {"_HET_GROUP_", "_PACK_GROUP_", NULL};
    if (NAME_TABLE_FIND(names, name))
        return true;
    return str_contains_any(name, suffixes);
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
