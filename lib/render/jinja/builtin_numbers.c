/* Built-ins that give numbers. */
#include <math.h>

#include "render/jinja/builtin.h"
#include "render/jinja/decimal.h"

/* False when int() and float() would both refuse the subject. */
static bool read_number(const JinjaCall *call, Decimal *number)
{
    JinjaWork *work = call->work;
    const json_t *json = jinja_defined(work, call->subject);
    if (jinja_is_number(json)) {
        *number =
            (Decimal){.whole = jinja_is_integer(json), .real = jinja_as_real(work, call->subject)};
        number->integer = number->whole ? jinja_as_integer(work, call->subject) : 0;
        return true;
    }
    return json_is_string(json) &&
           decimal_parse(work->arena, jinja_text(work, call->subject), number);
}

static JinjaValue to_int(const JinjaCall *call)
{
    Decimal number;
    if (!read_number(call, &number))
        return call->arguments[0] ? *call->arguments[0] : jinja_integer(call->work, 0);
    return jinja_integer(call->work,
                         number.whole ? number.integer : jinja_truncate(call->work, number.real));
}

static JinjaValue to_float(const JinjaCall *call)
{
    Decimal number;
    if (!read_number(call, &number))
        return call->arguments[0] ? *call->arguments[0] : jinja_real(call->work, 0);
    return jinja_real(call->work, number.real);
}

/* abs, and the signs before a value. */
static JinjaValue with_sign(const JinjaCall *call)
{
    bool negative = signbit(jinja_as_real(call->work, call->subject));
    bool flips = jinja_called(call, "abs") ? negative : jinja_called(call, "-");
    return jinja_binary(call->work, STR("*"), call->subject,
                        jinja_integer(call->work, flips ? -1 : 1));
}

static JinjaValue to_rounded(const JinjaCall *call)
{
    enum {
        MOST_PLACES = 15
    };
    JinjaWork *work = call->work;
    double real = jinja_as_real(work, call->subject);
    int64_t places = call->arguments[0] ? jinja_as_integer(work, *call->arguments[0]) : 0;
    Str method = call->arguments[1] ? jinja_as_string(work, *call->arguments[1]) : STR("common");
    if (places < 0 || places > MOST_PLACES)
        jinja_fail(work, JINJA_UNSUPPORTED, "round takes 0 to %d places here", MOST_PLACES);
    if (str_is(method, "ceil") || str_is(method, "floor")) {
        double scale = pow(10, (double)places);
        double whole = str_is(method, "ceil") ? ceil(real * scale) : floor(real * scale);
        return jinja_real(work, whole == 0 ? 0 : whole / scale);
    }
    if (!str_is(method, "common"))
        jinja_fail(work, JINJA_BAD_VALUE, "round's method is 'common', 'ceil' or 'floor'");
    if (jinja_is_integer(call->subject.json))
        return jinja_integer(work, jinja_as_integer(work, call->subject));
    Buf text = buf_new(work->arena);
    decimal_write_fixed(&text, real, (int)places);
    jinja_spend(work, 1, text.len);
    Decimal rounded = {0};
    decimal_parse(work->arena, buf_str(&text), &rounded);
    return jinja_real(work, rounded.real);
}

const JinjaBuiltin jinja_number_builtins[] = {
    {JINJA_FILTER, "int", to_int, 0, {"default"}},
    {JINJA_FILTER, "float", to_float, 0, {"default"}},
    {JINJA_FILTER, "round", to_rounded, 0, {"precision", "method"}},
    {JINJA_FILTER, "abs", with_sign, 0, {0}},
    {JINJA_FUNCTION, "-", with_sign, 0, {0}},
    {JINJA_FUNCTION, "+", with_sign, 0, {0}},
    {0},
};
