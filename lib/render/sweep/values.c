/* The values of one name that is swept. */
#include "base/number.h"
#include "base/text/utf8.h"
#include "render/sheet/sheet.h"
#include "render/sweep/sweep.h"
#include "slurm/values/memory.h"

void sweep_write_value(Buf *words, Str value)
{
    if (utf8_printable_prefix(value) == value.len && !str_has(value, '\n')) {
        /* ShellCheck takes these, without quotes, for mistakes. */
        bool is_odd = str_has(value, ',') || str_has(value, '=') ||
                      str_is_any(value, WORDS("do", "done", "then", "fi", "esac"));
        if (is_odd && !str_has(value, '\''))
            buf_format(words, "'%.*s'", STR_ARG(value));
        else
            buf_shell_word(words, value);
        return;
    }
    buf_puts(words, "$'");
    for (size_t i = 0; i < value.len; i++) {
        char c = value.ptr[i];
        if (c == '\n')
            buf_puts(words, "\\n");
        else if (c < ' ' || c > '~' || c == '\'' || c == '\\')
            buf_format(words, UTF8_ESCAPE_FORMAT, (unsigned char)c);
        else
            buf_char(words, c);
    }
    buf_char(words, '\'');
}

void sweep_note_size(SweepField *field, Str value)
{
    int64_t size;
    if (value.len && is_digit(value.ptr[0]) && memory_parse(value, &size) &&
        size > field->largest_size) {
        field->largest = value;
        field->largest_size = size;
    }
}

static void add_word(Arena *arena, SweepField *field, Str word, int64_t count)
{
    field->count = number_add(field->count, count);
    if (field->count > SWEEP_MOST_VALUES)
        arena_fail(arena, SBGEN_ERROR_LIMIT, "%.*s has more than %d values, which is the limit",
                   STR_ARG(field->name), SWEEP_MOST_VALUES);
    VEC_PUSH(arena, field->words, word);
}

void sweep_add_value(Arena *arena, SweepField *field, Str value)
{
    Buf word = buf_new(arena);
    sweep_write_value(&word, value);
    add_word(arena, field, buf_str(&word), 1);
    sweep_note_size(field, value);
}

static bool take_integer(Str *text, int64_t *number)
{
    bool is_negative = str_take(text, "-");
    if (!str_take_number(text, number) || *number > INT64_MAX / 4)
        return false;
    *number = is_negative ? -*number : *number;
    return true;
}

static bool looks_like_range(Str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (!is_digit(text.ptr[i]) && !str_has(STR("-.e"), text.ptr[i]))
            return false;
    return str_contains(text, "..") && text.ptr[0] != '.';
}

bool sweep_add_range(Arena *arena, SweepField *field, Str text)
{
    if (!looks_like_range(text))
        return false;
    Str rest = text;
    int64_t first, last, step = 1;
    if (!take_integer(&rest, &first) || !str_take(&rest, "..") || !take_integer(&rest, &last) ||
        (rest.len && !(str_take(&rest, "..") && str_to_number(rest, &step) && step)))
        arena_fail(arena, SBGEN_ERROR_USAGE,
                   "%.*s=%.*s is not a range of whole numbers, such as 1..5 or 0..100..10. List "
                   "other values with commas",
                   STR_ARG(field->name), STR_ARG(text));
    int64_t steps = (number_max(first, last) - number_min(first, last)) / step;
    add_word(arena, field, str_format(arena, "{%.*s}", STR_ARG(text)), steps + 1);
    sweep_note_size(field, str_of_number(arena, first < last ? first + steps * step : first));
    return true;
}

/* The length of a value such as [64,64] at the start of the list, or 0. */
static size_t bracketed_length(Str list)
{
    size_t depth = 0;
    for (size_t i = 0; i < list.len; i++) {
        depth += str_has(STR("[({"), list.ptr[i]);
        if (!depth)
            break;
        depth -= str_has(STR("])}"), list.ptr[i]);
        if (!depth)
            return i + 1 == list.len || list.ptr[i + 1] == ',' ? i + 1 : 0;
    }
    return 0;
}

/* The length of a value in double quotes at the start of the list, or 0. */
static size_t quoted_length(Arena *arena, Str list, Str *value)
{
    SheetRow row = {0};
    Str rest = list;
    if (!str_starts(list, "\""))
        return 0;
    sheet_take_cell(arena, &rest, ',', &row);
    if (row.has_bad_quotes || (rest.len && rest.ptr[0] != ','))
        return 0;
    *value = row.cells.items[0];
    return list.len - rest.len;
}

void sweep_add_values(Arena *arena, SweepField *field, Str list)
{
    if (!list.len)
        arena_fail(arena, SBGEN_ERROR_USAGE, "%.*s has no values. Write them as 1,2,3 or 1..3",
                   STR_ARG(field->name));
    bool may_have_brackets = true;
    do {
        Str value = {0};
        size_t length = quoted_length(arena, list, &value);
        if (!length) {
            length = may_have_brackets ? bracketed_length(list) : 0;
            may_have_brackets &= length || !list.len || !str_has(STR("[({"), list.ptr[0]);
            length = length ? length : str_index(list, ',');
            value = str_slice(list, 0, length);
        }
        if (value.len < length || !sweep_add_range(arena, field, value))
            sweep_add_value(arena, field, value);
        list = str_from(list, length);
    } while (str_take(&list, ", ") || str_take(&list, ","));
}
