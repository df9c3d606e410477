/* The documents that the editor has open, and what linting found in them. */
#ifndef LSP_DOCUMENT_H
#define LSP_DOCUMENT_H

#include "cli.h"
#include "lsp/position.h"

typedef struct Document {
    struct Document *next;
    json_t *uri, *text, *version;
    char *path;
    sbgen_context *context; /* that of its folder; NULL if none could be opened */
    sbgen_report *report;   /* NULL when it is no job script */
    bool changed;           /* since its diagnostics were published */
} Document;

typedef struct {
    sbgen_options options;
    Document *first;
    char last_notice[sizeof((sbgen_error *)NULL)->message];
} Documents;

/* Each takes the "textDocument" member of a message. NULL when there is no such document. */
Document *document_find(const Documents *documents, json_t *identifier);
void document_open(Documents *documents, json_t *item);
void document_close(Documents *documents, json_t *identifier);

void document_set_text(Document *document, json_t *text, json_t *version);
Cursor document_cursor(const Document *document);

/* Reads the configuration and the cluster again. */
void documents_reload(Documents *documents);
/* Lints those that changed, and publishes their diagnostics. */
void documents_check(Documents *documents);
void documents_free(Documents *documents);

#endif
