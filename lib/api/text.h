/* Handing text to the caller of the public API. */
#ifndef API_TEXT_H
#define API_TEXT_H

#include "base/text/str.h"

/* Returns the text that it made in `arena`. */
typedef Str TextMaker(Arena *arena, const void *argument);

/* The argument of a TextMaker that writes one handle in a format. */
typedef struct {
    const void *handle;
    sbgen_format format;
} FormatCall;

/* The whole body of an API function that gives text. */
sbgen_status api_make_text(sbgen_text *output, TextMaker *make, const void *argument,
                           sbgen_error *error);

/* The caller's text, whose pointer may be NULL; the result's never is. */
static inline Str api_given_text(const char *text, size_t length)
{
    return text ? (Str){text, length} : STR("");
}

#endif
