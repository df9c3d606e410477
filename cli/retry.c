#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "history.h"

extern const Subcommand submit_command;

enum {
    SUBMIT,
    SCRIPT,
    HISTORY
};

static const CliOption options[] = {
    [SUBMIT] = {"submit", NULL, "run the command, with the checks of `sbgen submit`"},
    [SCRIPT] = {"script", "FILE", "the job's script, if it has moved"},
    [HISTORY] = {"history", "FILE", "take the job from saved output of `sacct -P`"},
    {0},
};

static int submit(const Invocation *invocation, const sbgen_retry *retry)
{
    Invocation call = {
        .command = &submit_command, .options = invocation->options, .rest = retry->arguments};
    char site[SBGEN_PATH_BYTES];
    if (call.options.site && realpath(call.options.site, site))
        call.options.site = site;
    if (chdir(retry->directory) != 0)
        return complain("cannot go to %s: %s", retry->directory, strerror(errno));
    /* The job inherits it. */
    setenv("PWD", retry->directory, true);
    fflush(stdout);
    return submit_command.run(&call);
}

static int deliver(const Invocation *invocation, const sbgen_retry *retry)
{
    sbgen_text text;
    sbgen_error error;
    if (print_reasons(invocation,
                      sbgen_retry_format(&text, retry, reasons_format(invocation), &error), &text,
                      &error) != EXIT_CLEAN)
        return EXIT_TROUBLE;
    if (retry->outcome == SBGEN_RETRY_READY && invocation->values[SUBMIT]) {
        complain("running: %s", retry->command);
        return submit(invocation, retry);
    }
    if (retry->outcome == SBGEN_RETRY_READY && invocation->format != SBGEN_FORMAT_JSON) {
        if (print_script(retry->command, strlen(retry->command)) != EXIT_CLEAN)
            return EXIT_TROUBLE;
        putchar('\n');
    }
    return *retry->resizing.warnings ? EXIT_FINDINGS : EXIT_CLEAN;
}

static int run(Invocation *invocation)
{
    if (invocation->word_count != 1)
        return complain("retry takes one job id");
    if (invocation->values[SUBMIT] && invocation->format == SBGEN_FORMAT_JSON)
        return complain(
            "--submit prints what sbatch prints, so it cannot be used with --format json");
    if (!open_context(invocation))
        return EXIT_TROUBLE;
    sbgen_history history = {SBGEN_HISTORY_VERSION, invocation->values[HISTORY],
                             .job_ids = invocation->words};
    sbgen_retry *retry;
    sbgen_error error;
    int status = sbgen_retry_plan(&retry, invocation->context, &history, invocation->values[SCRIPT],
                                  &error) == SBGEN_OK
                     ? deliver(invocation, retry)
                     : complain_of_failure(&error);
    sbgen_retry_free(retry);
    return status;
}

const Subcommand retry_command = {
    .name = "retry",
    .usage = "[OPTIONS] JOBID",
    .summary = "print the command that runs what failed again",
    .description =
        "Prints an sbatch command for the job, or for those tasks of an array that failed. It has the original options, arguments and directory. It asks for more memory or time if the job ran out of it. Tasks that are queued or running are left out, and nothing is cancelled.\n\n"
        "When the script is at fault, it says so, prints no command on stdout, and exits with status 1.",
    .options = options,
    .formats = FORMAT_BIT(SBGEN_FORMAT_JSON),
    .run = run,
};
