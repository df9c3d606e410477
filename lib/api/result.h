/* Results that the caller reads as plain structures, and frees as a whole. */
#ifndef API_RESULT_H
#define API_RESULT_H

#include "base/text/str.h"

/* A copy of the outermost structure, from which api_result_free finds the arena. */
void *api_result(Arena *arena, const void *value, size_t size);
void api_result_free(void *result);

/* Room for `count` pointers, and the NULL that ends them. */
#define API_LIST(arena, Type, count) ARENA_ARRAY(arena, const Type *, (count) + 1)

const char *api_text_or_null(Arena *arena, Str text);

#endif
