/* Built-ins that work on lists and dicts. */
#include "base/number.h"
#include "render/jinja/builtin.h"

static JinjaValue to_list(const JinjaCall *call)
{
    return jinja_value(jinja_items(call->work, call->subject));
}

static JinjaValue length(const JinjaCall *call)
{
    return jinja_integer(call->work, (int64_t)json_array_size(to_list(call).json));
}

static JinjaValue end_item(const JinjaCall *call)
{
    const json_t *items = to_list(call).json;
    size_t count = json_array_size(items);
    return count ? jinja_value(json_array_get(items, jinja_called(call, "first") ? 0 : count - 1))
                 : call->undefined;
}

/* Jinja2 ranks strings without regard to case. */
static JinjaValue rank_of(JinjaWork *work, json_t *item)
{
    return json_is_string(item) ? jinja_string(work, str_lower(work->arena, json_str(item)))
                                : jinja_value(item);
}

static JinjaValue extreme(const JinjaCall *call)
{
    JinjaWork *work = call->work;
    const json_t *items = to_list(call).json;
    Str beats = jinja_called(call, "max") ? STR(">") : STR("<");
    json_t *best = json_array_get(items, 0);
    for (size_t i = 1; i < json_array_size(items); i++) {
        json_t *item = json_array_get(items, i);
        if (jinja_compare(work, beats, rank_of(work, item), rank_of(work, best)))
            best = item;
    }
    return best ? jinja_value(best) : call->undefined;
}

static JinjaValue sum(const JinjaCall *call)
{
    const json_t *items = to_list(call).json;
    JinjaValue total = jinja_integer(call->work, 0);
    for (size_t i = 0; i < json_array_size(items); i++)
        total = jinja_binary(call->work, STR("+"), total, jinja_value(json_array_get(items, i)));
    return total;
}

static JinjaValue range(const JinjaCall *call)
{
    JinjaWork *work = call->work;
    int64_t next = 0, end = jinja_as_integer(work, *call->arguments[0]);
    if (call->arguments[1]) {
        next = end;
        end = jinja_as_integer(work, *call->arguments[1]);
    }
    int64_t step = call->arguments[2] ? jinja_as_integer(work, *call->arguments[2]) : 1;
    if (step == 0)
        jinja_fail(work, JINJA_BAD_VALUE, "a range's step may not be zero");
    json_t *list = jinja_list(work);
    for (; step > 0 ? next < end : next > end; next = number_add(next, step))
        jinja_append(work, list, jinja_integer(work, next).json);
    return jinja_value(list);
}

static json_t *dict_of(const JinjaCall *call)
{
    json_t *dict = jinja_defined(call->work, call->subject);
    if (!json_is_object(dict))
        jinja_wrong_type(call->work, dict, "a dict");
    return dict;
}

static JinjaValue get(const JinjaCall *call)
{
    const json_t *dict = dict_of(call);
    if (!jinja_compare(call->work, STR("in"), *call->arguments[0], call->subject))
        return call->arguments[1] ? *call->arguments[1] : jinja_value(json_null());
    return jinja_value(jinja_entry(dict, call->arguments[0]->json));
}

static JinjaValue pairs(const JinjaCall *call)
{
    const json_t *dict = dict_of(call), *keys = to_list(call).json;
    json_t *list = jinja_list(call->work);
    for (size_t i = 0; i < json_array_size(keys); i++) {
        json_t *pair = jinja_list(call->work), *key = json_array_get(keys, i);
        jinja_append(call->work, pair, key);
        jinja_append(call->work, pair, jinja_entry(dict, key));
        jinja_append(call->work, list, pair);
    }
    return jinja_value(list);
}

const JinjaBuiltin jinja_list_builtins[] = {
    {JINJA_FILTER, "list", to_list, 0, {0}},
    {JINJA_FILTER, "length", length, 0, {0}},
    {JINJA_FILTER, "count", length, 0, {0}},
    {JINJA_FILTER, "first", end_item, 0, {0}},
    {JINJA_FILTER, "last", end_item, 0, {0}},
    {JINJA_FILTER, "min", extreme, 0, {0}},
    {JINJA_FILTER, "max", extreme, 0, {0}},
    {JINJA_FILTER, "sum", sum, 0, {0}},
    {JINJA_FUNCTION, "range", range, 1, {"", "", ""}},
    {JINJA_METHOD, "get", get, 1, {"", ""}},
    {JINJA_METHOD, "items", pairs, 0, {0}},
    {0},
};
