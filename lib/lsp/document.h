/* The documents that the editor has open, and what linting found in them. */
#ifndef LSP_DOCUMENT_H
#define LSP_DOCUMENT_H

#include "lint/lint.h"
#include "lsp/rpc.h"

typedef struct {
    json_t *uri; /* NULL once it is closed, when the next to be opened takes its place */
    json_t *text, *version;
    bool changed;  /* since its diagnostics were published */
    bool doubtful; /* a message was lost since its text came, so the editor's may differ */

    Arena *settings; /* holds these two */
    const char *path;
    const Context *context; /* that of its folder */

    Report report; /* in an arena of its own; without a file when it is no job script */
} Document;

typedef struct {
    Arena *arena;
    const Editor *editor;
    sbgen_options options;
    VEC(Document) all;
    char last_notice[sizeof((sbgen_error *)NULL)->message];
} Documents;

/* The documents end with `arena`. */
void documents_init(Documents *documents, Arena *arena, const Editor *editor);

/* Each takes the "textDocument" member of a message. NULL when there is no such document. */
Document *document_find(const Documents *documents, const json_t *identifier);
void document_open(Documents *documents, const json_t *item);
void document_close(const Documents *documents, Document *document);
void document_set_text(Document *document, json_t *text, json_t *version);

/* Reads the configuration and the cluster again. */
void documents_reload(Documents *documents);
/* Lints those that changed, and publishes their diagnostics. */
void documents_check(Documents *documents);

#endif
