/* A document's findings in the protocol's terms. Both functions give a new array. */
#ifndef LSP_FINDINGS_H
#define LSP_FINDINGS_H

#include "lsp/document.h"

#define QUICK_FIX_KIND "quickfix"
#define FIX_ALL_KIND "source.fixAll.sbgen"

json_t *findings_as_diagnostics(const Document *document);
/* The fixes on the lines from byte `start` to `end`, and fix-all. `only` limits their kinds. */
json_t *findings_as_actions(const Document *document, size_t start, size_t end, json_t *only);

#endif
