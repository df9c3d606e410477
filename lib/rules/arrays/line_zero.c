#include "rules/arrays/line_zero.h"

enum {
    AWK_WORDS_SEARCHED = 16 /* for its program */
};

static bool may_change(Str code, Str variable)
{
    for (; code.len; code = str_from(code, 1)) {
        Str name = str_slice(code, 0, str_name_length(code));
        if (str_equal(name, variable))
            return true;
        code = str_from(code, name.len);
    }
    return false;
}

/* Whether an awk program picks just the line NR == `number`, in a pattern or an if. */
static bool picks_line(Str program, Str number)
{
    size_t at = str_find(program, "NR");
    Str rest = str_from(program, at);
    /* BEGIN may change the number first, and next drops the line. */
    if (!str_take(&rest, "NR") || str_contains(program, "next") ||
        (str_contains(program, "BEGIN") && may_change(str_slice(program, 0, at), number)))
        return false;
    rest = str_trim(rest);
    if (!str_take(&rest, "=="))
        return false;
    rest = str_trim(rest);
    if (!str_equal(str_slice(rest, 0, number.len), number))
        return false;
    rest = str_trim(str_from(rest, number.len));
    return !rest.len || rest.ptr[0] == '{' ||
           (str_take(&rest, ")") && (!rest.len || !str_has(STR("+-*/?"), rest.ptr[0])));
}

/* As in awk -v n=0 'NR==n'. */
static bool compares_line_with_zero(const Command *awk, Str setting)
{
    Str name, value;
    str_take(&setting, "-v");
    if (!str_cut(setting, '=', &name, &value) || !str_is(value, "0"))
        return false;
    for (size_t i = 1; i < awk->word_count && i < AWK_WORDS_SEARCHED; i++)
        if (picks_line(awk->words[i].text, name))
            return true;
    return false;
}

static bool asks_for_zero(const Command *command, const Command *next, const Value *word)
{
    Str text = word->text, name = command->words->text;
    if (command->program == PROGRAM_SED)
        return str_take(&text, "0") && text.len && str_has(STR("pq!{ "), text.ptr[0]);
    if (str_is(name, "cut"))
        return str_is(text, "-f0") || (str_is(text, "0") && str_is(word[-1].text, "-f"));
    /* Without tail it takes the first so many, and none is a fair number. */
    if (str_is(name, "head"))
        return next && str_is(next->words->text, "tail") &&
               (str_is(text, "0") || str_is(text, "-n0") || str_is(text, "-0"));
    return str_is(name, "awk") &&
           (picks_line(text, STR("0")) || compares_line_with_zero(command, text));
}

const Value *word_asking_for_zero(const Command *command, const Command *next)
{
    for (size_t i = 1; i < command->word_count; i++)
        if (command->words[i].sources & FROM_ARRAY_TASK &&
            asks_for_zero(command, next, &command->words[i]))
            return &command->words[i];
    return NULL;
}

bool picks_by_task(const Body *body)
{
    VEC_EACH (each, body->commands) {
        const Command *command = *each;
        if (command->program != PROGRAM_SED && command->program != PROGRAM_UTILITY)
            continue;
        for (size_t i = 1; i < command->word_count; i++)
            if (command->words[i].sources & FROM_ARRAY_TASK)
                return true;
    }
    return false;
}
