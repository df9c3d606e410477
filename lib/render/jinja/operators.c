/* Arithmetic and comparisons. */
#include <math.h>

#include "base/number.h"
#include "render/jinja/value.h"

static _Noreturn void mismatch(JinjaWork *work, Str sign, const json_t *left, const json_t *right)
{
    jinja_fail(work, JINJA_BAD_VALUE, "'%.*s' cannot combine %s with %s", STR_ARG(sign),
               jinja_type_name(left), jinja_type_name(right));
}

static int64_t integer_power(int64_t base, int64_t exponent)
{
    int64_t result = 1;
    for (; exponent; exponent /= 2, base = number_times(base, base))
        if (exponent % 2)
            result = number_times(result, base);
    return result;
}

static JinjaValue integer_arithmetic(JinjaWork *work, Str sign, int64_t a, int64_t b)
{
    int64_t result;
    if (str_is(sign, "+") || str_is(sign, "-")) {
        result = number_add(a, str_is(sign, "+") ? b : number_times(b, -1));
    } else if (str_is(sign, "*")) {
        result = number_times(a, b);
    } else if (str_is(sign, "**")) {
        result = integer_power(a, b);
    } else if (b == -1) { /* C's division overflows on the least integer */
        result = str_is(sign, "%") ? 0 : number_times(a, b);
    } else {
        bool borrows = a % b != 0 && (a < 0) != (b < 0);
        result = str_is(sign, "%") ? a % b + (borrows ? b : 0) : a / b - borrows;
    }
    if (result == INT64_MAX || result == INT64_MIN)
        jinja_fail(work, JINJA_UNSUPPORTED, "integers have only 64 bits here");
    return jinja_integer(work, result);
}

static double real_arithmetic(Str sign, double a, double b)
{
    if (str_is(sign, "+") || str_is(sign, "-"))
        return str_is(sign, "+") ? a + b : a - b;
    if (str_is(sign, "*") || str_is(sign, "/"))
        return str_is(sign, "*") ? a * b : a / b;
    if (str_is(sign, "**"))
        return pow(a, b);
    double rest = fmod(a, b);
    bool borrows = rest != 0 && (rest < 0) != (b < 0);
    if (str_is(sign, "%"))
        return borrows ? rest + b : copysign(rest, b);
    double quotient = (a - rest) / b - borrows, whole = floor(quotient);
    return copysign(whole + (quotient - whole > 0.5), a / b);
}

static JinjaValue arithmetic(JinjaWork *work, Str sign, JinjaValue left, JinjaValue right)
{
    double a = jinja_as_real(work, left), b = jinja_as_real(work, right);
    bool inverts = str_is(sign, "**") && b < 0;
    if (inverts ? a == 0 : b == 0 && str_has(STR("/%"), sign.ptr[0]))
        jinja_fail(work, JINJA_BAD_VALUE, "this divides by zero");
    if (json_is_real(left.json) || json_is_real(right.json) || inverts || str_is(sign, "/"))
        return jinja_real(work, real_arithmetic(sign, a, b));
    return integer_arithmetic(work, sign, jinja_as_integer(work, left),
                              jinja_as_integer(work, right));
}

static void extend(JinjaWork *work, json_t *list, const json_t *items)
{
    for (size_t i = 0; i < json_array_size(items); i++)
        jinja_append(work, list, json_array_get(items, i));
}

static JinjaValue repeat(JinjaWork *work, JinjaValue sequence, int64_t times)
{
    Buf text = buf_new(work->arena);
    json_t *list = jinja_list(work);
    for (; times > 0 && jinja_truth(work, sequence); times--) {
        if (json_is_string(sequence.json))
            buf_add(&text, jinja_text(work, sequence));
        extend(work, list, sequence.json);
    }
    return json_is_string(sequence.json) ? jinja_string(work, buf_str(&text)) : jinja_value(list);
}

static bool is_sequence(const json_t *json)
{
    return json_is_string(json) || json_is_array(json);
}

