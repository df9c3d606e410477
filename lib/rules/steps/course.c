#include "rules/steps/course.h"

enum {
    LAST_COMMANDS = 16 /* among which a function's call is looked for */
};

bool block_is_in_choice(const Block *block)
{
    for (; block && block->context & IN_BRANCH; block = block->parent)
        if (block->kind & IN_BRANCH && !block->follows_preparation)
            return true;
    return false;
}

static bool is_plainly_called(const Body *body, const Block *function)
{
    size_t count = body->commands.count;
    for (size_t i = count > LAST_COMMANDS ? count - LAST_COMMANDS : 0; i < count; i++) {
        const Command *call = body->commands.items[i];
        if (call->program == PROGRAM_FUNCTION && !call->parent &&
            !(call->block->context & IN_FUNCTION) && !block_is_in_choice(call->block) &&
            map_get(&body->functions, call->words->text) == function)
            return true;
    }
    return false;
}

bool block_may_be_skipped(const Body *body, const Block *block)
{
    const Block *function = block_nearest(block, IN_FUNCTION);
    /* A function is read where it is defined, which is before any file that is sourced for it. */
    return block_is_in_choice(block) ||
           (function && (body->last_unseen_code || !is_plainly_called(body, function)));
}
