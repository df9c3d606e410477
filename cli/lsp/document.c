#include "lsp/document.h"

#include <ctype.h>
#include <libgen.h>
#include <string.h>

#include "lsp/channel.h"
#include "lsp/findings.h"

enum {
    MESSAGE_WARNING = 2
};

/* A document that is no file is judged as one in the working folder. */
static char *path_of(const char *uri)
{
    const char *at = strncmp(uri, "file:", 5) == 0 ? uri + 5 : NULL;
    if (at && strncmp(at, "//", 2) == 0)
        at = strchr(at + 2, '/');
    char *path = strdup(at ? at : "untitled");
    if (!path || !at)
        return path;
    char *end = path;
    while (*at) {
        bool escaped =
            at[0] == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2]);
        *end++ = (char)(escaped ? strtol((char[]){at[1], at[2], '\0'}, NULL, 16) : *at);
        at += escaped ? 3 : 1;
    }
    *end = '\0';
    return path;
}

/* The same trouble is shown once, however many documents and edits meet it. */
static void show_notice(Documents *documents, const char *notice)
{
    if (!notice || strcmp(notice, documents->last_notice) == 0)
        return;
    snprintf(documents->last_notice, sizeof documents->last_notice, "%s", notice);
    send_notification("window/showMessage",
                      json_pack("{si ss+}", "type", MESSAGE_WARNING, "message", "sbgen: ", notice));
}

static void load_context(Documents *documents, Document *document)
{
    sbgen_report_free(document->report);
    sbgen_context_free(document->context);
    document->report = NULL;
    document->changed = true;

    char *folder = strdup(document->path);
    sbgen_options options = documents->options;
    options.directory = folder ? dirname(folder) : NULL;
    sbgen_error error;
    if (sbgen_context_open(&document->context, &options, &error) == SBGEN_OK) {
        show_notice(documents, sbgen_context_notice(document->context));
    } else {
        show_notice(documents, error.message);
        options = (sbgen_options){.version = SBGEN_OPTIONS_VERSION, .isolated = true};
        sbgen_context_open(&document->context, &options, NULL);
    }
    free(folder);
}

void documents_reload(Documents *documents)
{
    for (Document *document = documents->first; document; document = document->next)
        load_context(documents, document);
}

Document *document_find(const Documents *documents, json_t *identifier)
{
    Document *document = documents->first;
    while (document && !json_equal(document->uri, json_object_get(identifier, "uri")))
        document = document->next;
    return document;
}

void document_set_text(Document *document, json_t *text, json_t *version)
{
    json_decref(document->text);
    json_decref(document->version);
    document->text = json_incref(text);
    document->version = json_is_integer(version) ? json_incref(version) : NULL;
    document->changed = true;
}

Cursor document_cursor(const Document *document)
{
    return cursor_new(json_string_value(document->text), json_string_length(document->text));
}

void document_open(Documents *documents, json_t *item)
{
    json_t *uri = json_object_get(item, "uri"), *text = json_object_get(item, "text");
    if (!json_is_string(uri) || !json_is_string(text))
        return;
    Document *document = document_find(documents, item);
    if (!document) {
        char *path = path_of(json_string_value(uri));
        document = path ? malloc(sizeof *document) : NULL;
        if (!document) {
            free(path);
            return;
        }
        *document = (Document){.next = documents->first, .uri = json_incref(uri), .path = path};
        documents->first = document;
    }
    document_set_text(document, text, json_object_get(item, "version"));
    load_context(documents, document);
}

static void publish(const Document *document, json_t *diagnostics)
{
    send_notification("textDocument/publishDiagnostics",
                      json_pack("{sO sO* so}", "uri", document->uri, "version", document->version,
                                "diagnostics", diagnostics));
}

static void remove_document(Documents *documents, Document *document)
{
    Document **link = &documents->first;
    while (*link != document)
        link = &(*link)->next;
    *link = document->next;
    sbgen_report_free(document->report);
    sbgen_context_free(document->context);
    json_decref(document->uri);
    json_decref(document->text);
    json_decref(document->version);
    free(document->path);
    free(document);
}

void document_close(Documents *documents, json_t *identifier)
{
    Document *document = document_find(documents, identifier);
    if (!document)
        return;
    publish(document, json_array());
    remove_document(documents, document);
}

static void check(Documents *documents, Document *document)
{
    sbgen_report_free(document->report);
    document->report = NULL;
    document->changed = false;
    Cursor all = document_cursor(document);
    sbgen_error error;
    if (document->context && sbgen_is_lintable(document->path, all.text, all.length) &&
        sbgen_lint_text(&document->report, document->context, document->path, all.text, all.length,
                        &error) != SBGEN_OK)
        show_notice(documents, error.message);
    publish(document, findings_as_diagnostics(document));
}

void documents_check(Documents *documents)
{
    for (Document *document = documents->first; document; document = document->next)
        if (document->changed)
            check(documents, document);
}

void documents_free(Documents *documents)
{
    while (documents->first)
        remove_document(documents, documents->first);
}
