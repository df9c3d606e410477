#include "analysis/environment.h"
#include "lint/command_edit.h"
#include "lint/rule.h"

/* An interpreter under a bare srun, in a small job that shows no sign of knowing about ranks. */
static bool is_plain_script(const Launch *launch)
{
    const Workload *workload = launch->workload;
    const Command *command = launch->command;
    if (launch->kind != KIND_SCRIPTED || launch->trainer->kind || command->mpi ||
        step_has_own_layout(command->step) || command_argument(command->step, OPT_MPI) ||
        workload->shape->nodes.least > 1 || workload->shape->gpus_per_node.most > 1 ||
        launch->processes.binding || workload->body->sources & FROM_RANK)
        return false;
    /* MPI may come from a site's modules, or from a wrapper. */
    if (command_has_trait(command, TRAIT_MAY_BE_MPI | TRAIT_SPAWNS_RANKS) &&
        !command_flag(command, FLAG_WORKERS).word &&
        (analysis_environment(workload->analysis, command)->setups & SETUP_BEYOND_LANGUAGE ||
         workload->hides_code || command->parent != command->step))
        return false;
    return !(launch_toolchain(launch) & USES_RANKS);
}

/* An unknown word may be the option, unless it is another option's value. */
static bool lacks_mpi_switch(const Launch *launch)
{
    const Command *command = launch->command;
    for (size_t i = 1; i < command->word_count; i++)
        if (str_has(command->words[i].text, HOLE) && !str_starts(command->words[i - 1].text, "-"))
            return false;
    return launch->entry->flags[FLAG_MPI_SWITCH] && launch->kind != KIND_MPI;
}

/* It starts its own ranks or jobs. */
static void check_starter(Lint *lint, const Launch *launch)
{
    if (launch->processes.count < 2 || launch_may_know_rank(launch) ||
        command_has_trait(launch->command, TRAIT_MAY_BE_MPI))
        return;
    finding_help(lint_report(lint, launch->command->words->span,
                             "%.*s starts %" PRId64 " copies of %.*s, but it starts its own %s. "
                             "Each copy does all of the work, and they write to the same files",
                             STR_ARG(launch_starter(launch)), launch->processes.count,
                             STR_ARG(launch->name),
                             launch->kind == KIND_OWN_MPI ? "ranks" : "workers"),
                 "run it without %.*s%s", STR_ARG(launch_starter(launch)),
                 launch->kind == KIND_OWN_MPI ? ", and keep the tasks" : "");
}

static void check_copies(Lint *lint, const Launch *launch)
{
    const Command *command = launch->command;
    if (launch->processes.count < 2 || launch_may_know_rank(launch))
        return;
    /* Some sites build an MPI version under the plain name, which has no workers of its own. */
    bool is_serial =
        launch->kind == KIND_ONE_PROCESS &&
        (!command_has_trait(command, TRAIT_MAY_BE_MPI) || command_flag(command, FLAG_WORKERS).word);
    bool lacks_switch = !is_serial && lacks_mpi_switch(launch);
    if (!is_serial && !lacks_switch && launch->kind != KIND_ONE_PROCESS && !is_plain_script(launch))
        return;
    Finding *finding = lint_report(
        lint, command->words->span, "%.*s starts %" PRId64 " copies of %.*s. %s",
        STR_ARG(launch_starter(launch)), launch->processes.count, STR_ARG(launch->name),
        is_serial || lacks_switch ? "Each does all of the work, and they write to the same files"
        : launch->kind == KIND_ONE_PROCESS
            ? "Each does all of the work, unless it is built for MPI"
            : "Each does all of the work, unless the code divides it by rank");
    if (lacks_switch)
        finding_help(finding, "add %.*s, so that they share the work",
                     STR_ARG(program_usual_flag(launch->entry, FLAG_MPI_SWITCH)));
    else
        finding_help(
            finding,
            "run it once: remove %.*s, or ask for --ntasks=1. Ask for its threads with --cpus-per-task",
            STR_ARG(launch_starter(launch)));
    if (!is_serial && !lacks_switch)
        finding->severity = SBGEN_NOTE;
    if (is_serial && command->step && !step_has_own_layout(command->step))
        command_add_options(finding, SBGEN_FIX_UNSAFE, command->step, STR(" --nodes=1 --ntasks=1"));
}

/* Without a task count, srun fills the CPUs that the job gets. The fit says more, where the cluster
 * is known. */
static void check_filled(Lint *lint, const Launch *launch)
{
    const Request *request = launch->workload->request;
    const Command *step = launch->command->step;
    int64_t cpus = request_number(request, OPT_CPUS_PER_TASK, 0);
    bool is_exclusive = request_has(request, OPT_EXCLUSIVE);
    if (!step || lint->cluster || !cpus || (cpus > 1 && !is_exclusive) ||
        launch->kind == KIND_MPI || step_has_own_layout(step) ||
        launch->workload->shape->nodes.most > 1 || request_has(request, OPT_NTASKS) ||
        request_has(request, OPT_NTASKS_PER_NODE) || request_has(request, OPT_NTASKS_PER_GPU) ||
        request_has(request, OPT_NTASKS_PER_SOCKET) || request_has(request, OPT_NTASKS_PER_CORE) ||
        request_has(request, OPT_HINT) || request_has(request, OPT_THREADS_PER_CORE) ||
        launch_toolchain(launch) & USES_RANKS)
        return;
    Finding *finding = lint_report(
        lint, step->words->span, "the job has no task count, so srun fills its CPUs with tasks. %s",
        is_exclusive ? "On a whole node, it starts several copies of the program"
                     : "Where a core has two threads, it starts the program twice");
    finding_help(finding, "add --ntasks=1");
    finding->severity = SBGEN_NOTE;
}

static void check(Lint *lint, const Launch *launch)
{
    check_filled(lint, launch);
    bool is_starter = launch->kind == KIND_OWN_MPI || launch->kind == KIND_WORKFLOW;
    (is_starter ? check_starter : check_copies)(lint, launch);
}

const Rule program_repeated_rule = {
    .name = "program-repeated",
    .summary = "a program that knows nothing of ranks is started once for each task",
    .explanation =
        "srun and mpirun do not make a program parallel. They start a copy for each task. Copies of a serial or threaded program all read the same input, and overwrite each other's output. OpenFOAM's solvers are serial without -parallel. ORCA, Abaqus and workflow engines start their own workers, so run them once.\n\nThis is a note for a script in Python, R or a similar language. It is also a note for --cpus-per-task=1 or --exclusive with no task count, where the number of copies depends on the node.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_UNSAFE,
    .example = {.bad = "#SBATCH --ntasks=8\nsrun bwa mem -t 8 ref.fa reads.fq\n",
                .good = "#SBATCH --ntasks=1\n#SBATCH --cpus-per-task=8\n"
                        "srun bwa mem -t 8 ref.fa reads.fq\n"},
    .supersedes = SUPERSEDES({"threads-exceed-cpus", SAME_PLACE}, {"idle-cpus", SAME_PLACE},
                             {"idle-gpus", SAME_PLACE}),
    .check_launch = check,
};
