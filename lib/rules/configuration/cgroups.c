/* Whether jobs are held to what they were given. */
#include "rules/configuration/files.h"

#define WITH_CGROUPS "TaskPlugin=task/cgroup\n"
#define GPU_NODE "GresTypes=gpu\nNodeName=g1 Gres=gpu:4\n"
#define CGROUP_CONF "--- cgroup.conf\n"

static bool has_task_cgroup(const SlurmFiles *files)
{
    return item_has(files_setting(files, "TaskPlugin"), "cgroup");
}

/* The first constraint that cgroup.conf switches on, if any. */
static Item first_constraint(const SlurmFiles *files)
{
    static const char *const keys[] = {"ConstrainDevices", "ConstrainRAMSpace", "ConstrainCores",
                                       "ConstrainSwapSpace", NULL};
    LIST_EACH (key, keys)
        if (item_is_yes(files_cgroup(files, *key)))
            return files_cgroup(files, *key);
    return (Item){0};
}

static bool cgroups_are_in_use(const SlurmFiles *files)
{
    return files->is_complete && files->cgroup_is_complete && has_task_cgroup(files);
}

/* Reports a constraint that is off: at its line, or else at the top of cgroup.conf. */
static Finding *report_off(Lint *lint, const char *key, const char *consequence)
{
    const SlurmFiles *files = lint->slurm_files;
    Item item = files_cgroup(files, key);
    Str message = str_format(lint->arena, "%s is off, so %s", key, consequence);
    Finding *finding = item.entry
                           ? report_item(lint, item, "%s", message.ptr)
                           : report_span(lint, files->cgroup.files.items[0], (Span){0, 0}, message);
    finding_help(finding, "write `%s=yes` in cgroup.conf", key);
    if (item.entry)
        finding_edit(finding, SBGEN_FIX_UNSAFE, item.entry->value_span, STR("yes"));
    return finding;
}

static void check_unused(Lint *lint)
{
    const SlurmFiles *files = lint->slurm_files;
    Item constraint = first_constraint(files), plugins = files_setting(files, "TaskPlugin");
    if (files->is_complete && constraint.entry && !has_task_cgroup(files))
        finding_help(
            report_item(
                lint, plugins.entry ? plugins : constraint,
                "TaskPlugin lacks task/cgroup, so none of the constraints in cgroup.conf applies"),
            "write `TaskPlugin=task/affinity,task/cgroup` in slurm.conf");
}

const Rule cgroup_constraints_unused_rule = {
    .name = "cgroup-constraints-unused",
    .summary = "cgroup.conf sets constraints, but task/cgroup is not loaded",
    .explanation =
        "It is the task plugin that fences cores, memory and devices. proctrack/cgroup only keeps "
        "track of processes.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "TaskPlugin=task/affinity\n" CGROUP_CONF "ConstrainCores=yes\n",
                .good = WITH_CGROUPS CGROUP_CONF "ConstrainCores=yes\n"},
    .check = check_unused,
};

static void check_nothing(Lint *lint)
{
    const SlurmFiles *files = lint->slurm_files;
    if (cgroups_are_in_use(files) && !first_constraint(files).entry)
        finding_help(
            report_item(lint, files_setting(files, "TaskPlugin"),
                        "task/cgroup is loaded, but cgroup.conf switches no constraint on, so jobs "
                        "can use cores and memory that they were not given"),
            "write `ConstrainCores=yes` and `ConstrainRAMSpace=yes` in cgroup.conf");
}

const Rule cgroup_constrains_nothing_rule = {
    .name = "cgroup-constrains-nothing",
    .summary = "task/cgroup is loaded, but constrains nothing",
    .explanation = "Every constraint in cgroup.conf is off by default.",
    .severity = SBGEN_WARNING,
    .example = {.bad = WITH_CGROUPS CGROUP_CONF "CgroupPlugin=autodetect\n",
                .good = WITH_CGROUPS CGROUP_CONF "ConstrainCores=yes\n"},
    .check = check_nothing,
};

static bool gpu_nodes_are_exclusive(const SlurmFiles *files)
{
    bool found = false;
    VEC_EACH (partition, files->partitions) {
        if (!most_gpus(partition))
            continue;
        if (!exclusive_item(partition).entry)
            return false;
        found = true;
    }
    return found;
}

#define CARDS_ARE_OPEN "any job can use any card of its node, other jobs' too"

static Finding *report_missing_plugin(Lint *lint)
{
    const SlurmFiles *files = lint->slurm_files;
    Item plugins = files_setting(files, "TaskPlugin");
    Finding *finding = report_item(
        lint, plugins.entry ? plugins : definition_item(&files->first_gpu_node->definition, "Gres"),
        "TaskPlugin lacks task/cgroup, so " CARDS_ARE_OPEN);
    finding_help(
        finding,
        "write `TaskPlugin=task/affinity,task/cgroup`, and `ConstrainDevices=yes` in cgroup.conf");
    return finding;
}

static void check_gpus(Lint *lint)
{
    const SlurmFiles *files = lint->slurm_files;
    Item devices = files_cgroup(files, "ConstrainDevices");
    if (!files->is_complete || !files->first_gpu_node || item_is_yes(devices))
        return;
    bool is_off = files->cgroup_is_complete && (devices.entry || has_task_cgroup(files));
    if (!is_off && has_task_cgroup(files))
        return;
    Finding *finding =
        is_off ? report_off(lint, "ConstrainDevices", CARDS_ARE_OPEN) : report_missing_plugin(lint);
    if (gpu_nodes_are_exclusive(files))
        finding->severity = SBGEN_NOTE;
}

