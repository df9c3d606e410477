/* The words of a directive: splitting a line as sbatch does, and writing one that it reads back. */
#ifndef SCRIPT_DIRECTIVE_WORD_H
#define SCRIPT_DIRECTIVE_WORD_H

#include "script/header.h"

/* "hetjob" or "packjob", in any case. */
bool is_component_separator(Str word);

/* Appends the words of `span`, the part of a line after its #SBATCH, and adds to the header's
 * flaws. Returns where the last word ends. */
size_t directive_split(Arena *arena, Header *header, Str text, Span span, Release *release,
                       WordList *words);

/* Appends text, quoted if need be, that every release reads as exactly `value` when it follows
 * "--name=". False, appending nothing, for a value with a line break or a NUL. */
bool directive_write_value(Buf *buf, Str value);
/* Appends "--name=value" likewise; just "--name" for an option that can do without a value, when
 * `value` is empty. */
bool directive_write(Buf *buf, OptionId id, Str value);

#endif
