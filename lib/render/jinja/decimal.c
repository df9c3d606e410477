#include "render/jinja/decimal.h"

#include <math.h>
#include <stdio.h>

#include "base/number.h"

/* Appends a run of digits, without the underscores between them; returns how many. */
static size_t take_digits(Str *text, Buf *digits)
{
    size_t before = digits->len, at = 0;
    for (; at < text->len; at++) {
        if (is_digit(text->ptr[at]))
            buf_char(digits, text->ptr[at]);
        else if (text->ptr[at] != '_' || at == 0 || at + 1 == text->len ||
                 !is_digit(text->ptr[at + 1]))
            break;
    }
    *text = str_from(*text, at);
    return digits->len - before;
}

static bool take_minus(Str *text)
{
    return !str_take(text, "+") && str_take(text, "-");
}

static bool take_exponent(Arena *arena, Str *text, int64_t *exponent)
{
    Str rest = *text;
    if (!str_take(&rest, "e") && !str_take(&rest, "E"))
        return false;
    bool negative = take_minus(&rest);
    Buf digits = buf_new(arena);
    if (!take_digits(&rest, &digits))
        return false;
    if (!str_to_number(buf_str(&digits), exponent))
        *exponent = INT64_MAX;
    *exponent = negative ? -*exponent : *exponent;
    *text = rest;
    return true;
}

bool decimal_take(Arena *arena, Str *text, bool loose, Decimal *number)
{
    Buf digits = buf_new(arena);
    Str rest = *text;
    if (!take_digits(&rest, &digits) && !loose)
        return false;
    Str after_point = rest;
    bool has_point = str_take(&after_point, ".");
    size_t places = has_point ? take_digits(&after_point, &digits) : 0;
    has_point = has_point && (places || loose);
    if (!digits.len)
        return false;
    *text = has_point ? after_point : rest;
    int64_t exponent = 0;
    bool is_real = take_exponent(arena, text, &exponent) || has_point;

    *number = (Decimal){0};
    number->whole = !is_real && str_to_number(buf_str(&digits), &number->integer);
    /* Without a point, strtod reads the same in every locale. */
    buf_char(&digits, 'e');
    buf_number(&digits, number_add(exponent, -(int64_t)places));
    number->real = strtod(buf_str(&digits).ptr, NULL);
    number->too_large = is_real ? isinf(number->real) : !number->whole;
    return true;
}

bool decimal_parse(Arena *arena, Str text, Decimal *number)
{
    text = str_trim(text);
    bool negative = take_minus(&text);
    if (!decimal_take(arena, &text, true, number) || text.len)
        return false;
    if (negative) {
        number->integer = -number->integer;
        number->real = -number->real;
    }
    return true;
}

/* Appends what printf wrote, with a full stop for the locale's point. */
static void add_printed(Buf *buf, Str printed)
{
    for (size_t at = 0; at < printed.len; at++) {
        char c = printed.ptr[at];
        if (is_digit(c) || c == '-' || c == '+' || c == 'e')
            buf_char(buf, c);
        else if (at > 0 && is_digit(printed.ptr[at - 1]))
            buf_char(buf, '.');
    }
}

void decimal_write_fixed(Buf *buf, double real, int places)
{
    add_printed(buf, str_format(buf->arena, "%.*f", places, real));
}

void decimal_write(Buf *buf, double real)
{
    enum {
        MOST_PLACES = 16,
        LEAST_FIXED_EXPONENT = -4,
        MOST_FIXED_EXPONENT = 15
    };
    char printed[48];
    int places = -1;
    do
        snprintf(printed, sizeof printed, "%.*e", ++places, real);
    while (places < MOST_PLACES && strtod(printed, NULL) != real);
    int exponent = (int)strtol(strchr(printed, 'e') + 1, NULL, 10);
    if (exponent < LEAST_FIXED_EXPONENT || exponent > MOST_FIXED_EXPONENT)
        add_printed(buf, str_of(printed));
    else
        decimal_write_fixed(buf, real, (int)number_max(places - exponent, 1));
}
