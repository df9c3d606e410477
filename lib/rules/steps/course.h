/* Which parts of a script are sure to run, unless something fails. */
#ifndef RULES_STEPS_COURSE_H
#define RULES_STEPS_COURSE_H

#include "lint/body.h"

/* It depends on a test. What follows `cd data &&` does not. */
bool block_is_in_choice(const Block *block);
/* It is in a choice, or in a function that the script does not plainly call, as it does main. */
bool block_may_be_skipped(const Body *body, const Block *block);

/* What an exit, exec, return, break or continue leaves; NULL for any other command. */
const Block *block_left_by(const Command *command);

/* Whether `next` follows it directly after ||, to run in its place. */
bool command_has_fallback(const Lint *lint, const Command *command, const Command *next);

typedef enum {
    GUARD_SIZE, /* [ $SLURM_NTASKS -ge 8 ] || exit */
    GUARD_TASK, /* [ $SLURM_PROCID = 0 ] || exit */
} GuardTopic;

/* The first few commands that leave after a test of that topic. */
CommandList guards_find(Lint *lint, GuardTopic topic);
bool guards_cover(const CommandList *guards, const Command *command);

/* A key for a Map, by the place of a block or command. */
static inline Str span_key(const Span *span)
{
    return (Str){(const char *)span, sizeof *span};
}

#endif