const Rule gpus_unfenced_rule = {
    .name = "gpus-unfenced",
    .summary = "jobs can reach GPUs that they were not given",
    .explanation =
        "Without the device cgroup, Slurm only sets CUDA_VISIBLE_DEVICES. A job that overrides it, "
        "or that asked for no GPU, can take another job's card. Where every partition with GPUs is exclusive, this is a note.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_UNSAFE,
    .example = {.bad = WITH_CGROUPS GPU_NODE CGROUP_CONF "ConstrainDevices=no\n",
                .good = WITH_CGROUPS GPU_NODE CGROUP_CONF "ConstrainDevices=yes\n"},
    .check = check_gpus,
};

static void check_memory(Lint *lint)
{
    const SlurmFiles *files = lint->slurm_files;
    if (cgroups_are_in_use(files) && first_constraint(files).entry &&
        !item_is_yes(files_cgroup(files, "ConstrainRAMSpace")) &&
        !item_is_yes(files_cgroup(files, "ConstrainSwapSpace")) &&
        !item_has(files_setting(files, "JobAcctGatherParams"), "OverMemoryKill") &&
        tracks_memory(lint))
        report_off(lint, "ConstrainRAMSpace",
                   "a job can use more memory than it asked for, and starve others");
}

const Rule memory_unfenced_rule = {
    .name = "memory-unfenced",
    .summary = "memory is allocated, but jobs are not held to it",
    .explanation =
        "Slurm counts each job's memory when it schedules, but only the cgroup stops a job from "
        "taking more.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_UNSAFE,
    .example = {.bad = WITH_CGROUPS CGROUP_CONF "ConstrainCores=yes\n",
                .good = WITH_CGROUPS CGROUP_CONF "ConstrainCores=yes\nConstrainRAMSpace=yes\n"},
    .check = check_memory,
};

static void check_cores(Lint *lint)
{
    const SlurmFiles *files = lint->slurm_files;
    if (!cgroups_are_in_use(files) || !first_constraint(files).entry ||
        item_is_yes(files_cgroup(files, "ConstrainCores")) || gives_whole_nodes(lint))
        return;
    Finding *finding =
        report_off(lint, "ConstrainCores", "a job can run on cores that it was not given");
    if (item_has(files_setting(files, "TaskPlugin"), "affinity"))
        finding->severity = SBGEN_NOTE;
}

const Rule cores_unfenced_rule = {
    .name = "cores-unfenced",
    .summary = "jobs are not held to their cores",
    .explanation =
        "A program that starts a thread for every core of the node then slows its neighbours. With "
        "task/affinity this is a note, since a program must undo its binding to escape.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_UNSAFE,
    .example = {.bad = WITH_CGROUPS CGROUP_CONF "ConstrainRAMSpace=yes\n",
                .good = WITH_CGROUPS CGROUP_CONF "ConstrainCores=yes\nConstrainRAMSpace=yes\n"},
    .check = check_cores,
};

static void check_percentage(Lint *lint)
{
    Item allowed = files_cgroup(lint->slurm_files, "AllowedRAMSpace");
    Str text = item_text(allowed);
    int64_t percent;
    if (item_is_yes(files_cgroup(lint->slurm_files, "ConstrainRAMSpace")) &&
        str_take_number(&text, &percent) && (percent < 90 || percent > 1000))
        finding_help(report_item(lint, allowed,
                                 "this is a percentage, so a job is killed at %.*s%% of the "
                                 "memory that it asked for",
                                 STR_ARG(item_text(allowed))),
                     "write `AllowedRAMSpace=100`");
}

const Rule cgroup_memory_percentage_rule = {
    .name = "cgroup-memory-percentage",
    .summary = "AllowedRAMSpace is far from 100 percent",
    .explanation =
        "It is neither a size nor a fraction, but the percentage of its request that a job may use.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "\n" CGROUP_CONF "ConstrainRAMSpace=yes\nAllowedRAMSpace=1\n",
                .good = "\n" CGROUP_CONF "ConstrainRAMSpace=yes\nAllowedRAMSpace=100\n"},
    .check = check_percentage,
};

static void check_tracking(Lint *lint)
{
    Item tracker = files_setting(lint->slurm_files, "ProctrackType");
    if ((has_task_cgroup(lint->slurm_files) ||
         item_has(files_setting(lint->slurm_files, "PrologFlags"), "Contain")) &&
        (item_has(tracker, "pgid") || item_has(tracker, "linuxproc")))
        finding_help(report_item(lint, tracker,
                                 "a process that detaches itself outlives its job, and keeps "
                                 "its memory and GPU"),
                     "write `ProctrackType=proctrack/cgroup`");
}

const Rule processes_can_escape_rule = {
    .name = "processes-can-escape",
    .summary = "cgroups are in use, but not for tracking processes",
    .explanation =
        "proctrack/pgid and proctrack/linuxproc lose sight of daemons that a job starts, and pam_slurm_adopt cannot add ssh sessions to a job.",
    .severity = SBGEN_NOTE,
    .example = {.bad = WITH_CGROUPS "ProctrackType=proctrack/pgid\n",
                .good = WITH_CGROUPS "ProctrackType=proctrack/cgroup\n"},
    .check = check_tracking,
};
