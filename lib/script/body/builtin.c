/* What builtins do to the shell's variables and to the course of the script. */
#include "script/body/walker.h"

/* Whether sourced or evaluated code only sets up an environment, leaving the script's own
 * variables alone. */
static bool is_environment_setup(const Walker *walker, const Command *command)
{
    static const char *const marks[] = {"activate", "conda", "mamba", "bashrc",  "profile",
                                        "module",   "lmod",  "spack", "setvars", NULL};
    Str written = span_text(walker->file, command->span);
    return str_contains_any(written, marks);
}

static void note_unseen_code(Walker *walker, const Command *command)
{
    if (is_environment_setup(walker, command))
        return;
    if (walker->body->first_unseen_code == SIZE_MAX)
        walker->body->first_unseen_code = command->order;
    walker->body->last_unseen_code = ++walker->order;
}

static void follow_eval(Walker *walker, Command *command)
{
    size_t mark = walker->pieces.count;
    for (size_t i = 1; i < command->word_count; i++) {
        push_value(walker, &command->words[i], false);
        Span end = {command->words[i].span.end, command->words[i].span.end};
        push_piece(walker, STR(" "), end, 0);
    }
    Value text = pop_value(walker, mark, command->span);
    Str rest = text.text, first = {0};
    if (!str_next_word(&rest, &first) || str_is(first, (char[]){HOLE, '\0'})) {
        note_unseen_code(walker, command);
        return;
    }
    command->has_text = true;
    Block *block = walker_open(walker, IN_TEXT, command->span);
    walk_text(walker, &text);
    walker_close(walker, block);
}

static void follow_trap(Walker *walker, const Command *command)
{
    size_t index = str_is(command_word(command, 1), "--") ? 2 : 1;
    if (command->word_count < index + 2 || str_starts(command_word(command, index), "-"))
        return;
    Block *block = walker_open(walker, IN_TRAP | IN_FUNCTION | IN_TEXT, command->words[index].span);
    walk_text(walker, &command->words[index]);
    walker_close(walker, block);
}

static void follow_set(Walker *walker, const Command *command)
{
    for (size_t i = 1; i < command->word_count; i++) {
        Str word = command->words[i].text;
        bool names_it = str_is(command_word(command, i + 1), "allexport");
        if ((str_starts(word, "-") || str_starts(word, "+")) && (names_it || str_has(word, 'a')))
            walker->exports_all = word.ptr[0] == '-';
    }
}

static void follow_name(Walker *walker, const Command *command, const Value *word)
{
    size_t length = str_name_length(word->text);
    Str name = str_slice(word->text, 0, length);
    bool exports = command->program == PROGRAM_EXPORT ||
                   (command->program == PROGRAM_DECLARE && command_has_letter(command, 'x'));
    if (!length) {
        /* export $(cat settings) may set anything. */
        if (exports && str_has(word->text, HOLE))
            note_unseen_code(walker, command);
        return;
    }
    if (exports)
        variable_named(walker, name)->exported = true;
    if (exports && length == word->text.len)
        return;
    Value unknown = unknown_value(walker, word->span, word->sources | FROM_ELSEWHERE);
    bool has_value = exports && word->text.ptr[length] == '=';
    Assignment *assignment = assignment_new(
        walker, name, has_value ? value_from(walker->arena, word, length + 1) : unknown,
        word->span);
    assignment->unsets = command->program == PROGRAM_UNSET;
    assign(walker, assignment);
}

static void follow_let(Walker *walker, const Command *command)
{
    size_t mark = walker->pieces.count;
    for (size_t i = 1; i < command->word_count; i++)
        push_arithmetic(walker, &command->words[i]);
    walker->pieces.count = mark;
}

void follow_builtin(Walker *walker, Command *command)
{
    switch (command->program) {
    case PROGRAM_FUNCTION:
        walker->last_call = command->order;
        break;
    case PROGRAM_SOURCE:
        note_unseen_code(walker, command);
        break;
    case PROGRAM_EVAL:
        follow_eval(walker, command);
        break;
    case PROGRAM_TRAP:
        follow_trap(walker, command);
        break;
    case PROGRAM_SET:
        follow_set(walker, command);
        break;
    case PROGRAM_LET:
        follow_let(walker, command);
        break;
    case PROGRAM_EXIT:
        walker->ended |= !walker->block->parent;
        break;
    case PROGRAM_EXPORT:
    case PROGRAM_DECLARE:
    case PROGRAM_READ:
    case PROGRAM_UNSET:
        for (size_t i = 1; i < command->word_count; i++)
            follow_name(walker, command, &command->words[i]);
        break;
    default:
        break;
    }
}
