/* sbgen filter: what cli_filter.lua runs inside sbatch, salloc and srun. */
#include <stdlib.h>
#include <string.h>

#include "submit/check.h"

enum {
    OPTION_JOB_ID
};

/* srun and salloc get their job's id only when it starts, which may be never. */
static bool may_lack_id(const Submit *submit, const char *command)
{
    return strcmp(command, "sbatch") != 0 && is_in_doubt(submit);
}

/* The filter does not hear of a refusal, so a job that Slurm should refuse is explained now. */
static void before_submitting(Submit *submit, const char *command)
{
    announce(submit);
    if (submit->attended && submit->decision == SBGEN_DECISION_TRY)
        print_findings(submit);
    if (is_stopped(submit))
        puts("stop");
    else if (may_lack_id(submit, command))
        log_outcome(submit, "submitted");
    else if (needs_job_id(submit))
        puts("follow");
}

static int run(Invocation *invocation)
{
    if (invocation->word_count != 1)
        return complain("filter takes the name of a command: sbatch, salloc or srun");
    const char *command = invocation->words[0], *job_id = invocation->values[OPTION_JOB_ID];
    Submit submit = {.options = invocation->options};
    submit_read_surroundings(&submit);
    submit.job_id = job_id ? sbgen_submitted_job_id(job_id, strlen(job_id)) : 0;
    sbgen_route_find(&submit.route, &submit.options, NULL); /* only the log is needed */
    submit.status = sbgen_submission_open_merged(&submit.submission, command, "-", &submit.error);
    if (submit.status == SBGEN_OK)
        check_job(&submit);
    if (submit.status != SBGEN_OK)
        announce_fault(&submit);
    else if (job_id)
        record_job(&submit);
    else
        before_submitting(&submit, command);
    sbgen_submission_free(submit.submission);
    return submit.status != SBGEN_OK ? EXIT_TROUBLE
           : is_stopped(&submit)     ? EXIT_FINDINGS
                                     : EXIT_CLEAN;
}

const Subcommand filter_command = {
    .name = "filter",
    .usage = "[OPTIONS] sbatch|salloc|srun",
    .summary = "check a job for a site's cli_filter.lua",
    .description =
        "The cli_filter.lua that comes with sbgen runs this command. It reads the job's options from stdin, as slurm.json_cli_options gives them, and checks the job as `sbgen submit` does.\n\n"
        "It prints `stop` if the job must not be submitted. It prints `follow` if it wants to be run again with --job-id.",
    .options =
        (const CliOption[]){
            [OPTION_JOB_ID] = {"job-id", "ID", "the job was submitted: follow it, and log it"},
            {0},
        },
    .run = run,
};
