/* A hash map from text to pointers, in an arena. A zeroed one is empty. Keys are not copied. */
#ifndef BASE_MAP_H
#define BASE_MAP_H

#include "base/str.h"

typedef struct {
    struct MapEntry *entries;
    size_t count, capacity;
} Map;

/* NULL when the key is absent. */
void *map_get(const Map *map, Str key);
/* The place of the key's value, NULL at first; valid until the next call. */
void **map_slot(Arena *arena, Map *map, Str key);

#endif
