/* What a job will get, and where each value came from. */
#ifndef SBGEN_SHOW_H
#define SBGEN_SHOW_H

#include "sbgen/lint.h"

/* Describes the script at `path`, or "-" for standard input, as text or JSON. If `text` is not
 * NULL, it is the script and `path` only names it. `verdict` may be NULL. */
SBGEN_API sbgen_status sbgen_show(sbgen_text *output, sbgen_verdict *verdict,
                                  const sbgen_context *context, const char *path, const char *text,
                                  size_t length, sbgen_format format, sbgen_error *error);

#endif
