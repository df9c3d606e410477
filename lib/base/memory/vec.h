/* Growable arrays in an arena. A zeroed one is empty. Pushing may move the items. */
#ifndef BASE_MEMORY_VEC_H
#define BASE_MEMORY_VEC_H

#include <stdlib.h>

#include "base/memory/arena.h"

// NOLINTBEGIN(bugprone-macro-parentheses): types and declared names take none
#define VEC(Type)                                                                                  \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

#define VEC_EACH(item, vec)                                                                        \
    for (__typeof__(*(vec).items) *item = (vec).items; item && item < (vec).items + (vec).count;   \
         item++)

/* Walks a NULL-terminated array of pointers. */
#define LIST_EACH(item, list) for (__typeof__((list)[0]) *item = (list); *item; item++)
// NOLINTEND(bugprone-macro-parentheses)

/* The value must not itself push to `vec`. */
#define VEC_PUSH(arena, vec, ...)                                                                  \
    ((vec).items =                                                                                 \
         vec_with_room(arena, (vec).items, (vec).count, &(vec).capacity, sizeof *(vec).items),     \
     (vec).items[(vec).count] = (__VA_ARGS__), (void)(vec).count++)

/* Pushes each item of another array. */
#define VEC_APPEND(arena, vec, more)                                                               \
    VEC_EACH (appended_, more)                                                                     \
    VEC_PUSH(arena, vec, *appended_)

/* Keeps, in order, the items for which `is_kept`, a test that uses the pointer `item`, is true. */
#define VEC_KEEP(item, vec, is_kept)                                                               \
    do {                                                                                           \
        size_t kept_ = 0;                                                                          \
        VEC_EACH (item, vec)                                                                       \
            if (is_kept)                                                                           \
                (vec).items[kept_++] = *(item);                                                    \
        (vec).count = kept_;                                                                       \
    } while (0)

/* Gives an empty array room for `room` items. */
#define VEC_RESERVE(arena, vec, room)                                                              \
    ((vec).capacity = (room),                                                                      \
     (void)((vec).items = arena_take(arena, (vec).capacity * sizeof *(vec).items)))

#define VEC_LAST(vec) (&(vec).items[(vec).count - 1])

/* Sets `index` to the first one below `count` for which `is_before`, a test that uses `index`, is
 * false; or to `count`. All those for which it is true must come first. */
#define BISECT(index, count, is_before)                                                            \
    for (size_t low_ = 0, high_ = (count); ((index) = low_ + (high_ - low_) / 2) < high_;)         \
    (is_before) ? (low_ = (index) + 1) : (high_ = (index))

#define VEC_SORT(vec, compare)                                                                     \
    ((vec).count > 1 ? qsort((vec).items, (vec).count, sizeof *(vec).items, compare) : (void)0)

__attribute__((returns_nonnull)) static inline void *
vec_with_room(Arena *arena, void *items, size_t count, size_t *capacity, size_t size)
{
    if (items && count < *capacity)
        return items;
    size_t larger = count ? 2 * count : 4;
    items = arena_grow(arena, items, count * size, larger * size);
    *capacity = larger;
    return items;
}

#endif
