#include "rules/arrays/line_zero.h"

enum {
    AWK_WORDS_SEARCHED = 16 /* for its program */
};

/* Whether an awk program picks just the line NR == `number`, in a pattern or an if. */
static bool picks_line(Str program, Str number)
{
    Str rest = str_from(program, str_find(program, "NR"));
    if (!str_take(&rest, "NR"))
        return false;
    rest = str_trim(rest);
    if (!str_take(&rest, "=="))
        return false;
    rest = str_trim(rest);
    if (!str_equal(str_slice(rest, 0, number.len), number))
        return false;
    rest = str_trim(str_from(rest, number.len));
    return !rest.len || rest.ptr[0] == '{' || rest.ptr[0] == ')';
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

static bool asks_for_zero(const Command *command, const Value *word)
{
    Str text = word->text, name = command->words->text;
    if (command->program == PROGRAM_SED)
        return str_take(&text, "0") && text.len && str_has(STR("pq!{ "), text.ptr[0]);
    if (str_is(name, "cut"))
        return str_is(text, "-f0") || (str_is(text, "0") && str_is(word[-1].text, "-f"));
    if (str_is(name, "head"))
        return str_is(text, "0") || str_is(text, "-n0") || str_is(text, "-0");
    return str_is(name, "awk") &&
           (picks_line(text, STR("0")) || compares_line_with_zero(command, text));
}

const Value *word_asking_for_zero(const Command *command)
{
    for (size_t i = 1; i < command->word_count; i++)
        if (command->words[i].sources & FROM_ARRAY_TASK &&
            asks_for_zero(command, &command->words[i]))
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
