#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli.h"

enum {
    SCRIPT
};

static const CliOption options[] = {
    [SCRIPT] = {"script", "FILE", "the job's script, which makes the answer more exact"},
    {0},
};

static bool is_job_or_file(const char *word)
{
    return sbgen_is_job_id(word) || strcmp(word, "-") == 0 || access(word, F_OK) == 0;
}

/* NULL is the user's last job. A word that is neither a job id nor a file may be a message. */
static sbgen_status diagnose(sbgen_diagnosis **diagnosis, const sbgen_context *context,
                             const char *word, const char *script, sbgen_error *error)
{
    if (!word || sbgen_is_job_id(word))
        return sbgen_why_job(diagnosis, context, word, script, error);
    if (!is_job_or_file(word)) {
        sbgen_status status =
            sbgen_why_text(diagnosis, context, "message", word, strlen(word), script, error);
        const sbgen_cause *first = status == SBGEN_OK ? sbgen_diagnosis_cause(*diagnosis, 0) : NULL;
        if (status != SBGEN_OK || strchr(word, ' ') || (first && strstr(first->evidence[0], word)))
            return status;
        sbgen_diagnosis_free(*diagnosis);
    }
    if (strcmp(word, "-") == 0 && isatty(STDIN_FILENO))
        fputs("Paste the message or log, then press Enter and Ctrl-D.\n", stderr);
    return sbgen_why_file(diagnosis, context, word, script, error);
}

static bool has_problem(const sbgen_diagnosis *diagnosis)
{
    for (size_t i = 0; i < sbgen_diagnosis_count(diagnosis); i++)
        if (sbgen_diagnosis_cause(diagnosis, i)->waiting != SBGEN_WAITING_IRRELEVANT)
            return true;
    return false;
}

/* One that cannot be read does not keep the others from being explained. */
static int explain_all(const Invocation *invocation, const char *const *words, size_t word_count)
{
    sbgen_diagnosis **diagnoses = calloc(word_count, sizeof(sbgen_diagnosis *));
    if (!diagnoses)
        return complain("out of memory");
    size_t count = 0;
    int status = EXIT_CLEAN;
    sbgen_error error;
    for (size_t i = 0; i < word_count; i++) {
        if (diagnose(&diagnoses[count], invocation->context, words[i], invocation->values[SCRIPT],
                     &error))
            status = complain("%s", error.message);
        else if (has_problem(diagnoses[count++]) && status == EXIT_CLEAN)
            status = EXIT_FINDINGS;
    }
    sbgen_text text;
    if (count && print_result(sbgen_diagnoses_format(&text, (const sbgen_diagnosis **)diagnoses,
                                                     count, invocation->format, &error),
                              &text, &error) != EXIT_CLEAN)
        status = EXIT_TROUBLE;
    while (count)
        sbgen_diagnosis_free(diagnoses[--count]);
    free(diagnoses);
    return status;
}

static int run(Invocation *invocation)
{
    size_t count = invocation->word_count;
    for (size_t i = 0; count > 1 && i < count; i++)
        if (!is_job_or_file(invocation->words[i]))
            return complain("'%s' is not a job id or a file. Put quotes around a message",
                            invocation->words[i]);
    if (!open_context(invocation))
        return EXIT_TROUBLE;
    const char *implied = isatty(STDIN_FILENO) && !invocation->options.isolated ? NULL : "-";
    return count ? explain_all(invocation, invocation->words, count)
                 : explain_all(invocation, &implied, 1);
}

const Subcommand why_command = {
    .name = "why",
    .usage = "[OPTIONS] [JOBID|FILE|-]... | MESSAGE",
    .summary = "explain a refused, failed or pending job",
    .description = "Gives the cause, the evidence, what to change, and whether waiting will help. "
                   "With no argument on a terminal, it explains your last job.\n\n"
                   "For a job id it asks scontrol and sacct, and reads the job's script and logs. "
                   "A file, or stdin, may hold a log of any size, pasted messages, or saved "
                   "output of `scontrol show job`, squeue or sacct.",
    .options = options,
    .formats = FORMAT_BIT(SBGEN_FORMAT_JSON),
    .run = run,
};
