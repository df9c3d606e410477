#include "cli.h"

enum {
    FIX,
    UNSAFE_FIXES,
    SELECT,
    IGNORE
};

static const CliOption options[] = {
    [FIX] = {"fix", NULL, "apply the safe fixes, such as a corrected spelling"},
    [UNSAFE_FIXES] = {"unsafe-fixes", NULL,
                      "also apply the fixes that change how the cluster behaves"},
    [SELECT] = {"select", "RULES", "report only these rules, separated by commas"},
    [IGNORE] = {"ignore", "RULES", "do not report these rules"},
    {0},
};

static int run(Invocation *invocation)
{
    const char *const *values = invocation->values;
    sbgen_fix_safety allowed = fixes_asked_for(values[FIX], values[UNSAFE_FIXES]);
    if (allowed && !invocation->word_count)
        return complain("name what to fix: a file, or its directory");
    invocation->options.select = values[SELECT];
    invocation->options.ignore = values[IGNORE];

    /* The context's notice is not printed: a malformed slurm.conf is what the findings are about.
     */
    sbgen_report *report;
    sbgen_error error;
    if (!open_context_quietly(invocation) ||
        !succeeded(
            sbgen_cluster_fix(&report, invocation->context, invocation->words, allowed, &error),
            &error))
        return EXIT_TROUBLE;
    sbgen_text text;
    int status =
        print_result(sbgen_report_format(&text, report, invocation->format, &error), &text, &error);
    if (status == EXIT_CLEAN && has_warnings(report))
        status = EXIT_FINDINGS;
    sbgen_report_free(report);
    return status;
}

const Subcommand cluster_check_command = {
    .name = "cluster check",
    .usage = "[OPTIONS] [PATH]...",
    .summary = "find faults in a cluster's configuration",
    .description =
        "Checks slurm.conf, gres.conf, cgroup.conf and the allowed-devices file together, and "
        "compares them with any saved output of scontrol or sinfo.\n\n"
        "Each PATH is one of these files, or a directory of them. With none, the files of "
        "--site or of this machine are checked.",
    .options = options,
    .formats = FINDING_FORMATS,
    .keeps_snapshot = true,
    .run = run,
};