JinjaValue jinja_binary(JinjaWork *work, Str sign, JinjaValue left, JinjaValue right)
{
    if (str_is(sign, "~") ||
        (str_is(sign, "+") && json_is_string(left.json) && json_is_string(right.json))) {
        Buf text = buf_new(work->arena);
        buf_add(&text, jinja_text(work, left));
        buf_add(&text, jinja_text(work, right));
        return jinja_string(work, buf_str(&text));
    }
    json_t *a = jinja_defined(work, left);
    if (str_is(sign, "%") && json_is_string(a)) {
        if (!right.json || json_is_array(right.json) || json_is_object(right.json))
            jinja_fail(work, JINJA_UNSUPPORTED, "%% formats one value here: use |format");
        json_t *arguments = jinja_list(work);
        jinja_append(work, arguments, right.json);
        return jinja_format(work, jinja_text(work, left), arguments);
    }
    json_t *b = jinja_defined(work, right);
    if (jinja_is_number(a) && jinja_is_number(b))
        return arithmetic(work, sign, left, right);
    if (str_is(sign, "*") && is_sequence(a) && jinja_is_integer(b))
        return repeat(work, left, jinja_as_integer(work, right));
    if (str_is(sign, "*") && jinja_is_integer(a) && is_sequence(b))
        return repeat(work, right, jinja_as_integer(work, left));
    if (!str_is(sign, "+") || !json_is_array(a) || !json_is_array(b))
        mismatch(work, sign, a, b);
    json_t *list = jinja_list(work);
    extend(work, list, a);
    extend(work, list, b);
    return jinja_value(list);
}

static bool equal(JinjaWork *work, json_t *a, json_t *b);

/* The index of the first items that differ, or the length of the shorter list. */
static size_t common_prefix(JinjaWork *work, const json_t *a, const json_t *b)
{
    size_t i = 0;
    while (i < json_array_size(a) && i < json_array_size(b) &&
           equal(work, json_array_get(a, i), json_array_get(b, i)))
        i++;
    return i;
}

/* Below, at or above zero, as `a` is less than, equal to or more than `b`. */
static int order(JinjaWork *work, Str sign, json_t *a, json_t *b)
{
    if (json_is_integer(a) && json_is_integer(b))
        return compare_numbers(json_integer_value(a), json_integer_value(b));
    if (jinja_is_number(a) && jinja_is_number(b)) {
        double x = jinja_as_real(work, jinja_value(a)), y = jinja_as_real(work, jinja_value(b));
        return (x > y) - (x < y);
    }
    if (json_is_string(a) && json_is_string(b))
        return str_compare(jinja_text(work, jinja_value(a)), json_str(b));
    if (!json_is_array(a) || !json_is_array(b))
        mismatch(work, sign, a, b);
    size_t same = common_prefix(work, a, b);
    json_t *x = json_array_get(a, same), *y = json_array_get(b, same);
    if (!x || !y)
        return (x != NULL) - (y != NULL);
    jinja_descend(work);
    int sense = order(work, sign, x, y);
    work->depth--;
    return sense;
}

static bool equal(JinjaWork *work, json_t *a, json_t *b)
{
    jinja_spend(work, 1, 0);
    if ((jinja_is_number(a) && jinja_is_number(b)) || (json_is_string(a) && json_is_string(b)))
        return order(work, STR("=="), a, b) == 0;
    if (json_is_object(a) && json_is_object(b))
        jinja_fail(work, JINJA_UNSUPPORTED, "comparing dicts is not supported");
    if (!json_is_array(a) || !json_is_array(b))
        return a == b; /* none, or undefined */
    jinja_descend(work);
    bool same =
        json_array_size(a) == json_array_size(b) && common_prefix(work, a, b) == json_array_size(a);
    work->depth--;
    return same;
}

static bool contains(JinjaWork *work, JinjaValue container, JinjaValue item)
{
    if (json_is_string(container.json)) {
        Str text = jinja_text(work, container), part = jinja_as_string(work, item);
        return !part.len || str_search(text, part) < text.len;
    }
    const json_t *items = jinja_items(work, container);
    json_t *wanted = jinja_usable(work, item);
    if (json_is_object(container.json) && (json_is_array(wanted) || json_is_object(wanted)))
        jinja_wrong_type(work, wanted, "a key");
    for (size_t i = 0; i < json_array_size(items); i++)
        if (equal(work, json_array_get(items, i), wanted))
            return true;
    return false;
}

bool jinja_compare(JinjaWork *work, Str sign, JinjaValue left, JinjaValue right)
{
    if (str_ends(sign, "in"))
        return contains(work, right, left) == str_is(sign, "in");
    if (str_is(sign, "==") || str_is(sign, "!=")) {
        json_t *a = jinja_usable(work, left);
        return equal(work, a, jinja_usable(work, right)) == str_is(sign, "==");
    }
    json_t *a = jinja_defined(work, left);
    int sense = order(work, sign, a, jinja_defined(work, right));
    return sense == 0 ? str_ends(sign, "=") : (sense < 0) == str_starts(sign, "<");
}
