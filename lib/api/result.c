#include "api/result.h"

typedef struct {
    Arena *arena;
    max_align_t value[];
} Result;

void *api_result(Arena *arena, const void *value, size_t size)
{
    Result *result = arena_take(arena, sizeof *result + size);
    result->arena = arena;
    return memcpy(result->value, value, size);
}

void api_result_free(void *result)
{
    if (result)
        arena_free(((Result *)((char *)result - offsetof(Result, value)))->arena);
}

const char *api_text_or_null(Arena *arena, Str text)
{
    return text.len ? str_cstring(arena, text) : NULL;
}
