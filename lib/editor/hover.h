/* What an option means, and how its value is read. */
#ifndef EDITOR_HOVER_H
#define EDITOR_HOVER_H

#include "lint/context.h"

/* Markdown about the option at `offset`, whose place goes in `span`; empty when there is none. */
Str hover_describe(Arena *arena, const Context *context, Str text, size_t offset, Span *span);

/* "-t, --time=TIME". */
Str hover_synopsis(Arena *arena, const Option *option, Arity arity);

#endif
