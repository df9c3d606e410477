#include "lsp/rpc.h"

static void send_message(const Editor *editor, json_t *message)
{
    Buf text = buf_new(editor->scratch);
    json_write(&text, json_own(editor->scratch, message), JSON_COMPACT);
    editor->send(buf_str(&text).ptr, text.len, editor->user);
}

void rpc_result(const Editor *editor, json_t *id, json_t *result)
{
    send_message(editor, json_pack("{ss sO? so}", "jsonrpc", "2.0", "id", id, "result", result));
}

void rpc_error(const Editor *editor, json_t *id, RpcError code, const char *message)
{
    send_message(editor, json_pack("{ss sO? s{si ss}}", "jsonrpc", "2.0", "id", id, "error", "code",
                                   code, "message", message));
}

void rpc_notify(const Editor *editor, const char *method, json_t *params)
{
    send_message(editor,
                 json_pack("{ss ss so}", "jsonrpc", "2.0", "method", method, "params", params));
}
