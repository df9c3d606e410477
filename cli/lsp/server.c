/* sbgen lsp: the life of the language server, and its methods. */
#include <string.h>

#include "lsp/channel.h"
#include "lsp/findings.h"

enum {
    SYNC_WHOLE_TEXT = 1,
    ITEM_PROPERTY = 10,
    ITEM_VALUE = 12,
};

typedef enum {
    STAGE_NEW,
    STAGE_SERVING,
    STAGE_SHUT_DOWN,
} Stage;

typedef struct {
    Stage stage;
    Documents documents;
} Server;

/* A message, with the document that it names if that is open. */
typedef struct {
    Server *server;
    json_t *id, *params, *identifier;
    Document *document;
} Call;

static void initialize(const Call *call)
{
    call->server->stage = STAGE_SERVING;
    json_t *capabilities =
        json_pack("{s{sb si sb} sb s{s[sssss]} s{s[ss]}}", "textDocumentSync", "openClose", true,
                  "change", SYNC_WHOLE_TEXT, "save", true, "hoverProvider", true,
                  "completionProvider", "triggerCharacters", "-", "=", ":", ",", " ",
                  "codeActionProvider", "codeActionKinds", QUICK_FIX_KIND, FIX_ALL_KIND);
    send_result(call->id, json_pack("{so s{ss ss}}", "capabilities", capabilities, "serverInfo",
                                    "name", "sbgen", "version", sbgen_version()));
}

static void shut_down(const Call *call)
{
    call->server->stage = STAGE_SHUT_DOWN;
    send_result(call->id, NULL);
}

static void did_open(const Call *call)
{
    document_open(&call->server->documents, call->identifier);
}

static void did_close(const Call *call)
{
    document_close(&call->server->documents, call->identifier);
}

static void did_change(const Call *call)
{
    json_t *changes = json_object_get(call->params, "contentChanges");
    json_t *text = json_object_get(json_array_get(changes, json_array_size(changes) - 1), "text");
    if (call->document && json_is_string(text))
        document_set_text(call->document, text, json_object_get(call->identifier, "version"));
}

static void reload(const Call *call)
{
    documents_reload(&call->server->documents);
}

/* False, after answering the request, when it names no place that sbgen knows anything about. */
static bool find_offset(const Call *call, json_t *position, size_t *offset)
{
    if (!call->document || !call->document->context) {
        send_result(call->id, NULL);
        return false;
    }
    bool found = cursor_offset(document_cursor(call->document), position, offset);
    if (!found)
        send_error(call->id, RPC_INVALID_PARAMS, "expected a position");
    return found;
}

static void hover(const Call *call)
{
    size_t offset;
    if (!find_offset(call, json_object_get(call->params, "position"), &offset))
        return;
    Cursor cursor = document_cursor(call->document);
    sbgen_text markdown;
    sbgen_range range;
    json_t *result = NULL;
    sbgen_hover(&markdown, &range, call->document->context, cursor.text, cursor.length, offset,
                NULL);
    if (markdown.length)
        result = json_pack("{s{ss ss} so}", "contents", "kind", "markdown", "value", markdown.bytes,
                           "range", cursor_range(&cursor, range.start_offset, range.end_offset));
    sbgen_text_dispose(&markdown);
    send_result(call->id, result);
}

static json_t *item_of(Cursor *cursor, const sbgen_completion *completion)
{
    return json_pack("{ss si ss s{so ss}}", "label", completion->text, "kind",
                     completion->kind == SBGEN_COMPLETION_OPTION ? ITEM_PROPERTY : ITEM_VALUE,
                     "detail", completion->detail, "textEdit", "range",
                     cursor_range(cursor, completion->start_offset, completion->end_offset),
                     "newText", completion->text);
}

static void complete(const Call *call)
{
    size_t offset;
    if (!find_offset(call, json_object_get(call->params, "position"), &offset))
        return;
    Cursor cursor = document_cursor(call->document);
    sbgen_completions *completions;
    json_t *items = json_array();
    sbgen_complete(&completions, call->document->context, cursor.text, cursor.length, offset, NULL);
    for (size_t index = 0; completions && index < sbgen_completions_count(completions); index++)
        json_array_append_new(items, item_of(&cursor, sbgen_completions_item(completions, index)));
    sbgen_completions_free(completions);
    send_result(call->id, items);
}

