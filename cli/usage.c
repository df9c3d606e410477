#include <stdlib.h>
#include <string.h>

#include "history.h"

enum {
    BY,
    SINCE
};

static const CliOption options[] = {
    [BY] = {"by", "job|workload", "show a row for each job, or for each workload"},
    [SINCE] = {"since", "TIME", "go back to this time, such as now-4weeks or 2030-01-20"},
    {0},
};

static int run(Invocation *invocation)
{
    const char *by = invocation->values[BY];
    sbgen_grouping grouping = SBGEN_GROUP_AUTOMATIC;
    if (by && strcmp(by, "job") != 0 && strcmp(by, "workload") != 0)
        return complain("--by takes job or workload, not `%s`", by);
    if (by)
        grouping = strcmp(by, "job") == 0 ? SBGEN_GROUP_BY_JOB : SBGEN_GROUP_BY_WORKLOAD;
    const char *const *words = invocation->words;
    sbgen_history history = {.version = SBGEN_HISTORY_VERSION, .since = invocation->values[SINCE]};
    if (*words && !is_job_list(*words))
        history.path = *words++;
    history.job_ids = split_job_lists(invocation, words);
    if (!history.job_ids)
        return complain("out of memory");
    size_t warnings;
    sbgen_error error;
    if (!open_context(invocation) ||
        !succeeded(sbgen_usage_write(&warnings, invocation->context, &history, grouping,
                                     invocation->format, write_stream, NULL, &error),
                   &error))
        return EXIT_TROUBLE;
    return warnings ? EXIT_FINDINGS : EXIT_CLEAN;
}

const Subcommand usage_command = {
    .name = "usage",
    .usage = "[OPTIONS] [FILE|-] [JOBID]...",
    .summary = "show what jobs asked for, and what they used",
    .description =
        "Shows the CPUs, memory, time and GPUs that jobs asked for and used. With no argument, it shows your last two weeks by workload, with the worst waste first. A workload is the jobs whose names differ only in digits.\n\n"
        "It asks sacct, and sstat for running jobs. A file holds saved output of `sacct -P`, with any columns. The exit status is 1 when a row was skipped or a job was not found.",
    .options = options,
    .formats = FORMAT_BIT(SBGEN_FORMAT_JSON),
    .keeps_snapshot = true,
    .run = run,
};
