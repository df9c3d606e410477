#include "support/unit.h"

static void call_test(Arena *arena, void *argument)
{
    const ArenaTestHolder *holder = argument;
    holder->run(arena);
}

void run_arena_test(void **state)
{
    sbgen_error error;
    if (arena_run_once(call_test, *state, &error) != SBGEN_OK)
        fail_msg("%s", error.message);
}

uint64_t random_below(uint64_t *seed, uint64_t bound)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (*seed >> 24) % bound;
}
