/* Built-ins that ask what a value is. */
#include "render/jinja/builtin.h"

static JinjaValue or_default(const JinjaCall *call)
{
    bool also_if_false = call->arguments[1] && jinja_truth(call->work, *call->arguments[1]);
    if (call->subject.json && (!also_if_false || jinja_truth(call->work, call->subject)))
        return call->subject;
    return call->arguments[0] ? *call->arguments[0] : jinja_string(call->work, STR(""));
}

static JinjaValue is_defined(const JinjaCall *call)
{
    return jinja_boolean((call->subject.json != NULL) == jinja_called(call, "defined"));
}

static JinjaValue has_type(const JinjaCall *call)
{
    static const char *const tests[][4] = {
        [JSON_OBJECT] = {"mapping"},
        [JSON_STRING] = {"string"},
        [JSON_INTEGER] = {"number", "integer"},
        [JSON_REAL] = {"number", "float"},
        [JSON_TRUE] = {"number", "boolean", "true"},
        [JSON_FALSE] = {"number", "boolean", "false"},
        [JSON_NULL] = {"none"},
    };
    const json_t *json = call->subject.json;
    return jinja_boolean(json && str_is_any(str_of(call->builtin->name), tests[json_typeof(json)]));
}

static JinjaValue has_remainder(const JinjaCall *call)
{
    JinjaWork *work = call->work;
    JinjaValue divisor = call->arguments[0] ? *call->arguments[0] : jinja_integer(work, 2);
    JinjaValue rest = jinja_binary(work, STR("%"), call->subject, divisor);
    return jinja_boolean(
        jinja_compare(work, STR("=="), rest, jinja_integer(work, jinja_called(call, "odd"))));
}

const JinjaBuiltin jinja_test_builtins[] = {
    {JINJA_FILTER, "default", or_default, 0, {"default_value", "boolean"}},
    {JINJA_FILTER, "d", or_default, 0, {"default_value", "boolean"}},
    {JINJA_TEST, "defined", is_defined, 0, {0}},
    {JINJA_TEST, "undefined", is_defined, 0, {0}},
    {JINJA_TEST, "boolean", has_type, 0, {0}},
    {JINJA_TEST, "false", has_type, 0, {0}},
    {JINJA_TEST, "float", has_type, 0, {0}},
    {JINJA_TEST, "integer", has_type, 0, {0}},
    {JINJA_TEST, "mapping", has_type, 0, {0}},
    {JINJA_TEST, "none", has_type, 0, {0}},
    {JINJA_TEST, "number", has_type, 0, {0}},
    {JINJA_TEST, "string", has_type, 0, {0}},
    {JINJA_TEST, "true", has_type, 0, {0}},
    {JINJA_TEST, "even", has_remainder, 0, {0}},
    {JINJA_TEST, "odd", has_remainder, 0, {0}},
    {JINJA_TEST, "divisibleby", has_remainder, 1, {"num"}},
    {0},
};
