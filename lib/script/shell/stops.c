#include "script/shell/stops.h"

static LaneHits unquoted_stops(Lanes lanes)
{
    return lanes_between(lanes, 0, '*') | (lanes == '`') |
           lanes_between(lanes | ('{' - '['), '{', '}') |
           (lanes_between(lanes, ';', '?') & (lanes != '='));
}

static LaneHits quoted_stops(Lanes lanes)
{
    return (lanes == '$') | (lanes == '`') | (lanes == '\\') | (lanes == '"');
}

static void mark(char *bits, size_t at, unsigned mask)
{
    uint16_t bytes = htole16((uint16_t)mask);
    memcpy(bits + at / 8, &bytes, sizeof bytes);
}

Stops stops_find(Arena *arena, Str text, size_t start)
{
    size_t size = (text.len + LANE_COUNT) / 8 + sizeof(uint64_t);
    char *unquoted = ARENA_ARRAY(arena, char, 2 * size), *quoted = unquoted + size;
    size_t at = start - start % LANE_COUNT;
    for (; at + LANE_COUNT <= text.len; at += LANE_COUNT) {
        Lanes lanes = lanes_load(text.ptr + at, LANE_COUNT);
        mark(unquoted, at, lanes_mask(unquoted_stops(lanes)));
        mark(quoted, at, lanes_mask(quoted_stops(lanes)));
    }
    /* The last few bytes may as well all be stops. */
    mark(unquoted, at, ~0U);
    mark(quoted, at, ~0U);
    return (Stops){unquoted, quoted};
}
