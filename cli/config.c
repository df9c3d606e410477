#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "cli.h"

static int run(Invocation *invocation)
{
    if (invocation->word_count > 1)
        return complain("config takes one path");
    if (invocation->word_count && access(invocation->words[0], F_OK) != 0)
        return complain("cannot read %s: %s", invocation->words[0], strerror(errno));
    if (!open_context_at(invocation, invocation->words[0]))
        return EXIT_TROUBLE;
    sbgen_text text;
    sbgen_error error;
    return print_result(sbgen_config_show(&text, invocation->context, invocation->format, &error),
                        &text, &error);
}

const Subcommand config_command = {
    .name = "config",
    .usage = "[PATH]",
    .summary = "print the settings in effect, and where each came from",
    .description =
        "Settings come from three files. The first wins: the nearest .sbgen.yaml at or above PATH, then ~/.config/sbgen/config.yaml, then /etc/sbgen/config.yaml.\n\nPATH is a script or a directory. The default is the current directory. The cluster and the Slurm release are listed too.",
    .formats = FORMAT_BIT(SBGEN_FORMAT_JSON),
    .keeps_snapshot = true,
    .run = run,
};
