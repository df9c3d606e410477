#include "base/map.h"

typedef struct MapEntry {
    Str key; /* ptr is NULL in a free entry */
    void *value;
} MapEntry;

static MapEntry *find(const Map *map, Str key)
{
    uint64_t hash = 0xCBF29CE484222325U; /* FNV-1a */
    for (size_t i = 0; i < key.len; i++)
        hash = (hash ^ (unsigned char)key.ptr[i]) * 0x100000001B3U;
    for (hash ^= hash >> 32;; hash++) {
        MapEntry *entry = &map->entries[hash & (map->capacity - 1)];
        if (!entry->key.ptr || str_equal(entry->key, key))
            return entry;
    }
}

void *map_get(const Map *map, Str key)
{
    return map->count ? find(map, key)->value : NULL;
}

static void grow(Arena *arena, Map *map)
{
    Map larger = {.count = map->count, .capacity = map->capacity ? 2 * map->capacity : 16};
    larger.entries = ARENA_ARRAY(arena, MapEntry, larger.capacity);
    for (size_t i = 0; i < map->capacity; i++)
        if (map->entries[i].key.ptr)
            *find(&larger, map->entries[i].key) = map->entries[i];
    *map = larger;
}

void **map_slot(Arena *arena, Map *map, Str key)
{
    if (2 * map->count >= map->capacity)
        grow(arena, map);
    MapEntry *entry = find(map, key);
    if (!entry->key.ptr) {
        entry->key = key.ptr ? key : STR("");
        map->count++;
    }
    return &entry->value;
}
