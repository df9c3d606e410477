#include "cli.h"

static int run(Invocation *invocation)
{
    if (invocation->word_count)
        return complain("cluster refresh takes no path");
    sbgen_error error;
    bool is_done = open_context_quietly(invocation) &&
                   succeeded(sbgen_snapshot_refresh(invocation->context, &error), &error);
    return is_done ? EXIT_CLEAN : EXIT_TROUBLE;
}

const Subcommand cluster_refresh_command = {
    .name = "cluster refresh",
    .usage = "[OPTIONS]",
    .summary = "ask Slurm again for your accounts, and its partitions and reservations",
    .description =
        "sbgen keeps a private snapshot of these, and renews it at most once an hour. Run this "
        "when one of them has just changed, or before you work --offline.",
    .keeps_snapshot = true,
    .run = run,
};
