/* Whether anything in a script can reach the job's other nodes. */
#include "analysis/launch/workload.h"

/* Such as the command line that a Python driver or xargs is handed. */
static bool mentions_launcher(const Body *body, const Value *value)
{
    for (Str rest = value->text, word, name; str_next_word(&rest, &word);) {
        if (str_cut(word, '=', &name, &name))
            word = name;
        Program role = program_find(body->programs, word, (Str){0})->entry->role;
        if (role == PROGRAM_SRUN || role == PROGRAM_MPIRUN)
            return true;
    }
    return false;
}

bool command_mentions_launcher(const Body *body, const Command *command)
{
    for (size_t i = 1; i < command->word_count; i++)
        if (mentions_launcher(body, &command->words[i]))
            return true;
    return false;
}

/* As in --num-nodes, --executor slurm and hydra/launcher=submitit. */
static bool is_about_nodes(Str word)
{
    return str_is(word, "--distributed") || str_is(word, "slurm") || str_ends(word, "=slurm") ||
           str_contains(word, "launcher=") || str_contains(word, "ClusterManager") ||
           (str_starts(word, "-") && (str_contains(word, "nodes") || str_contains(word, "host") ||
                                      str_contains(word, "slurm")));
}

static bool is_told_of_nodes(const Launch *launch)
{
    const Command *command = launch->command;
    for (size_t i = 1; i < command->word_count; i++) {
        const Value *word = &command->words[i];
        bool may_be_command = command_has_trait(command, TRAIT_RUNS_COMMANDS) &&
                              value_is_unknown(word) && !str_starts(word[-1].text, "-");
        if (may_be_command || word->sources & FROM_NODE_LIST ||
            (launch->kind != KIND_ONE_PROCESS && launch->kind != KIND_WORKFLOW &&
             is_about_nodes(word->text)))
            return true;
    }
    return false;
}

static bool may_leave_first_node(const Launch *launch)
{
    const Command *command = launch->command;
    /* A single rank may spawn more, and a single step may be one of many. */
    if (command->mpi ||
        (command->step &&
         (launch->processes.count != 1 || command->block->context & (IN_BACKGROUND | IN_FUNCTION))))
        return true;
    if (launch->trainer->kind)
        return launch->trainer->kind == TRAINER_REMOTE;
    return launch->kind == KIND_LAUNCHER || launch->kind == KIND_OWN_MPI ||
           command_flag(command, FLAG_HOSTS).word || is_told_of_nodes(launch) ||
           command_mentions_launcher(launch->workload->body, command);
}

static bool may_reach_other_nodes(const Workload *workload)
{
    if (workload->body->seen[PROGRAM_SBATCH])
        return true;
    VEC_EACH (launch, workload->launches)
        if (may_leave_first_node(launch))
            return true;
    VEC_EACH (assignment, workload->body->assignments)
        if (mentions_launcher(workload->body, &(*assignment)->value))
            return true;
    return false;
}

bool workload_seems_to_stay_on_first_node(Workload *workload)
{
    if (!workload->knows_reach)
        workload->stays_on_first_node = !may_reach_other_nodes(workload);
    workload->knows_reach = true;
    return workload->stays_on_first_node;
}
