/* A hash map from text to pointers, in an arena. A zeroed one is empty. Keys are not copied. */
#ifndef BASE_MEMORY_MAP_H
#define BASE_MEMORY_MAP_H

#include "base/text/str.h"

typedef struct {
    struct MapEntry *entries;
    size_t count, capacity;
} Map;

uint64_t map_hash(Str key);

/* NULL when the key is absent. */
void *map_get(const Map *map, Str key);
/* The place of the key's value, NULL at first; valid until the next call. */
void **map_slot(Arena *arena, Map *map, Str key);

/* The key's value, which at first is `size` zeroed bytes. */
static inline void *map_ensure(Arena *arena, Map *map, Str key, size_t size)
{
    void **slot = map_slot(arena, map, key);
    return *slot = *slot ? *slot : arena_alloc(arena, 1, size);
}

/* For a map that is a set. False when the key was there already. */
static inline bool map_add(Arena *arena, Map *map, Str key)
{
    void **slot = map_slot(arena, map, key);
    bool is_new = !*slot;
    if (is_new)
        *slot = map;
    return is_new;
}

#endif
