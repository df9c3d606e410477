/* Options that exclude each other, or that cannot do without another. */
#include "base/number.h"
#include "lint/directive_edit.h"
#include "lint/rule.h"
#include "slurm/facts/options.h"
#include "slurm/facts/values.h"
#include "slurm/values/binding.h"
#include "slurm/values/constraint.h"
#include "slurm/values/signal.h"
#include "slurm/values/timestamp.h"

/* Whether this component is the one that gave it, so that a clash is reported once. */
static bool is_own(const Lint *lint, const Request *request, OptionId id)
{
    return request == lint->job->requests.items ||
           request->settings[id] != request[-1].settings[id];
}

/* sbatch holds options against each other only when both, or neither, come from variables. */
static bool clash(const Lint *lint, const Request *request, OptionId one, OptionId other)
{
    const Setting *a = request->settings[one], *b = request->settings[other];
    return a && b && (is_own(lint, request, one) || is_own(lint, request, other)) &&
           (a->argument->origin == ORIGIN_ENVIRONMENT) ==
               (b->argument->origin == ORIGIN_ENVIRONMENT);
}

/* At whichever of the two is later in the file. */
static Finding *report_pair(Lint *lint, const Request *request, OptionId one, OptionId other)
{
    const Argument *a = request->settings[one]->argument, *b = request->settings[other]->argument;
    if (a->span.start < b->span.start) {
        const Argument *earlier = a;
        a = b;
        b = earlier;
    }
    const char *where = b->origin == ORIGIN_COMMAND_LINE ? " on the command line"
                        : b->translated                  ? " from a #PBS or #BSUB line"
                        : b->span.end && b->span.start < request->header.start
                            ? " from an earlier component"
                            : "";
    return lint_report_argument(lint, a,
                                "--%s cannot be combined with --%s%s, so the job is rejected",
                                a->option->name.ptr, b->option->name.ptr, where);
}

static void check_memory(Lint *lint, const Request *request)
{
    static const OptionId pairs[][2] = {
        {OPT_MEM, OPT_MEM_PER_CPU}, {OPT_MEM, OPT_MEM_PER_GPU}, {OPT_MEM_PER_CPU, OPT_MEM_PER_GPU}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (!clash(lint, request, pairs[i][0], pairs[i][1]))
            continue;
        Finding *finding = report_pair(lint, request, pairs[i][0], pairs[i][1]);
        finding_help(
            finding,
            "keep one: --mem is for each node, --mem-per-cpu for each CPU, and --mem-per-gpu for each GPU");
        directive_unset(finding, SBGEN_FIX_UNSAFE, request, pairs[i][1]);
    }
}

const Rule conflicting_memory_options_rule = {
    .name = "conflicting-memory-options",
    .summary = "memory is asked for in more than one way",
    .explanation =
        "--mem, --mem-per-cpu and --mem-per-gpu are three ways to ask for memory. sbatch refuses a job that uses two of them.\n\n"
        "It also does so when one is in the script and the other is on the command line. In a heterogeneous job, later components inherit --mem.",
    .severity = SBGEN_ERROR,
    .verdict = SBGEN_VERDICT_REJECTED,
    .fix = SBGEN_FIX_UNSAFE,
    .example = {.bad = "#SBATCH --mem=6G\n#SBATCH --mem-per-cpu=3G\n",
                .good = "#SBATCH --mem=6G\n"},
    .check_request = check_memory,
};

