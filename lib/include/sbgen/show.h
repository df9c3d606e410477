/* What a job will get, and where each value came from. */
#ifndef SBGEN_SHOW_H
#define SBGEN_SHOW_H

#include "sbgen/lint.h"

/* Describe a script, as text or JSON. `verdict` may be NULL. */
SBGEN_API sbgen_status sbgen_show_text(sbgen_text *output, sbgen_verdict *verdict,
                                       const sbgen_context *context, const char *path,
                                       const char *text, size_t length, sbgen_format format,
                                       sbgen_error *error);
/* "-" is standard input. */
SBGEN_API sbgen_status sbgen_show_file(sbgen_text *output, sbgen_verdict *verdict,
                                       const sbgen_context *context, const char *path,
                                       sbgen_format format, sbgen_error *error);

#endif
