#include "lsp/server.h"

typedef struct {
    Server start;
    Server *server;
} Opening;

static void open_server(Arena *arena, void *argument)
{
    Opening *opening = argument;
    if (!opening->start.editor.send)
        arena_fail(arena, SBGEN_ERROR_USAGE, "a server needs a function that sends its messages");
    Server *server = ARENA_NEW(arena, Server);
    *server = opening->start;
    server->arena = arena;
    server->editor.scratch = arena_child(arena);
    documents_init(&server->documents, arena, &server->editor);
    opening->server = server;
}

sbgen_status sbgen_server_open(sbgen_server **server, const sbgen_options *options,
                               sbgen_sender *send, void *user, sbgen_error *error)
{
    Opening opening = {
        .start = {.editor = {.send = send, .user = user},
                  .documents.options = options ? *options : (sbgen_options)SBGEN_OPTIONS_INIT}};
    Arena *arena;
    sbgen_status status = arena_run_and_keep(&arena, open_server, &opening, error);
    *server = opening.server;
    return status;
}

void sbgen_server_free(sbgen_server *server)
{
    arena_free(server ? server->arena : NULL);
}

typedef struct {
    Server *server;
    Str message;
} Delivery;

static void receive(Arena *arena, void *argument)
{
    (void)arena;
    const Delivery *delivery = argument;
    if (delivery->message.ptr)
        server_receive(delivery->server, delivery->message);
    else
        server_miss(delivery->server, delivery->message.len);
    arena_reset(delivery->server->editor.scratch);
}

sbgen_status sbgen_server_receive(sbgen_server *server, const char *message, size_t length,
                                  sbgen_error *error)
{
    return arena_run(server->arena, receive, &(Delivery){server, {message, length}}, error);
}

static void publish(Arena *arena, void *argument)
{
    (void)arena;
    Server *server = argument;
    documents_check(&server->documents);
    arena_reset(server->editor.scratch);
}

sbgen_status sbgen_server_publish(sbgen_server *server, sbgen_error *error)
{
    return arena_run(server->arena, publish, server, error);
}

bool sbgen_server_is_shut_down(const sbgen_server *server)
{
    return server->stage == STAGE_SHUT_DOWN;
}

bool sbgen_server_has_exited(const sbgen_server *server)
{
    return server->has_exited;
}
