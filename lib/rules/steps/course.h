/* Which parts of a script are sure to run, unless something fails. */
#ifndef RULES_STEPS_COURSE_H
#define RULES_STEPS_COURSE_H

#include "script/body/body.h"

/* It depends on a test. What follows `cd data &&` does not. */
bool block_is_in_choice(const Block *block);
/* It is in a choice, or in a function that the script does not plainly call, as it does main. */
bool block_may_be_skipped(const Body *body, const Block *block);

/* A key for a Map, by the place of a block or command. */
static inline Str span_key(const Span *span)
{
    return (Str){(const char *)span, sizeof *span};
}

#endif
