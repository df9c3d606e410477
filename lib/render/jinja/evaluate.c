#include "render/jinja/evaluate.h"

#include "base/number.h"
#include "render/jinja/builtin.h"

static JinjaValue child(JinjaRun *run, const JinjaNode *node, size_t index)
{
    JinjaValue value = jinja_evaluate(run, node->children.items[index]);
    run->work.fault.span = node->span;
    return value;
}

static JinjaValue undefined(const JinjaRun *run, const JinjaNode *node)
{
    return (JinjaValue){.missing = span_text(run->work.fault.template->text, node->span),
                        .strict = !run->scope->lenient};
}

static JinjaValue look_up(JinjaRun *run, const JinjaNode *node)
{
    jinja_spend(&run->work, 0, node->text.len);
    const JinjaBinding *binding = map_get(&run->by_name, node->text);
    if (binding)
        return binding->value;
    json_t *json = json_object_getn(run->scope->variables, node->text.ptr, node->text.len);
    return json ? jinja_value(json) : undefined(run, node);
}

static json_t *member(JinjaRun *run, const JinjaNode *node, size_t index)
{
    json_t *json = jinja_usable(&run->work, child(run, node, index));
    if (!json)
        jinja_fail(&run->work, JINJA_UNSUPPORTED,
                   "a list or dict cannot hold undefined values here");
    return json;
}

static JinjaValue make_list(JinjaRun *run, const JinjaNode *node)
{
    json_t *list = jinja_list(&run->work);
    for (size_t i = 0; i < node->children.count; i++)
        jinja_append(&run->work, list, member(run, node, i));
    return jinja_value(list);
}

static JinjaValue make_dict(JinjaRun *run, const JinjaNode *node)
{
    json_t *dict = json_own(run->work.arena, json_object());
    for (size_t i = 0; i < node->children.count; i += 2) {
        json_t *key = member(run, node, i), *value = member(run, node, i + 1);
        if (!json_is_string(key))
            jinja_fail(&run->work, JINJA_UNSUPPORTED, "a dict's keys must be strings here");
        Str name = jinja_text(&run->work, jinja_value(key));
        if (json_object_setn_nocheck(dict, name.ptr, name.len, value) != 0)
            arena_out_of_memory(run->work.arena);
    }
    return jinja_value(dict);
}

/* `right` gets the last operand, with which a chain such as a < b < c goes on. */
static bool compare(JinjaRun *run, const JinjaNode *node, JinjaValue *right)
{
    JinjaValue left;
    if (node->chained) {
        jinja_descend(&run->work);
        bool holds = compare(run, node->children.items[0], &left);
        run->work.depth--;
        if (!holds)
            return false;
    } else {
        left = child(run, node, 0);
    }
    *right = child(run, node, 1);
    return jinja_compare(&run->work, node->text, left, *right);
}

static JinjaValue choose(JinjaRun *run, const JinjaNode *node)
{
    if (jinja_truth(&run->work, child(run, node, 0)))
        return child(run, node, 1);
    if (node->children.items[2])
        return child(run, node, 2);
    return (JinjaValue){.missing = undefined(run, node).missing}; /* never strict */
}

static JinjaValue subscript(JinjaRun *run, const JinjaNode *node)
{
    JinjaWork *work = &run->work;
    json_t *container = jinja_defined(work, child(run, node, 0)), *found = NULL;
    json_t *key = jinja_usable(work, child(run, node, 1));
    jinja_spend(work, 0, json_string_length(key));
    if (json_is_string(key)) {
        found = jinja_entry(container, key);
    } else if (jinja_is_integer(key)) {
        if (json_is_string(container))
            container = jinja_items(work, jinja_value(container));
        int64_t index = jinja_as_integer(work, jinja_value(key));
        index += index < 0 ? (int64_t)json_array_size(container) : 0;
        found = index < 0 ? NULL : json_array_get(container, (size_t)index);
    }
    return found ? jinja_value(found) : undefined(run, node);
}

