#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "cli.h"

enum {
    FIX,
    UNSAFE_FIXES,
    DIFF,
    SELECT,
    IGNORE,
    FAIL_ON,
    STATISTICS,
    STDIN_FILENAME,
    ONLY_JOBS
};

static const CliOption options[] = {
    [FIX] = {"fix", NULL, "apply the safe fixes: a job that worked still does the same"},
    [UNSAFE_FIXES] = {"unsafe-fixes", NULL,
                      "also apply the fixes that can change what the job gets or does"},
    [DIFF] = {"diff", NULL, "print the fixes as a patch, and change nothing"},
    [SELECT] = {"select", "RULES", "report only these rules or subjects, separated by commas"},
    [IGNORE] = {"ignore", "RULES", "do not report these rules or subjects"},
    [FAIL_ON] = {"fail-on", "note|warning|error",
                 "exit with status 1 from this severity up; the default is warning"},
    [STATISTICS] = {"statistics", NULL, "print only the number of findings for each rule"},
    [STDIN_FILENAME] = {"stdin-filename", "PATH", "the file name to use for a script on stdin"},
    [ONLY_JOBS] = {"only-jobs", NULL, "skip the named files that are not job scripts"},
    {0},
};

static sbgen_severity severity_named(const char *name)
{
    sbgen_severity severity = SBGEN_ERROR;
    while (severity && strcmp(name, sbgen_severity_name(severity)) != 0)
        severity--;
    return severity;
}

static int run(Invocation *invocation)
{
    const char *const *values = invocation->values;
    const char *const default_paths[] = {values[STDIN_FILENAME] ? "-" : ".", NULL};
    sbgen_fix_safety fix =
        fixes_asked_for(values[DIFF] ? values[DIFF] : values[FIX], values[UNSAFE_FIXES]);
    sbgen_batch batch = {
        .version = SBGEN_BATCH_VERSION,
        .paths = invocation->word_count ? invocation->words : default_paths,
        .input = STDIN_FILENO,
        .input_name = values[STDIN_FILENAME],
        .only_jobs = values[ONLY_JOBS] != NULL,
        .format = invocation->format,
        .fix = fix,
        .diff = values[DIFF] != NULL,
        .statistics = values[STATISTICS] != NULL,
        .to_terminal = fix && isatty(STDOUT_FILENO),
        .fail_on = values[FAIL_ON] ? severity_named(values[FAIL_ON]) : 0,
        .write = write_stream,
        .renews_snapshot = true,
    };
    if (values[FAIL_ON] && !batch.fail_on)
        return complain("--fail-on takes note, warning or error, not `%s`", values[FAIL_ON]);
    if (batch.fix && !batch.diff && batch.paths == default_paths && !batch.input_name)
        return complain("name what to fix: a file, a directory such as `.`, or `-`");
    invocation->options.sbatch_arguments = invocation->rest;
    invocation->options.select = values[SELECT];
    invocation->options.ignore = values[IGNORE];
    sbgen_batch_result result;
    sbgen_error error;
    if (sbgen_lint_paths(&result, &invocation->options, &batch, &error) != SBGEN_OK)
        return complain("%s", error.message);
    if (result.unreadable)
        return EXIT_TROUBLE;
    if (result.files == 0 && !batch.only_jobs)
        complain("found no job scripts");
    return result.failed ? EXIT_FINDINGS : EXIT_CLEAN;
}

const Subcommand lint_command = {
    .name = "lint",
    .usage = "[OPTIONS] [FILE|DIR|-]... [-- SBATCH-OPTIONS]",
    .summary = "report what will go wrong with job scripts, and fix them",
    .description =
        "Tells you if Slurm will reject a job, or if the job will never start, fail, or waste resources. It does not run the script. On a login node, it asks Slurm for your accounts at most once an hour.\n\n"
        "In a directory, it checks job scripts, cryoSPARC and RELION templates, and Markdown pages. The default is the current directory. Put the options that you give to sbatch after --.",
    .options = options,
    .formats = FINDING_FORMATS,
    .takes_rest = true,
    .run = run,
};
