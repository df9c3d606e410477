#include "cli.h"

enum {
    LIVE
};

static int run(Invocation *invocation)
{
    if (invocation->word_count != 1)
        return complain("show takes one script, or `-`");
    const char *path = invocation->words[0];
    if (!open_context_at(invocation, path))
        return EXIT_TROUBLE;
    sbgen_text text;
    sbgen_verdict verdict = SBGEN_VERDICT_OK;
    sbgen_error error;
    int status =
        print_result((invocation->values[LIVE] ? sbgen_show_live : sbgen_show_file)(
                         &text, &verdict, invocation->context, path, invocation->format, &error),
                     &text, &error);
    return status == EXIT_CLEAN && verdict != SBGEN_VERDICT_OK ? EXIT_FINDINGS : status;
}

const Subcommand show_command = {
    .name = "show",
    .usage = "[OPTIONS] FILE|- [-- SBATCH-OPTIONS]",
    .summary = "draw what a job will get, and say where each value came from",
    .description =
        "Draws the nodes, tasks, CPUs, GPUs and memory that the job gets when the cluster is empty. It also shows the time limit, the nodes that fit, and the CPU-hours and GPU-hours. The exit status is 1 when the job cannot run.",
    .options =
        (const CliOption[]){
            [LIVE] = {"live", NULL, "also ask Slurm which partitions could start the job now"},
            {0},
        },
    .formats = FORMAT_BIT(SBGEN_FORMAT_JSON),
    .takes_rest = true,
    .run = run,
};
