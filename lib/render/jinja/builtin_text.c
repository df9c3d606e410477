/* Built-ins that work on text. */
#include "render/jinja/builtin.h"

/* A filter turns whatever it is given into text; only a string has the method. */
static Str text_of(const JinjaCall *call, JinjaValue value)
{
    return call->builtin->role == JINJA_METHOD ? jinja_as_string(call->work, value)
                                               : jinja_text(call->work, value);
}

static JinjaValue to_string(const JinjaCall *call)
{
    return jinja_string(call->work, text_of(call, call->subject));
}

static JinjaValue change_case(const JinjaCall *call)
{
    Str text = text_of(call, call->subject);
    bool upper = jinja_called(call, "upper");
    Buf changed = buf_new(call->work->arena);
    for (size_t at = 0; at < text.len; at++) {
        char c = to_lower(text.ptr[at]);
        buf_char(&changed, (char)(upper && is_letter(c) ? c - 'a' + 'A' : c));
    }
    return jinja_string(call->work, buf_str(&changed));
}

static JinjaValue trim(const JinjaCall *call)
{
    return jinja_string(call->work, str_trim(text_of(call, call->subject)));
}

static JinjaValue has_affix(const JinjaCall *call)
{
    if (json_is_array(call->arguments[0]->json))
        jinja_fail(call->work, JINJA_UNSUPPORTED, "%s takes one string here", call->builtin->name);
    Str text = text_of(call, call->subject), affix = text_of(call, *call->arguments[0]);
    size_t start =
        jinja_called(call, "endswith") && affix.len < text.len ? text.len - affix.len : 0;
    return jinja_boolean(str_equal(str_slice(text, start, start + affix.len), affix));
}

static json_t *split_at(JinjaWork *work, Str text, Str separator)
{
    if (!separator.len)
        jinja_fail(work, JINJA_UNSUPPORTED, "the text to look for is empty");
    json_t *parts = jinja_list(work);
    for (;;) {
        size_t end = str_search(text, separator);
        jinja_append(work, parts, jinja_string(work, str_slice(text, 0, end)).json);
        if (end == text.len)
            return parts;
        text = str_from(text, end + separator.len);
    }
}

static JinjaValue split(const JinjaCall *call)
{
    Str text = text_of(call, call->subject);
    if (call->arguments[0] && !json_is_null(call->arguments[0]->json))
        return jinja_value(split_at(call->work, text, text_of(call, *call->arguments[0])));
    json_t *words = jinja_list(call->work);
    for (Str word; str_next_word(&text, &word);)
        jinja_append(call->work, words, jinja_string(call->work, word).json);
    return jinja_value(words);
}

static JinjaValue join_with(JinjaWork *work, const json_t *items, Str separator,
                            void (*add)(Buf *, Str))
{
    Buf text = buf_new(work->arena);
    for (size_t i = 0; i < json_array_size(items); i++) {
        jinja_spend(work, 0, separator.len);
        buf_add(&text, i ? separator : STR(""));
        add(&text, jinja_text(work, jinja_value(json_array_get(items, i))));
    }
    return jinja_string(work, buf_str(&text));
}

static JinjaValue join(const JinjaCall *call)
{
    Str separator = call->arguments[0] ? text_of(call, *call->arguments[0]) : STR("");
    return join_with(call->work, jinja_items(call->work, call->subject), separator, buf_add);
}

static JinjaValue replace(const JinjaCall *call)
{
    Str text = text_of(call, call->subject);
    const json_t *parts = split_at(call->work, text, text_of(call, *call->arguments[0]));
    return join_with(call->work, parts, text_of(call, *call->arguments[1]), buf_add);
}

/* One shell word; for a list, one for each item. */
static JinjaValue quote(const JinjaCall *call)
{
    json_t *words = jinja_defined(call->work, call->subject);
    if (!json_is_array(words)) {
        words = jinja_list(call->work);
        jinja_append(call->work, words, call->subject.json);
    }
    return join_with(call->work, words, STR(" "), buf_shell_word);
}

static JinjaValue format(const JinjaCall *call)
{
    json_t *values = jinja_list(call->work);
    for (size_t i = 0; i < JINJA_MOST_ARGUMENTS && call->arguments[i]; i++) {
        if (!jinja_usable(call->work, *call->arguments[i]))
            jinja_fail(call->work, JINJA_UNSUPPORTED, "format needs defined values here");
        jinja_append(call->work, values, call->arguments[i]->json);
    }
    return jinja_format(call->work, text_of(call, call->subject), values);
}

static JinjaValue refuse(const JinjaCall *call)
{
    Str reason = text_of(call, *call->arguments[0]);
    jinja_fail(call->work, JINJA_REFUSED, "%.*s", STR_ARG(reason));
}

const JinjaBuiltin jinja_text_builtins[] = {
    {JINJA_FILTER, "string", to_string, 0, {0}},
    {JINJA_FILTER, "lower", change_case, 0, {0}},
    {JINJA_FILTER, "upper", change_case, 0, {0}},
    {JINJA_FILTER, "trim", trim, 0, {0}},
    {JINJA_FILTER, "join", join, 0, {"d"}},
    {JINJA_FILTER, "replace", replace, 2, {"old", "new"}},
    {JINJA_FILTER, "format", format, 0, {"", "", "", ""}},
    {JINJA_FILTER, "quote", quote, 0, {0}},
    {JINJA_METHOD, "lower", change_case, 0, {0}},
    {JINJA_METHOD, "upper", change_case, 0, {0}},
    {JINJA_METHOD, "strip", trim, 0, {0}},
    {JINJA_METHOD, "split", split, 0, {"sep"}},
    {JINJA_METHOD, "replace", replace, 2, {"", ""}},
    {JINJA_METHOD, "startswith", has_affix, 1, {""}},
    {JINJA_METHOD, "endswith", has_affix, 1, {""}},
    {JINJA_FUNCTION, "refuse", refuse, 1, {""}},
    {0},
};
