#include "rules/steps/sweep.h"

#include <inttypes.h>

#include "rules/steps/written_list.h"

enum {
    MOST_OPTIONS = 16 /* of a step that is looked into */
};

/* The place of a for loop's variable in its head, when that is the option's whole value. */
static const Span *loop_variable(const Command *step, const Argument *argument)
{
    if (!argument->opaque || !argument->option || argument->value.len)
        return NULL;
    const Value *word = command_value_word(step, argument);
    const Piece *piece = word->piece_count ? &word->pieces[word->piece_count - 1] : NULL;
    return piece && piece->sources & FROM_LOOP && value_known_start(word).len + 1 == word->text.len
               ? &piece->span
               : NULL;
}

/* The largest number in `for NAME in ...`, if every round is run; otherwise 0. */
static int64_t largest_item(const Lint *lint, const Block *block, Span name)
{
    static const char *const exits[] = {"break", "continue", "exit", "return", NULL};
    while (block && !(block->kind & IN_LOOP && block->span.start < name.start))
        block = block->parent;
    if (!block || !str_is(str_trim(str_slice(lint->text, block->span.start, name.start)), "for"))
        return 0;
    Str items = str_trim(str_slice(lint->text, name.end, block->span.end));
    if (!str_take(&items, "in ") || str_contains_any(items, exits))
        return 0;
    if (str_starts(items, "$(seq 1 "))
        return block->rounds;
    size_t semicolon = str_index(items, ';'), newline = str_index(items, '\n');
    return list_extent(str_slice(items, 0, semicolon < newline ? semicolon : newline)).largest;
}

const Command *step_in_largest_round(Lint *lint, const Command *step)
{
    size_t count = step->options.count <= MOST_OPTIONS ? step->options.count : 0;
    const Span *chosen = NULL;
    for (size_t i = 0; !chosen && i < count; i++)
        chosen = loop_variable(step, &step->options.items[i]);
    int64_t largest = chosen ? largest_item(lint, step->block, *chosen) : 0;
    if (!largest)
        return step;
    Command *round = ARENA_NEW(lint->arena, Command);
    *round = *step;
    round->options = (ArgumentList){0};
    VEC_EACH (each, step->options) {
        Argument argument = *each;
        const Span *name = loop_variable(step, each);
        if (name && name->start == chosen->start) {
            argument.opaque = false;
            argument.value = str_format(lint->arena, "%" PRId64, largest);
        }
        VEC_PUSH(lint->arena, round->options, argument);
    }
    return round;
}
