#include "base/number.h"
#include "lint/resolved.h"
#include "rules/steps/step.h"
#include "slurm/facts/steps.h"

enum {
    SMALL_STEP_CPUS = 8
};

/* With these, the job's CPUs are not simply its tasks times their CPUs. */
static bool has_other_cpu_options(const Request *request)
{
    static const OptionId options[] = {
        OPT_EXCLUSIVE,         OPT_OVERCOMMIT,       OPT_MINCPUS,         OPT_SOCKETS_PER_NODE,
        OPT_CORES_PER_SOCKET,  OPT_THREADS_PER_CORE, OPT_EXTRA_NODE_INFO, OPT_NTASKS_PER_CORE,
        OPT_NTASKS_PER_SOCKET, OPT_CORE_SPEC,        OPT_CPUS_PER_GPU,    OPT_TRES_PER_TASK,
    };
    for (size_t i = 0; i < COUNT_OF(options); i++)
        if (request_has(request, options[i]))
            return true;
    return false;
}

/* Many large machines give every job whole nodes. Their users have no reason to ask for memory or
 * for CPUs per task, and often ask only for nodes. */
static bool may_count_on_whole_nodes(const Step *step, int64_t wanted)
{
    const Request *job = step->job;
    bool counts_tasks = request_has(job, OPT_NTASKS) || request_has(job, OPT_NTASKS_PER_NODE);
    if (request_number(job, OPT_CPUS_PER_TASK, 0) > 1)
        return !counts_tasks && step->shape->nodes.least > 1 && request_names_site(job) &&
               !request_names_memory(job) && step->tasks % step->shape->nodes.least == 0 &&
               !request_has(step->own, OPT_CPUS_PER_TASK);
    if (!counts_tasks)
        return request_names_site(job) || wanted > SMALL_STEP_CPUS || step->shape->nodes.least > 1;
    /* They count their tasks rightly, and leave it to srun to share out the CPUs. */
    return request_names_site(job) && !request_number(job, OPT_MEM, 0) &&
           !request_has(job, OPT_MEM_PER_CPU) && step->tasks <= step->shape->tasks.most;
}

/* The most CPUs that the step can find; 0 when that is unknown. */
static int64_t cpus_within_reach(Lint *lint, const Step *step)
{
    const Shape *shape = step->shape;
    int64_t tasks = shape->tasks.most;
    if (step->nodes)
        tasks = number_min(tasks, number_times(step->nodes, shape->tasks_per_node.most));
    int64_t cpus = number_times(tasks, shape->cpus_per_task.most);
    if (!lint->cluster)
        return cpus;
    const Fit *fit = lint_fit(lint, step->job);
    if (!fit || !fit->placed || (fit->allocation.whole_nodes && fit->classes.count > 1))
        return 0;
    /* Whole cores, whole nodes or a limit on memory per CPU may have given it more. */
    bool as_asked =
        fit->allocation.cpus == number_times(shape->tasks.most, shape->cpus_per_task.most);
    return as_asked ? cpus : number_max(cpus, fit->allocation.cpus);
}

static Finding *report(Lint *lint, const Step *step, int64_t each, int64_t available)
{
    bool inherited = each > 1 && !request_has(step->own, OPT_CPUS_PER_TASK);
    OptionId culprit = request_has(step->own, OPT_NTASKS)          ? OPT_NTASKS
                       : request_has(step->own, OPT_CPUS_PER_TASK) ? OPT_CPUS_PER_TASK
                                                                   : OPT_NODES;
    Finding *finding = lint_report(
        lint, step_option_span(step->command, culprit),
        "srun starts %" PRId64 " task%s%s of %" PRId64 " CPU%s%s, but the job has %" PRId64
        " CPU%s%s, so the step cannot start%s",
        step->tasks, plural(step->tasks),
        request_has(step->own, OPT_NTASKS) ? "" : " (the job's count)", each, plural(each),
        inherited ? " (the job's --cpus-per-task)" : "", available, plural(available),
        step->nodes && step->nodes < step->shape->nodes.least ? " on that many nodes" : "",
        lint->cluster ? "" : " unless the cluster hands out whole nodes");
    if (inherited && available % step->tasks == 0)
        finding_help(finding,
                     "to share the same CPUs, write --ntasks=%" PRId64 " --cpus-per-task=%" PRId64
                     " in the header",
                     step->tasks, available / step->tasks);
    else
        finding_help(finding,
                     "write --ntasks=%" PRId64 " --cpus-per-task=%" PRId64
                     " in the header, or give srun a smaller --ntasks",
                     step->tasks, each);
    if (!lint->cluster || lint->cluster->has_submit_filter)
        finding->severity = SBGEN_WARNING;
    return finding;
}

static Finding *check_step(Lint *lint, const Step *step)
{
    if (step_exceeds_nodes(step) || request_has(step->own, OPT_OVERCOMMIT) ||
        has_other_cpu_options(step->job))
        return NULL;
    int64_t own_each = request_number(step->own, OPT_CPUS_PER_TASK, 0);
    int64_t each = own_each ? own_each : request_number(step->job, OPT_CPUS_PER_TASK, 1);
    int64_t wanted = number_times(step->tasks, each), available = cpus_within_reach(lint, step);
    if (!available || wanted <= available ||
        (!lint->cluster && may_count_on_whole_nodes(step, wanted)))
        return NULL;
    if (!own_each && body_assigns(lint->body, STR("SRUN_CPUS_PER_TASK")))
        each = 1;
    if (!own_each && step->tasks <= available &&
        (each == 1 || !release_has(lint->release, FACT_SRUN_INHERITS_CPUS_PER_TASK)))
        return NULL;
    return report(lint, step, own_each || step->tasks <= available ? each : 1, available);
}

static void check(Lint *lint)
{
    steps_check_size(lint, step_has_own_layout, check_step);
}

const Rule step_exceeds_cpus_rule = {
    .name = "step-exceeds-cpus",
    .summary = "srun asks for more CPUs than the job has",
    .explanation =
        "A step needs its tasks times their CPUs, and takes from the job whichever of the two it does not state. When that is more than the header obtained, srun stops with \"More processors requested than permitted\", or waits for ever.\n\nSome clusters give every job whole nodes. So without a known cluster this is a warning, and a header that may be meant for such a cluster (it names a partition or account, and asks for neither memory nor CPUs per task) is left alone, unless srun starts more tasks than it counts. So is one that asks for several nodes and the CPUs of a task, and leaves the number of tasks to srun.",
    .severity = SBGEN_ERROR,
    .verdict = SBGEN_VERDICT_FAILS,
    .example = {.bad = "#SBATCH --ntasks=2\nsrun --ntasks=8 ./solve\n",
                .good = "#SBATCH --ntasks=8\nsrun ./solve\n"},
    .check = check,
};