static void check_pairs(Lint *lint, const Request *request)
{
    static const struct {
        OptionId one, other;
        const char *help;
    } pairs[] = {
        {OPT_EXCLUSIVE, OPT_OVERSUBSCRIBE,
         "keep --exclusive to have whole nodes, or --oversubscribe to share CPUs"},
        {OPT_CORE_SPEC, OPT_THREAD_SPEC, "reserve either cores or threads"},
        {OPT_BB, OPT_BBF, "give the burst buffer either in the option or in the file"},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (clash(lint, request, pairs[i].one, pairs[i].other) &&
            (pairs[i].one != OPT_EXCLUSIVE ||
             release_has(lint->release, FACT_EXCLUSIVE_EXCLUDES_OVERSUBSCRIBE)))
            finding_help(report_pair(lint, request, pairs[i].one, pairs[i].other), "%s",
                         pairs[i].help);
    if (clash(lint, request, OPT_NTASKS_PER_GPU, OPT_NTASKS_PER_TRES) &&
        request_number(request, OPT_NTASKS_PER_GPU, 0) !=
            request_number(request, OPT_NTASKS_PER_TRES, 0))
        finding_help(report_pair(lint, request, OPT_NTASKS_PER_GPU, OPT_NTASKS_PER_TRES),
                     "remove --ntasks-per-tres");
}

static void refuse(Lint *lint, const Request *request, OptionId id, const char *cause,
                   const char *help)
{
    if (is_own(lint, request, id))
        finding_help(lint_report_argument(lint, request->settings[id]->argument,
                                          "%s, so the job is rejected", cause),
                     "%s", help);
}

static void check_distribution(Lint *lint, const Request *request)
{
    Str method = request_text(request, OPT_DISTRIBUTION);
    int64_t plane, nodes = request_number(request, OPT_NODES, 1),
                   tasks = request_number(request, OPT_NTASKS, 1);
    if (str_starts_nocase(method, "arbitrary") || str_starts_nocase(method, "hostfile")) {
        bool listed = request_has(request, OPT_NODELIST) || request_has(request, OPT_NODEFILE) ||
                      host_variable(&lint->context->host, "SLURM_HOSTFILE");
        if (!listed)
            refuse(lint, request, OPT_DISTRIBUTION,
                   "an arbitrary distribution needs a list of nodes",
                   "add --nodelist, naming a node for each task");
        else if (request_has(request, OPT_NODES) &&
                 release_has(lint->release, FACT_ARBITRARY_EXCLUDES_NODES))
            refuse(lint, request, OPT_NODES,
                   "--nodes cannot be combined with an arbitrary distribution",
                   "remove --nodes: the list of nodes gives their number");
    } else if (str_take_nocase(&method, "plane=") && str_to_number(method, &plane) && nodes > 1 &&
               number_times(nodes - 1, plane) >= tasks &&
               !(request_has(request, OPT_NTASKS_PER_NODE) &&
                 release_has(lint->release, FACT_PLANE_SEES_TASKS_PER_NODE))) {
        refuse(lint, request, OPT_DISTRIBUTION,
               "the planes are so large that the last node gets no task",
               "use a smaller plane, fewer nodes, or a larger --ntasks");
    }
}

static void check_gres_flags(Lint *lint, const Request *request)
{
    Str flags = str_lower(lint->arena, request_text(request, OPT_GRES_FLAGS));
    Str per_task = request_text(request, OPT_TRES_PER_TASK);
    if (str_contains(flags, "allow-task-sharing"))
        refuse(lint, request, OPT_GRES_FLAGS, "allow-task-sharing is only for srun",
               "move it to the srun line");
    else if (str_contains(flags, "one-task-per-sharing") && !str_contains(per_task, "shard") &&
             !str_contains(per_task, "mps"))
        refuse(lint, request, OPT_GRES_FLAGS,
               "one-task-per-sharing needs a shared resource for each task",
               "add one, as in --tres-per-task=gres/shard=1");
}

/* What a job without --time gets, where that is known. */
static int64_t default_minutes(const Cluster *cluster, const Request *request)
{
    if (!cluster || cluster->has_submit_filter || request_has(request, OPT_TIME))
        return TIME_UNLIMITED;
    const Partition *partition =
        request_has(request, OPT_PARTITION)
            ? cluster_partition(cluster, request_text(request, OPT_PARTITION))
            : cluster->default_partition;
    if (!partition || partition->qos.len || request_has(request, OPT_QOS))
        return TIME_UNLIMITED;
    return partition->default_minutes ? partition->default_minutes : partition->max_minutes;
}

static void check_least_time(Lint *lint, const Request *request)
{
    int64_t least = request_number(request, OPT_TIME_MIN, 0);
    int64_t limit = request_number(request, OPT_TIME, default_minutes(lint->cluster, request));
    if (least <= limit)
        return;
    Str cause = str_format(lint->arena, "--time-min is %s, more than the job's time limit of %s",
                           duration_describe(lint->arena, least).ptr,
                           duration_describe(lint->arena, limit).ptr);
    refuse(lint, request, OPT_TIME_MIN, cause.ptr,
           "give the longest limit that you want with --time, and the shortest with --time-min");
}

static void check_deadline(Lint *lint, const Request *request)
{
    Str deadline = request_text(request, OPT_DEADLINE), begin = request_text(request, OPT_BEGIN);
    int64_t minutes = request_number(request, OPT_TIME_MIN, request_number(request, OPT_TIME, 0));
    const char *help = "set the deadline to the start time plus the time limit, or later";
    if (moment_is_before(deadline, begin, 0))
        refuse(lint, request, OPT_DEADLINE, "--deadline comes before --begin", help);
    else if (minutes != TIME_UNLIMITED && moment_is_before(deadline, begin, minutes) &&
             release_has(lint->release, FACT_SHORT_DEADLINE_REFUSED))
        refuse(lint, request, OPT_DEADLINE, "--deadline comes before the end of the time limit",
               help);
}

static bool names_feature(const Constraint *constraint, Str name)
{
    VEC_EACH (term, *constraint)
        VEC_EACH (feature, term->features)
            if (str_equal(feature->name, name))
                return true;
    return false;
}

static void check_batch_features(Lint *lint, const Request *request)
{
    Constraint batch, all;
    if (request_has(request, OPT_PREFER) ||
        (request_has(request, OPT_CONSTRAINT) && !request_known(request, OPT_CONSTRAINT)) ||
        constraint_parse(lint->arena, request_text(request, OPT_BATCH), lint->release, &batch) ||
        constraint_parse(lint->arena, request_text(request, OPT_CONSTRAINT), lint->release, &all))
        return;
    if (batch.count && !names_feature(&all, batch.items[0].features.items[0].name))
        refuse(lint, request, OPT_BATCH, "--batch names a feature that --constraint does not",
               "add the feature to --constraint");
}

static void check_cpu_frequency(Lint *lint, const Request *request, const Cluster *cluster)
{
    Str text = request_text(request, OPT_CPU_FREQ), range, name;
    const char *governor = cpu_governor(str_cut(text, ':', &range, &name) ? name : range);
    bool is_allowed = !governor || !cluster->cpu_governors.len;
    for (Str rest = cluster->cpu_governors; str_next_field(&rest, ',', &name);)
        is_allowed |= cpu_governor(name) == governor;
    if (!is_allowed)
        refuse(lint, request, OPT_CPU_FREQ, "this cluster does not allow that governor",
               str_format(lint->arena, "use one of %.*s", STR_ARG(cluster->cpu_governors)).ptr);
    else if (!governor && str_has(range, '-') && cluster->default_cpu_frequency_off &&
             release_has(lint->release, FACT_CPU_FREQ_STRICT))
        refuse(lint, request, OPT_CPU_FREQ,
               "a range of frequencies needs a governor on this cluster",
               "add one, as in --cpu-freq=low-high:OnDemand");
}

/* Options that need a setting in slurm.conf. */
static void check_settings(Lint *lint, const Request *request, const Cluster *cluster)
{
    SignalRequest signal;
    if (cluster->preemption_off &&
        signal_parse(request_text(request, OPT_SIGNAL), lint->release, &signal) &&
        signal.reservation && release_has(lint->release, FACT_SIGNAL_R_NEEDS_PREEMPTION))
        refuse(lint, request, OPT_SIGNAL, "R: needs preemption, and this cluster has none",
               "remove the R");
    if (cluster->step_manager_off && request_has(request, OPT_RESV_PORTS) &&
        !request_has(request, OPT_STEPMGR))
        refuse(lint, request, OPT_RESV_PORTS, "--resv-ports needs --stepmgr on this cluster",
               "add --stepmgr, or move --resv-ports to the srun line");
    if (cluster->expedited_requeue_off &&
        str_is_nocase(request_text(request, OPT_REQUEUE), "expedite"))
        refuse(lint, request, OPT_REQUEUE, "this cluster does not allow expedited requeues",
               "write only --requeue");
    check_cpu_frequency(lint, request, cluster);
}

static void check_others(Lint *lint, const Request *request)
{
    check_pairs(lint, request);
    if (request_has(request, OPT_DISTRIBUTION))
        check_distribution(lint, request);
    if (lint->cluster)
        check_settings(lint, request, lint->cluster);
    if (request_has(request, OPT_BATCH))
        check_batch_features(lint, request);
    if (request_has(request, OPT_DEADLINE))
        check_deadline(lint, request);
    if (request_has(request, OPT_GRES_FLAGS))
        check_gres_flags(lint, request);
    if (request_known(request, OPT_TIME_MIN))
        check_least_time(lint, request);
    if (lint->job->requests.count > 1 && request_number(request, OPT_ARRAY, 0))
        refuse(lint, request, OPT_ARRAY, "a heterogeneous job cannot be an array",
               "submit the script once for each index instead");
    int64_t segment = request_number(request, OPT_SEGMENT, 0),
            nodes = request_number(request, OPT_NODES, 0);
    if (segment && nodes > segment && nodes % segment &&
        release_has(lint->release, FACT_SEGMENT_MUST_DIVIDE))
        refuse(lint, request, OPT_SEGMENT, "--segment does not divide the number of nodes",
               "make --nodes a multiple of it");
}

const Rule conflicting_options_rule = {
    .name = "conflicting-options",
    .summary = "options contradict each other, or one needs another that is missing",
    .explanation =
        "sbatch refuses some options together. Examples are --exclusive with --oversubscribe, a --time-min above --time, and --array in a heterogeneous job.\n\n"
        "Other options need a second one. For example, --distribution=arbitrary needs a list of nodes. A few need a setting of the cluster, as --resv-ports and --cpu-freq do.",
    .severity = SBGEN_ERROR,
    .verdict = SBGEN_VERDICT_REJECTED,
    .example = {.bad = "#SBATCH --time=10\n#SBATCH --time-min=30\n",
                .good = "#SBATCH --time=30\n#SBATCH --time-min=10\n"},
    .check_request = check_others,
};