static void code_action(const Call *call)
{
    json_t *range = json_object_get(call->params, "range");
    json_t *only = json_object_get(json_object_get(call->params, "context"), "only");
    size_t start, end;
    if (find_offset(call, json_object_get(range, "start"), &start) &&
        find_offset(call, json_object_get(range, "end"), &end))
        send_result(call->id, findings_as_actions(call->document, start, end, only));
}

typedef struct {
    const char *name;
    bool is_request;
    void (*handle)(const Call *call);
} Method;

static const Method methods[] = {
    {"initialize", true, initialize},
    {"shutdown", true, shut_down},
    {"textDocument/hover", true, hover},
    {"textDocument/completion", true, complete},
    {"textDocument/codeAction", true, code_action},
    {"textDocument/didOpen", false, did_open},
    {"textDocument/didChange", false, did_change},
    {"textDocument/didClose", false, did_close},
    {"textDocument/didSave", false, reload},
    {"workspace/didChangeWatchedFiles", false, reload},
    {"workspace/didChangeConfiguration", false, reload},
    {NULL, false, NULL},
};

static void dispatch(Server *server, const char *name, json_t *id, json_t *params)
{
    const Method *method = methods;
    while (method->name && (strcmp(method->name, name) != 0 || method->is_request != (id != NULL)))
        method++;
    if (method->handle != did_change)
        documents_check(&server->documents);

    json_t *identifier = json_object_get(params, "textDocument");
    Call call = {server, id, params, identifier, document_find(&server->documents, identifier)};
    bool in_turn = server->stage == (method->handle == initialize ? STAGE_NEW : STAGE_SERVING);
    if (in_turn && method->handle)
        method->handle(&call);
    else if (id && in_turn)
        send_error(id, RPC_METHOD_NOT_FOUND, "sbgen has no such method");
    else if (id && server->stage == STAGE_NEW)
        send_error(id, RPC_NOT_INITIALIZED, "the first request must be initialize");
    else if (id)
        send_error(id, RPC_INVALID_REQUEST, "the server is already initialised or shut down");
}

/* False when the message is "exit". */
static bool handle(Server *server, json_t *message)
{
    const char *name = json_string_value(json_object_get(message, "method"));
    json_t *id = json_object_get(message, "id");
    if (name && strcmp(name, "exit") == 0)
        return false;
    if (name)
        dispatch(server, name, id, json_object_get(message, "params"));
    else if (!json_object_get(message, "result") && !json_object_get(message, "error"))
        send_error(id, RPC_INVALID_REQUEST, "the message names no method");
    return true;
}

static int run(const Invocation *invocation)
{
    if (invocation->word_count || invocation->rest)
        return complain("lsp takes no arguments");
    Server server = {.documents.options = invocation->options};
    Channel channel = {0};
    bool going = true;
    for (json_t *message; going && (message = channel_receive(&channel));) {
        going = handle(&server, message);
        json_decref(message);
        /* Of a burst of edits, only the last is linted. */
        if (!channel_has_message(&channel))
            documents_check(&server.documents);
    }
    documents_free(&server.documents);
    channel_close(&channel);
    if (channel.broken)
        return EXIT_TROUBLE;
    return server.stage == STAGE_SHUT_DOWN ? EXIT_SUCCESS : EXIT_FAILURE;
}

const Command lsp_command = {
    .name = "lsp",
    .usage = "[OPTIONS]",
    .summary = "serve an editor, as a language server",
    .description =
        "Speaks the Language Server Protocol on standard input and output: findings while you "
        "type, quick fixes, what an option means and how its value is read, and completion of "
        "options and of this cluster's partitions, features, QOS and GPU types.",
    .options =
        (const CliOption[]){
            {"stdio", NULL, "accepted for the editors that pass it; there is no other transport"},
            {0},
        },
    .run = run,
};
