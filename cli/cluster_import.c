#include <string.h>

#include "cli.h"

enum {
    ALL_USERS
};

static const CliOption options[] = {
    [ALL_USERS] = {"all-users", NULL, "keep every user's accounts, not only your own"},
    {0},
};

static int run(Invocation *invocation)
{
    for (size_t i = 0; i < invocation->word_count; i++)
        if (strcmp(invocation->words[i], "-") == 0)
            invocation->words[i] = "/dev/stdin";
    invocation->options.all_users = invocation->values[ALL_USERS] != NULL;
    sbgen_text text;
    sbgen_error error;
    return print_result(
        sbgen_cluster_import(&text, &invocation->options, invocation->words, &error), &text,
        &error);
}

const Subcommand cluster_import_command = {
    .name = "cluster import",
    .usage = "[OPTIONS] [PATH|-]...",
    .summary = "print a profile of a cluster, for use on a laptop or in CI",
    .description =
        "With no PATH, asks the running cluster through scontrol and sacctmgr. A PATH is "
        "a slurm.conf; the saved output of `scontrol show` config, node, partition or reservation, or of `sacctmgr -P show` qos, assoc or user; or a directory of these. Save the profile to a file, and name it with --site.",
    .options = options,
    .run = run,
};
