/* sbgen lsp: the library's language server, on standard input and output. */
#include <stdio.h>

#include "cli.h"
#include "lsp/channel.h"

/* False when the server has failed. */
static bool serve(sbgen_server *server, Channel *channel, sbgen_error *error)
{
    Message message;
    while (!sbgen_server_has_exited(server) && !ferror(stdout) &&
           channel_receive(channel, &message))
        if (sbgen_server_receive(server, message.bytes, message.length, error) != SBGEN_OK ||
            (!channel_has_message(channel) && sbgen_server_publish(server, error) != SBGEN_OK))
            return false;
    return true;
}

static int run(Invocation *invocation)
{
    if (invocation->word_count)
        return complain("lsp takes no arguments");
    sbgen_server *server;
    Channel channel = {0};
    sbgen_error error;
    int status = EXIT_TROUBLE;
    if (sbgen_server_open(&server, &invocation->options, channel_send, NULL, &error) != SBGEN_OK ||
        !serve(server, &channel, &error))
        complain("lsp: %s", error.message);
    else if (!channel.broken) /* the protocol asks for 1 after an exit without a shutdown */
        status = !sbgen_server_is_shut_down(server);
    sbgen_server_free(server);
    channel_close(&channel);
    return status;
}

const Subcommand lsp_command = {
    .name = "lsp",
    .usage = "[OPTIONS]",
    .summary = "serve an editor, as a language server",
    .description =
        "Your editor starts this command, and talks to it on stdin and stdout with the Language Server Protocol. It shows findings while you type, and offers fixes. It also explains and completes options, and this cluster's partitions, features, QOS and GPU types.",
    .options =
        (const CliOption[]){
            {"stdio", NULL, "has no effect; some editors pass it"},
            {0},
        },
    .run = run,
};
