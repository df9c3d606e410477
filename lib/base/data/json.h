/* jansson values whose life and failures belong to an arena. */
#ifndef BASE_DATA_JSON_H
#define BASE_DATA_JSON_H

#include <jansson.h>

#include "base/text/buf.h"

/* Ties a new reference to the arena. NULL counts as running out of memory. */
json_t *json_own(Arena *arena, json_t *value);

/* These take over `value`'s reference and return it, borrowed; NULL counts likewise. */
json_t *json_put(Arena *arena, json_t *object, const char *key, json_t *value);
json_t *json_push(Arena *arena, json_t *array, json_t *value);

/* A new string, in which invalid UTF-8 has become U+FFFD; NULL when out of memory. It never
 * unwinds, so it is safe as an argument of json_pack's "o". */
json_t *json_text(Str text);
/* The same, but null for the empty text. */
json_t *json_text_or_null(Str text);
/* A string value's text; empty for anything else. */
Str json_str(const json_t *value);

/* Appends the value, with jansson's encoding `flags`. */
void json_write(Buf *buf, const json_t *value, size_t flags);
/* The same, and a line break. */
void json_write_line(Buf *buf, const json_t *value, size_t flags);
/* The root of a command's output, with the version of its format. It belongs to the arena. */
json_t *json_document(Arena *arena);

#endif
