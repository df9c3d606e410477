#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "history.h"

enum {
    HISTORY,
    SINCE,
    DIFF,
    FIX
};

static const CliOption options[] = {
    [HISTORY] = {"history", "FILE", "take the runs from saved output of `sacct -P`"},
    [SINCE] = {"since", "TIME", "look for runs back to this time; the default is now-30days"},
    [DIFF] = {"diff", NULL, "print the changes as a patch, and change nothing"},
    [FIX] = {"fix", NULL, "write the changes to the file"},
    {0},
};

static int print_diff(const sbgen_tuning *tuning)
{
    sbgen_text diff;
    sbgen_error error;
    if (sbgen_tuning_diff(&diff, tuning, &error) != SBGEN_OK)
        return complain("%s", error.message);
    int status = print_script(diff.bytes, diff.length);
    sbgen_text_dispose(&diff);
    return status;
}

static int deliver(const Invocation *invocation, const sbgen_tuning *tuning)
{
    const char *const *values = invocation->values;
    bool is_json = invocation->format == SBGEN_FORMAT_JSON;
    bool writes = values[FIX] && !values[DIFF] && strcmp(invocation->words[0], "-") != 0;
    sbgen_text text;
    sbgen_error error;
    if (writes && sbgen_tuning_write(tuning, &error) != SBGEN_OK)
        return complain("%s", error.message);
    size_t length;
    const char *script = sbgen_tuning_script(tuning, &length);
    int status = is_json || writes ? EXIT_CLEAN
                 : values[DIFF]    ? print_diff(tuning)
                                   : print_script(script, length);
    if (status == EXIT_CLEAN)
        status = print_reasons(
            invocation, sbgen_tuning_format(&text, tuning, reasons_format(invocation), &error),
            &text, &error);
    return status == EXIT_CLEAN && *sbgen_tuning_resizing(tuning)->warnings ? EXIT_FINDINGS
                                                                            : status;
}

static int run(Invocation *invocation)
{
    const char *const *words = invocation->words;
    sbgen_history history = {SBGEN_HISTORY_VERSION, invocation->values[HISTORY],
                             .since = invocation->values[SINCE]};
    if (!words[0] || (words[1] && !is_job_list(words[1])))
        return complain("tune takes one script, and then the ids of its runs if you know them");
    if (history.path && strcmp(history.path, "-") == 0 && strcmp(words[0], "-") == 0)
        return complain("the script and the history cannot both come from stdin");
    history.job_ids = split_job_lists(invocation, words + 1);
    if (!history.job_ids)
        return complain("out of memory");
    if (!open_context_at(invocation, words[0]))
        return EXIT_TROUBLE;
    sbgen_tuning *tuning;
    sbgen_error error;
    if (sbgen_tune_file(&tuning, invocation->context, words[0], &history, &error) != SBGEN_OK)
        return complain_of_failure(&error);
    int status = deliver(invocation, tuning);
    sbgen_tuning_free(tuning);
    return status;
}

const Subcommand tune_command = {
    .name = "tune",
    .usage = "[OPTIONS] FILE|- [JOBID]... [-- SBATCH-OPTIONS]",
    .summary = "resize a script from what its earlier runs used",
    .description =
        "Prints the script with new values for its memory, time and CPUs. The reasons go to stderr. It raises a value after a run was killed. It lowers a value after three runs have completed, and further as more runs agree.\n\n"
        "It finds the runs of the last 30 days with sacct, by their submit line, directory and name. You can also name them. With no runs, it changes nothing.",
    .options = options,
    .formats = FORMAT_BIT(SBGEN_FORMAT_JSON),
    .takes_rest = true,
    .run = run,
};
