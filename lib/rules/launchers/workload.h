/* The programs that a job runs, each with the tasks, nodes, CPUs and GPUs that it gets. Shared by
 * the rules on launchers, idle resources and GPUs. */
#ifndef RULES_LAUNCHERS_WORKLOAD_H
#define RULES_LAUNCHERS_WORKLOAD_H

#include "base/number.h"
#include "rules/launchers/name_filter.h"
#include "rules/steps/step.h"
#include "script/body/application.h"
#include "script/body/trainer.h"

/* How mpirun is told the ranks for each node, and the nodes to use. */
#define MPI_PER_NODE_FLAGS "*-npernode *-ppn *-perhost -N *-map-by"
#define MPI_HOST_FLAGS "*-hostfile *-machinefile -f -H *-host *-hosts *-rankfile"

/* How a command is started. A count that is unknown is 0. */
typedef struct {
    int64_t copies;
    Range nodes;
    int64_t per_node;        /* some node has at least this many copies */
    bool may_share_node;     /* two copies may land on one node */
    int64_t cpus, gpus;      /* the most that one copy can use */
    int64_t node_gpus;       /* the most that the copies on one node can use together */
    const Argument *binding; /* the option that hides the other tasks' GPUs from each, or NULL */
} Start;

/* What a rule can ask of the work that it is shown. */
typedef enum {
    WORK_ANY = 1 << 0,
    WORK_TRAINS = 1 << 1,
    WORK_REPEATS = 1 << 2, /* it is started more than once */
    WORK_SPANS_NODES = 1 << 3,
    WORK_HAS_GPUS = 1 << 4,
    WORK_FARMS = 1 << 5,  /* GNU parallel or xargs */
    WORK_IS_MPI = 1 << 6, /* by its name, or by what starts it */
    /* These two may be set in vain. */
    WORK_HAS_THREADS = 1 << 7,
    WORK_HAS_WORLD = 1 << 8,
} WorkTrait;

typedef struct {
    const Command *command;
    Application application;
    const Trainer *trainer; /* never NULL */
    Start start;
    NameFilter options;
    const Value *cuda_word; /* the first that is, or assigns, a device such as cuda:1; or NULL */
    unsigned traits;
    bool has_code;            /* inline, in Python */
    bool is_passed_variables; /* by an option of a wrapper */
    bool explained; /* a finding has shown that it is started wrongly: the rest would follow */
} Work;

typedef struct Workload {
    const Body *body;
    const Request *request;
    const Shape *shape;
    VEC(Work) work;
    unsigned traits;      /* of all its work */
    NameFilter variables; /* those that the script assigns */
} Workload;

/* Sets lint->workload, for a subject's `prepare`. False unless the script is one job, in shell,
 * whose layout is known. */
bool workload_prepare(Lint *lint);
/* Calls `check` on each piece of work that has any of the traits and is not yet explained, until
 * one reports. */
static inline void workload_check(Lint *lint, unsigned traits,
                                  Finding *(*check)(Lint *lint, Work *work))
{
    if (lint->workload->traits & traits)
        VEC_EACH (work, lint->workload->work)
            if (work->traits & traits && !work->explained && check(lint, work))
                return;
}

Start start_of(Lint *lint, const Command *command);

/* Whether all work runs on the first node, as far as the script shows; the programs themselves
 * may still reach further. */
bool workload_stays_home(const Workload *workload);
/* The only piece of work besides chores, if it runs once and nothing is hidden; or NULL. */
Work *workload_sole(const Workload *workload);
/* Whether this pass has a finding of a rule whose name ends so. */
bool is_reported(const Lint *lint, const char *ending);
/* Whether the job gets no more CPUs and GPUs than it asks for, rather than whole nodes. */
bool workload_gets_only_its_share(Lint *lint);

/* Whether a wrapper has an option that sets variables for what it runs. */
bool passes_variables(const Command *wrapper);

/* As flag_find, for a literal. */
FOLDED Flag work_flag(const Work *work, const char *names)
{
    return name_filter_may_hold(&work->options, names) ? flag_find(work->command, names)
                                                       : (Flag){0};
}

/* The value that a variable is sure to have for the command: exported, or passed by a wrapper. */
Flag work_find_variable(const Workload *workload, const Work *work, const char *name);

/* The same, and quicker, for a literal. */
FOLDED Flag work_variable(const Workload *workload, const Work *work, const char *name)
{
    bool may_be_set = work->is_passed_variables || name_filter_may_hold(&workload->variables, name);
    return may_be_set ? work_find_variable(workload, work, name) : (Flag){0};
}
/* The word that tells it to compute on a GPU, or NULL. */
const Value *work_gpu_word(const Work *work);
bool work_is_told_cpu(const Work *work);
/* The option that sets its number of threads or local processes. */
Flag work_thread_option(const Work *work);
/* What sets its number of threads: its own option, or else a variable such as OMP_NUM_THREADS. */
Flag work_threads(const Workload *workload, const Work *work);
/* The number of processes that a Python program with no launcher of its own is told to expect. */
Flag work_world_size(const Workload *workload, const Work *work);
/* Whether it is told which task it is, so that the copies may do different things. */
bool work_knows_its_rank(const Work *work);
/* What starts its copies: "srun", or mpirun's name. */
Str work_starter(const Work *work);

/* Fixes. Each does nothing where the text cannot be edited. */
void fix_flag_count(Finding *finding, Flag flag, int64_t count);
void fix_add_srun(Finding *finding, const Command *command, const char *options);
/* Gives each node this many tasks, which share the CPUs that it had. */
void fix_tasks_per_node(Lint *lint, Finding *finding, int64_t tasks);
bool fix_header_count(Lint *lint, Finding *finding, sbgen_fix_safety safety, OptionId id,
                      int64_t count);

#endif
