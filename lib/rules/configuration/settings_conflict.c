/* Settings that are sound alone, but not together. */
#include "rules/configuration/files.h"

/* Whether it has a word that only says how to place jobs. */
static bool has_modifier(Item parameters)
{
    return item_has(parameters, "CR_LLN") || item_has(parameters, "CR_PACK_NODES") ||
           item_has(parameters, "CR_ONE_TASK_PER_CORE") ||
           item_has(parameters, "CR_CORE_DEFAULT_DIST_BLOCK");
}

static void check_select(Lint *lint)
{
    static const char *const units[] = {
        "CR_CPU",    "CR_CPU_Memory",    "CR_Core", "CR_Core_Memory",
        "CR_Socket", "CR_Socket_Memory", NULL};
    const SlurmFiles *files = lint->slurm_files;
    Item parameters = files_setting(files, "SelectTypeParameters");
    Item select = files_setting(files, "SelectType");
    if (!files->is_complete || !parameters.entry || str_contains(item_text(select), "cray"))
        return;
    int count = 0, memory_alone = item_has(parameters, "CR_Memory");
    LIST_EACH (unit, units)
        count += item_has(parameters, *unit);
    if (count + memory_alone > 1)
        finding_help(
            report_item(lint, parameters,
                        "only one value may say what is allocated; slurmctld will not start"),
            "for both cores and memory, write `SelectTypeParameters=CR_Core_Memory`");
    else if (count && gives_whole_nodes(lint))
        finding_help(
            report_item(lint, parameters,
                        "select/linear%s gives out whole nodes, and slurmctld will not start "
                        "with %.*s=%.*s",
                        select.entry ? "" : ", the default,", ITEM_ARG(parameters)),
            "write `SelectType=select/cons_tres`");
    else if (memory_alone && !gives_whole_nodes(lint))
        finding_help(report_item(lint, parameters,
                                 "CR_Memory alone is for select/linear; slurmctld will not start"),
                     "write `SelectTypeParameters=CR_Core_Memory`");
    else if (!count && has_modifier(parameters) && !gives_whole_nodes(lint))
        finding_help(report_item(lint, parameters,
                                 "no value says what is allocated; slurmctld will not start"),
                     "put CR_Core_Memory first in the list");
}

const Rule select_parameters_mismatch_rule = {
    .name = "select-parameters-mismatch",
    .summary = "SelectTypeParameters does not suit SelectType",
    .explanation =
        "select/cons_tres needs exactly one unit to give out: CPUs, cores or sockets, with "
        "or without memory. select/linear gives out whole nodes, and takes none.",
    .severity = SBGEN_ERROR,
    .example = {.bad = "SelectType=select/linear\nSelectTypeParameters=CR_Core\n",
                .good = "SelectType=select/cons_tres\nSelectTypeParameters=CR_Core\n"},
    .check = check_select,
};

static void check_preemption(Lint *lint)
{
    const SlurmFiles *files = lint->slurm_files;
    Item type = files_setting(files, "PreemptType"), mode = files_setting(files, "PreemptMode");
    bool suspends = item_has(mode, "SUSPEND") || item_has(mode, "ON");
    bool acts = suspends || item_has(mode, "CANCEL") || item_has(mode, "REQUEUE");
    if (!files->is_complete)
        return;
    if (suspends && !item_has(mode, "GANG"))
        finding_help(report_item(lint, mode,
                                 "without GANG nothing would resume a suspended job; "
                                 "slurmctld will not start"),
                     "write `PreemptMode=SUSPEND,GANG`");
    else if (acts && (!type.entry || item_has(type, "none")))
        finding_help(report_item(lint, mode,
                                 "no PreemptType says which jobs to preempt; slurmctld "
                                 "will not start"),
                     "add `PreemptType=preempt/partition_prio` or `PreemptType=preempt/qos`");
    else if ((item_has(type, "qos") || item_has(type, "partition_prio")) &&
             (!mode.entry || item_has(mode, "OFF") || str_is_nocase(item_text(mode), "GANG")))
        finding_help(report_item(lint, type,
                                 "no PreemptMode says what becomes of a preempted job; "
                                 "slurmctld will not start"),
                     "add `PreemptMode=REQUEUE`, on a line of its own");
}

const Rule preemption_mismatch_rule = {
    .name = "preemption-mismatch",
    .summary = "PreemptType and PreemptMode do not go together",
    .explanation =
        "Preemption needs both a type, which picks the jobs, and a mode for the whole cluster, "
        "even if every partition has its own.",
    .severity = SBGEN_ERROR,
    .example = {.bad = "PreemptType=preempt/qos\n",
                .good = "PreemptType=preempt/qos\nPreemptMode=REQUEUE\n"},
    .check = check_preemption,
};

/* A word of one setting that cannot go with a word of another, or without it. */
typedef struct {
    const char *key, *word, *other_key, *other_word;
    const char *help;
    bool needs;
} Pairing;