static size_t slice_bound(JinjaRun *run, const JinjaNode *node, size_t which, size_t count)
{
    JinjaValue value =
        node->children.items[which] ? child(run, node, which) : jinja_value(json_null());
    if (json_is_null(value.json))
        return which == 1 ? 0 : count;
    if (!jinja_is_integer(value.json))
        jinja_fail(&run->work, JINJA_UNSUPPORTED, "a slice's bounds must be integers");
    int64_t index = jinja_as_integer(&run->work, value);
    return (size_t)(index < 0 ? number_max(index + (int64_t)count, 0)
                              : number_min(index, (int64_t)count));
}

static JinjaValue slice(JinjaRun *run, const JinjaNode *node)
{
    JinjaWork *work = &run->work;
    json_t *whole = jinja_defined(work, child(run, node, 0));
    if (!json_is_string(whole) && !json_is_array(whole))
        jinja_fail(work, JINJA_UNSUPPORTED, "only a list or a string can be sliced");
    const json_t *items = jinja_items(work, jinja_value(whole));
    size_t start = slice_bound(run, node, 1, json_array_size(items));
    size_t end = slice_bound(run, node, 2, json_array_size(items));
    json_t *list = jinja_list(work);
    Buf text = buf_new(work->arena);
    for (size_t i = start; i < end; i++) {
        if (json_is_string(whole))
            buf_add(&text, json_str(json_array_get(items, i)));
        else
            jinja_append(work, list, json_array_get(items, i));
    }
    return json_is_string(whole) ? jinja_string(work, buf_str(&text)) : jinja_value(list);
}

static JinjaValue call_builtin(JinjaRun *run, const JinjaNode *node)
{
    const JinjaBuiltin *builtin = node->builtin;
    JinjaCall call = {.work = &run->work, .builtin = builtin, .undefined = undefined(run, node)};
    JinjaValue arguments[JINJA_MOST_ARGUMENTS];
    if (node->children.items[0])
        call.subject = child(run, node, 0);
    for (size_t i = 0; i + 1 < node->children.count; i++) {
        if (node->children.items[i + 1]) {
            arguments[i] = child(run, node, i + 1);
            call.arguments[i] = &arguments[i];
        } else if (i < builtin->required) {
            jinja_fail(&run->work, JINJA_BAD_VALUE, "'%s' needs %zu argument%s", builtin->name,
                       builtin->required, plural((int64_t)builtin->required));
        }
    }
    return builtin->run(&call);
}

static JinjaValue evaluate(JinjaRun *run, const JinjaNode *node)
{
    JinjaValue first;
    switch (node->kind) {
    case JINJA_NAME:
        return look_up(run, node);
    case JINJA_LIST:
        return make_list(run, node);
    case JINJA_DICT:
        return make_dict(run, node);
    case JINJA_NOT:
        return jinja_boolean(!jinja_truth(&run->work, child(run, node, 0)));
    case JINJA_AND:
    case JINJA_OR:
        first = child(run, node, 0);
        return jinja_truth(&run->work, first) == (node->kind == JINJA_OR) ? first
                                                                          : child(run, node, 1);
    case JINJA_BINARY:
        first = child(run, node, 0);
        return jinja_binary(&run->work, node->text, first, child(run, node, 1));
    case JINJA_COMPARE:
        return jinja_boolean(compare(run, node, &first));
    case JINJA_CHOICE:
        return choose(run, node);
    case JINJA_SUBSCRIPT:
        return subscript(run, node);
    case JINJA_SLICE:
        return slice(run, node);
    case JINJA_CALL:
        return call_builtin(run, node);
    default:
        return jinja_value(node->constant);
    }
}

JinjaValue jinja_evaluate(JinjaRun *run, const JinjaNode *node)
{
    run->work.fault.span = node->span;
    jinja_spend(&run->work, 1, 0);
    jinja_descend(&run->work);
    JinjaValue value = evaluate(run, node);
    run->work.depth--;
    return value;
}
