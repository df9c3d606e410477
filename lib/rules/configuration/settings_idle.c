/* Settings that Slurm starts with, but that do not do what they were written for. */
#include "rules/configuration/files.h"

static void check_priority(Lint *lint)
{
    const SlurmFiles *files = lint->slurm_files;
    Item type = files_setting(files, "PriorityType");
    if (!files->is_complete || (type.entry && !item_has(type, "basic")))
        return;
    VEC_EACH (item, files->items) {
        if (!str_starts_nocase(item->entry->key, "PriorityWeight") || !item_number(*item, 1))
            continue;
        if (type.entry || release_has(lint->release, FACT_BASIC_PRIORITY_IS_DEFAULT))
            finding_help(report_item(lint, *item,
                                     "priority/basic%s orders jobs by their arrival, and ignores "
                                     "the weights",
                                     type.entry ? "" : ", the default,"),
                         "write `PriorityType=priority/multifactor`");
        return;
    }
}

const Rule priority_weights_ignored_rule = {
    .name = "priority-weights-ignored",
    .summary = "priority weights are set, but their plugin is not loaded",
    .explanation = "Only priority/multifactor weighs age, size and fair share. It is the default "
                   "from 23.11.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "PriorityType=priority/basic\nPriorityWeightAge=1000\n",
                .good = "PriorityType=priority/multifactor\nPriorityWeightAge=1000\n"},
    .check = check_priority,
};

static void check_power(Lint *lint)
{
    static const char *const programs[] = {"SuspendProgram", "ResumeProgram", NULL};
    const SlurmFiles *files = lint->slurm_files;
    Item time = files_setting(files, "SuspendTime");
    if (!files->is_complete || item_number(time, 0) <= 0)
        return;
    LIST_EACH (program, programs)
        if (!files_setting(files, *program).entry)
            finding_help(report_item(lint, time,
                                     "without %s power saving stays off, and no cloud node is "
                                     "started",
                                     *program),
                         "set both SuspendProgram and ResumeProgram");
}

const Rule power_saving_incomplete_rule = {
    .name = "power-saving-incomplete",
    .summary = "SuspendTime is set, but a program that it needs is not",
    .explanation = "slurmctld logs \"power_save module disabled\", and carries on.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "SuspendTime=600\nSuspendProgram=/sbin/off\n",
                .good = "SuspendTime=600\nSuspendProgram=/sbin/off\nResumeProgram=/sbin/on\n"},
    .check = check_power,
};

static void check_gathering(Lint *lint)
{
    const SlurmFiles *files = lint->slurm_files;
    Item type = files_setting(files, "JobAcctGatherType");
    if (files->is_complete && uses_database(files) && (!type.entry || item_has(type, "none")))
        finding_help(report_item(lint,
                                 type.entry ? type : files_setting(files, "AccountingStorageType"),
                                 "jobs are recorded but not measured, so sacct shows no MaxRSS"),
                     "write `JobAcctGatherType=jobacct_gather/cgroup`");
}

#define DATABASE "AccountingStorageType=accounting_storage/slurmdbd\n"

const Rule usage_not_gathered_rule = {
    .name = "usage-not-gathered",
    .summary = "there is an accounting database, but nothing measures jobs",
    .explanation = "Without JobAcctGatherType, users cannot learn from sacct, sstat or seff how "
                   "much memory to ask for.",
    .severity = SBGEN_NOTE,
    .example = {.bad = DATABASE, .good = DATABASE "JobAcctGatherType=jobacct_gather/cgroup\n"},
    .check = check_gathering,
};

static void check_state(Lint *lint)
{
    static const char *const folders[] = {"/tmp", "/run", "/var/run", "/dev/shm", NULL};
    Item location = files_setting(lint->slurm_files, "StateSaveLocation");
    LIST_EACH (folder, folders) {
        Str rest = item_text(location);
        if (str_take(&rest, *folder) && (!rest.len || str_starts(rest, "/")))
            finding_help(report_item(lint, location,
                                     "%s is usually emptied at a reboot, and every job is lost "
                                     "with it",
                                     *folder),
                         "use a lasting folder, such as /var/spool/slurmctld");
    }
}

const Rule state_in_temporary_folder_rule = {
    .name = "state-in-temporary-folder",
    .summary = "the controller keeps its state in a temporary folder",
    .explanation = "StateSaveLocation holds the queue and the scripts of waiting jobs.",
    .severity = SBGEN_NOTE,
    .example = {.bad = "StateSaveLocation=/tmp/slurm\n",
                .good = "StateSaveLocation=/var/spool/slurmctld\n"},
    .check = check_state,
};
