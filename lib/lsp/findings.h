/* A document's findings in the protocol's terms. Both functions give an array that `arena` owns. */
#ifndef LSP_FINDINGS_H
#define LSP_FINDINGS_H

#include "lsp/document.h"

#define QUICK_FIX_KIND "quickfix"
#define FIX_ALL_KIND "source.fixAll.sbgen"

json_t *findings_as_diagnostics(Arena *arena, const Document *document);
/* The fixes on the lines that `span` touches, and fix-all. `only` limits their kinds. */
json_t *findings_as_actions(Arena *arena, const Document *document, Span span, const json_t *only);

#endif
