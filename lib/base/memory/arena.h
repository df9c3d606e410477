/* Memory that is freed all at once, and failure that unwinds to the API boundary.
 *
 * Allocation never returns NULL and arena_fail never returns: both jump back to the enclosing
 * arena_run. So whatever is not arena memory (a descriptor, a json_t) is handed to arena_defer as
 * soon as it exists, and no such jump may cross a frame of another library. */
#ifndef BASE_MEMORY_ARENA_H
#define BASE_MEMORY_ARENA_H

#include <string.h>

#include "sbgen/core.h"

#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct Arena Arena;

/* NULL when out of memory. */
Arena *arena_new(void);
void arena_free(Arena *arena);
/* Runs what was deferred and forgets every allocation, keeping some memory for reuse. */
void arena_reset(Arena *arena);

/* Zeroed memory. */
void *arena_alloc(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));

#define ARENA_NEW(arena, Type) ((Type *)memset(arena_take(arena, sizeof(Type)), 0, sizeof(Type)))
/* A pointer to a copy of a value, which may be an initialiser in braces. */
#define ARENA_COPY(arena, Type, ...)                                                               \
    ((Type *)memcpy(arena_take(arena, sizeof(Type)), (Type[]){__VA_ARGS__}, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, count, sizeof(Type)))
/* Memory that is not zeroed. */
void *arena_take(Arena *arena, size_t size) __attribute__((returns_nonnull));
/* A block of `size` bytes that starts with the first `used` of `old`; the rest is not zeroed. */
void *arena_grow(Arena *arena, const void *old, size_t used, size_t size)
    __attribute__((returns_nonnull));
/* Not zeroed, and NULL when out of memory: for the allocator hooks of other libraries. */
void *arena_try_alloc(Arena *arena, size_t size);

/* Calls release(resource) when the arena is reset or freed, or at once if memory has run out. */
void arena_defer(Arena *arena, void (*release)(void *), void *resource);
/* An arena that ends with its parent; resetting it keeps a long loop's memory flat. Its failures
 * unwind to the parent's arena_run. */
Arena *arena_child(Arena *parent);

typedef void ArenaWork(Arena *arena, void *argument);
/* Runs `work`, catching its failure. Calls may nest. `error` may be NULL. */
sbgen_status arena_run(Arena *arena, ArenaWork *work, void *argument, sbgen_error *error);
/* The same in an arena of its own, which is freed afterwards. */
sbgen_status arena_run_once(ArenaWork *work, void *argument, sbgen_error *error);
/* The same, but on success *kept is the arena, for a handle that lives in it. */
sbgen_status arena_run_and_keep(Arena **kept, ArenaWork *work, void *argument, sbgen_error *error);
typedef void *HandleMaker(Arena *arena, const void *argument);
/* Makes a handle of the API in an arena of its own, which the handle keeps. `handle` points to the
 * caller's pointer, which is NULL after a failure. */
sbgen_status arena_make_handle(void *handle, HandleMaker *make, const void *argument,
                               sbgen_error *error);
/* Like arena_run, except that running out of memory goes on unwinding. True on success. */
bool arena_attempt(Arena *arena, ArenaWork *work, void *argument, sbgen_error *error);

_Noreturn void arena_fail(Arena *arena, sbgen_status status, const char *format, ...)
    PRINTF_LIKE(3, 4);
_Noreturn void arena_out_of_memory(Arena *arena);

/* A limit that cuts work short without failing it is never silent. Any layer says so here, in a
 * sentence for the user: what was left out, and the limit. Whoever watches the arena shows it. */
void arena_note_limit(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
/* Until the arena is reset, it keeps those notes, and the notes of its children. */
void arena_watch_limits(Arena *arena);
/* Takes the oldest note; NULL when none is left. One that was made many times comes once. */
const char *arena_next_limit(Arena *arena);

/* Returns `pointer`, another library's allocation, unless it is NULL. */
void *arena_require(Arena *arena, void *pointer) __attribute__((returns_nonnull));

#endif