static const Pairing pairings[] = {
    {"PrologFlags", "X11", "ProctrackType", "linuxproc", .help = "use proctrack/cgroup"},
    {"PrologFlags", "NoHold", "PrologFlags", "Contain", .help = "drop NoHold"},
    {"PrologFlags", "NoHold", "PrologFlags", "X11", .help = "drop NoHold"},
    {"JobAcctGatherParams", "UsePSS", "JobAcctGatherParams", "NoShared", .help = "keep one"},
    {"LaunchParameters", "enable_nss_slurm", "LaunchParameters", "disable_send_gids",
     .help = "keep one"},
    {"SelectTypeParameters", "CR_ONE_TASK_PER_CORE", "SelectTypeParameters", "CR_CPU",
     .help = "use CR_Core"},
    {"SelectTypeParameters", "CR_ONE_TASK_PER_CORE", "SelectTypeParameters", "CR_CPU_Memory",
     .help = "use CR_Core_Memory"},
    {"TaskPluginParam", "OOMKillStep", "TaskPlugin", "cgroup", "add task/cgroup to TaskPlugin",
     .needs = true},
    {"TaskPlugin", "cgroup", "CgroupPlugin", "disabled",
     .help = "remove CgroupPlugin from cgroup.conf, or task/cgroup from TaskPlugin"},
    {"ProctrackType", "cgroup", "CgroupPlugin", "disabled",
     .help = "remove CgroupPlugin from cgroup.conf, or use proctrack/linuxproc"},
    {"JobContainerType", "tmpfs", "PrologFlags", "Contain", "add `PrologFlags=Contain`",
     .needs = true},
    {"NamespaceType", "tmpfs", "PrologFlags", "Contain", "add `PrologFlags=Contain`",
     .needs = true},
    {"SlurmctldParameters", "enable_stepmgr", "PrologFlags", "Contain", "add `PrologFlags=Contain`",
     .needs = true},
};

static void check_pairing(Lint *lint, const Pairing *pairing)
{
    const SlurmFiles *files = lint->slurm_files;
    Item item = files_setting(files, pairing->key),
         other = files_setting(files, pairing->other_key);
    other = other.entry ? other : files_cgroup(files, pairing->other_key);
    /* X11 implies Contain. */
    bool has_other =
        item_has(other, pairing->other_word) || (pairing->needs && item_has(other, "X11"));
    if (item_has(item, pairing->word) && has_other != pairing->needs && files->is_complete)
        finding_help(report_item(lint, item, "%s %s %s in %s; Slurm will not start", pairing->word,
                                 pairing->needs ? "needs" : "cannot be used with",
                                 pairing->other_word, pairing->other_key),
                     "%s", pairing->help);
}

static void check_conflicts(Lint *lint)
{
    const SlurmFiles *files = lint->slurm_files;
    for (size_t i = 0; i < COUNT_OF(pairings); i++)
        check_pairing(lint, &pairings[i]);
    Item polling = files_setting(files, "JobAcctGatherParams");
    if (item_has(polling, "OverMemoryKill") &&
        item_has(files_setting(files, "TaskPlugin"), "cgroup") &&
        (item_is_yes(files_cgroup(files, "ConstrainRAMSpace")) ||
         item_is_yes(files_cgroup(files, "ConstrainSwapSpace"))))
        finding_help(report_item(lint, polling,
                                 "cgroup.conf already limits memory, and slurmctld will "
                                 "not start with two ways of doing so"),
                     "drop OverMemoryKill");
    Item topology = files_setting(files, "TopologyPlugin");
    if (item_has(topology, "tree") && item_has(files_setting(files, "SelectType"), "linear") &&
        release_has(lint->release, FACT_LINEAR_REFUSES_TREE))
        finding_help(report_item(lint, topology,
                                 "topology/tree cannot be used with select/linear; "
                                 "slurmctld will not start"),
                     "use select/cons_tres, with OverSubscribe=EXCLUSIVE on the partitions");
}

const Rule settings_conflict_rule = {
    .name = "settings-conflict",
    .summary = "two settings cannot be used together",
    .explanation =
        "Some plugins and flags exclude or need each other, and the daemons check that when "
        "they start.",
    .severity = SBGEN_ERROR,
    .example = {.bad = "ProctrackType=proctrack/linuxproc\nPrologFlags=X11\n",
                .good = "ProctrackType=proctrack/cgroup\nPrologFlags=X11\n"},
    .check = check_conflicts,
};

static void check_array_size(Lint *lint)
{
    enum {
        DEFAULT_JOB_COUNT = 10000
    };
    const SlurmFiles *files = lint->slurm_files;
    Item size = files_setting(files, "MaxArraySize"), count = files_setting(files, "MaxJobCount");
    int64_t jobs = count.entry ? item_number(count, INT64_MAX) : DEFAULT_JOB_COUNT;
    if (files->is_complete && item_number(size, 0) - 1 > jobs)
        finding_help(report_item(lint, size,
                                 "the queue holds only %" PRId64
                                 " job%s, so an array with more tasks than that is refused",
                                 jobs, plural(jobs)),
                     "raise MaxJobCount above MaxArraySize");
}

const Rule array_size_above_job_count_rule = {
    .name = "array-size-above-job-count",
    .summary = "MaxArraySize allows arrays that MaxJobCount does not",
    .explanation = "Every task of an array counts against MaxJobCount, which is 10000 by default.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "MaxArraySize=100001\n",
                .good = "MaxArraySize=100001\nMaxJobCount=200000\n"},
    .check = check_array_size,
};
