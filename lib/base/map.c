#include "base/map.h"

typedef struct MapEntry {
    Str key; /* ptr is NULL in a free entry */
    void *value;
} MapEntry;

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 32;
}

static uint64_t hash_of(Str key)
{
    uint64_t hash = key.len, word = 0;
    size_t at = 0;
    for (; at + sizeof word <= key.len; at += sizeof word) {
        memcpy(&word, key.ptr + at, sizeof word);
        hash = mix(hash, word);
    }
    for (word = 0; at < key.len; at++)
        word = word << 8 | (unsigned char)key.ptr[at];
    return mix(mix(hash, word), 0);
}

static MapEntry *find(const Map *map, Str key)
{
    for (uint64_t hash = hash_of(key);; hash++) {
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
