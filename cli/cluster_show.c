#include "cli.h"

static int run(Invocation *invocation)
{
    if (invocation->word_count > 1)
        return complain("cluster show takes one path");
    if (invocation->word_count)
        invocation->options.site = invocation->words[0];
    if (!open_context_quietly(invocation))
        return EXIT_TROUBLE;
    const sbgen_context *context = invocation->context;
    sbgen_error error;

    sbgen_text text;
    sbgen_status status = sbgen_cluster_show(&text, context, invocation->format, &error);
    if (status == SBGEN_OK && sbgen_context_notice(context))
        complain("%s", sbgen_context_notice(context));
    int exit_status = print_result(status, &text, &error);
    return status == SBGEN_ERROR_INPUT ? EXIT_FINDINGS : exit_status;
}

const Subcommand cluster_show_command = {
    .name = "cluster show",
    .usage = "[PATH]",
    .summary = "list a cluster's partitions and kinds of node",
    .description = "PATH is a slurm.conf, its directory, or a profile. The default is the cluster "
                   "that scripts are checked against. A * marks the default partition, and "
                   "2x16x1 is sockets x cores per socket x threads per core.",
    .formats = FORMAT_BIT(SBGEN_FORMAT_JSON),
    .run = run,
};
