#include <stdio.h>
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

/* A word that is neither a job id nor a file may be the message itself. */
static sbgen_status diagnose(sbgen_diagnosis **diagnosis, const sbgen_context *context,
                             const char *word, const char *script, sbgen_error *error)
{
    if (sbgen_is_job_id(word))
        return sbgen_why_job(diagnosis, context, word, script, error);
    if (strcmp(word, "-") != 0 && access(word, F_OK) != 0) {
        sbgen_status status =
            sbgen_why_text(diagnosis, context, "message", word, strlen(word), script, error);
        const sbgen_cause *first = status == SBGEN_OK ? sbgen_diagnosis_cause(*diagnosis, 0) : NULL;
        if (status != SBGEN_OK || strchr(word, ' ') || (first && strstr(first->evidence[0], word)))
            return status;
        sbgen_diagnosis_free(*diagnosis);
    }
    return sbgen_why_file(diagnosis, context, word, script, error);
}

static int print_diagnosis(const sbgen_diagnosis *diagnosis, sbgen_format format)
{
    sbgen_text text;
    sbgen_error error;
    int status =
        print_result(sbgen_diagnosis_format(&text, diagnosis, format, &error), &text, &error);
    for (size_t i = 0; status == EXIT_CLEAN && i < sbgen_diagnosis_count(diagnosis); i++)
        if (sbgen_diagnosis_cause(diagnosis, i)->waiting != SBGEN_WAITING_IRRELEVANT)
            status = EXIT_FINDINGS;
    return status;
}

static int run(const Invocation *invocation)
{
    if (invocation->word_count > 1)
        return complain("why takes one job id, file or message; put quotes around a message");
    sbgen_context *context = open_context(invocation);
    if (!context)
        return EXIT_TROUBLE;
    const char *word = invocation->word_count ? invocation->words[0] : "-";
    if (strcmp(word, "-") == 0 && isatty(STDIN_FILENO))
        fputs("Paste the message or log, then press Enter and Ctrl-D.\n", stderr);
    sbgen_diagnosis *diagnosis;
    sbgen_error error;
    int status = diagnose(&diagnosis, context, word, invocation->values[SCRIPT], &error) == SBGEN_OK
                     ? print_diagnosis(diagnosis, invocation->format)
                     : complain("%s", error.message);
    sbgen_diagnosis_free(diagnosis);
    sbgen_context_free(context);
    return status;
}

const Command why_command = {
    .name = "why",
    .usage = "[OPTIONS] [JOBID|FILE|MESSAGE|-]",
    .summary = "explain a refused, failed or pending job",
    .description = "Gives the cause, the evidence, the change to make, and whether waiting will "
                   "help.\n\n"
                   "For a job id it asks scontrol and sacct, and reads the job's script and logs. "
                   "A file, or standard input, may hold a log of any size, pasted messages, or "
                   "saved output of `scontrol show job`, squeue or sacct.",
    .options = options,
    .formats = FORMAT_BIT(SBGEN_FORMAT_JSON),
    .run = run,
};
