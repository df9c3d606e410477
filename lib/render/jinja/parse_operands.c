/* Expressions: names, literals, and the subscripts, calls, filters and tests that follow them. */
#include "render/jinja/builtin.h"
#include "render/jinja/parser.h"

static const JinjaNode *constant(JinjaParser *parser, json_t *value, size_t start)
{
    JinjaNode *node = jinja_node(parser, JINJA_CONSTANT, start);
    node->constant = value;
    return node;
}

/* Takes the comma before another item, or else the closing bracket. */
static bool more_items(JinjaParser *parser, size_t count, const char *closer)
{
    if (count && !jinja_at(parser, closer))
        jinja_expect(parser, ",");
    return !jinja_take(parser, closer);
}

static JinjaNode *new_call(JinjaParser *parser, JinjaRole role, Str name, const JinjaNode *subject)
{
    Span place = span_of(parser->template->text, name), next = parser->work.fault.span;
    JinjaNode *call = jinja_node(parser, JINJA_CALL, subject ? subject->span.start : place.start);
    parser->work.fault.span = place;
    call->builtin = jinja_builtin(&parser->work, role, name);
    parser->work.fault.span = next;
    jinja_adopt(parser, call, subject);
    LIST_EACH (parameter, call->builtin->parameters)
        jinja_adopt(parser, call, NULL);
    return call;
}

static void bind_argument(JinjaParser *parser, JinjaNode *call, size_t index,
                          const JinjaNode *value)
{
    if (index + 1 >= call->children.count || call->children.items[index + 1]) {
        parser->work.fault.span = value->span;
        jinja_fail(&parser->work, JINJA_UNSUPPORTED, "'%s' does not take this argument here",
                   call->builtin->name);
    }
    call->children.items[index + 1] = value;
}

static bool at_keyword_argument(const JinjaParser *parser)
{
    Str after = str_trim_start(parser->rest);
    return parser->token.kind == JINJA_TOKEN_WORD && str_starts(after, "=") &&
           !str_starts(after, "==");
}

static const JinjaNode *parse_arguments(JinjaParser *parser, JinjaNode *call)
{
    const char *const *parameters = call->builtin->parameters;
    bool bracketed = jinja_take(parser, "(");
    for (size_t count = 0; bracketed && more_items(parser, count, ")"); count++) {
        size_t index = count;
        if (at_keyword_argument(parser)) {
            Str keyword = jinja_expect_word(parser);
            jinja_advance(parser);
            for (index = 0; parameters[index] && !str_is(keyword, parameters[index]);)
                index++;
        }
        bind_argument(parser, call, index, jinja_parse_expression(parser));
    }
    call->span.end = parser->taken_end;
    return call;
}

static const JinjaNode *parse_name(JinjaParser *parser)
{
    size_t start = jinja_token_start(parser);
    Str name = jinja_expect_word(parser);
    if (str_is(name, "true") || str_is(name, "True"))
        return constant(parser, json_true(), start);
    if (str_is(name, "false") || str_is(name, "False"))
        return constant(parser, json_false(), start);
    if (str_is(name, "none") || str_is(name, "None"))
        return constant(parser, json_null(), start);
    if (jinja_at(parser, "("))
        return parse_arguments(parser, new_call(parser, JINJA_FUNCTION, name, NULL));
    JinjaNode *node = jinja_node(parser, JINJA_NAME, start);
    node->text = name;
    VEC_PUSH(parser->work.arena, parser->template->names_read, name);
    return node;
}

/* A list, a dict, a tuple (which is read as a list) or an expression in parentheses. */
static const JinjaNode *parse_brackets(JinjaParser *parser, JinjaNodeKind kind, const char *closer)
{
    JinjaNode *node = jinja_node(parser, kind, jinja_token_start(parser));
    jinja_advance(parser);
    while (more_items(parser, node->children.count, closer)) {
        const JinjaNode *item = jinja_parse_expression(parser);
        if (closer[0] == ')' && !node->children.count && jinja_take(parser, ")"))
            return item;
        jinja_adopt(parser, node, item);
        if (kind == JINJA_DICT) {
            jinja_expect(parser, ":");
            jinja_adopt(parser, node, jinja_parse_expression(parser));
        }
    }
    node->span.end = parser->taken_end;
    return node;
}

static const JinjaNode *parse_primary(JinjaParser *parser)
{
    if (parser->token.kind == JINJA_TOKEN_WORD)
        return parse_name(parser);
    if (jinja_at(parser, "("))
        return parse_brackets(parser, JINJA_LIST, ")");
    if (jinja_at(parser, "["))
        return parse_brackets(parser, JINJA_LIST, "]");
    if (jinja_at(parser, "{"))
        return parse_brackets(parser, JINJA_DICT, "}");
    if (parser->token.kind != JINJA_TOKEN_CONSTANT)
        jinja_unexpected(parser, "a value");
    json_t *value = parser->token.constant;
    size_t start = jinja_token_start(parser);
    jinja_advance(parser);
    if (json_is_string(value))
        VEC_PUSH(parser->work.arena, parser->template->strings, json_str(value));
    if (json_is_string(value) && json_is_string(parser->token.constant))
        jinja_fail(&parser->work, JINJA_UNSUPPORTED, "join the two texts with ~");
    return constant(parser, value, start);
}

static const JinjaNode *parse_attribute(JinjaParser *parser, const JinjaNode *container)
{
    size_t start = jinja_token_start(parser);
    json_t *key = parser->token.constant;
    if (json_is_integer(key)) {
        jinja_advance(parser);
    } else {
        Str name = jinja_expect_word(parser);
        if (jinja_at(parser, "("))
            return parse_arguments(parser, new_call(parser, JINJA_METHOD, name, container));
        key = json_own(parser->work.arena, jinja_bytes(name));
    }
    JinjaNode *node = jinja_node(parser, JINJA_SUBSCRIPT, container->span.start);
    jinja_adopt(parser, node, container);
    jinja_adopt(parser, node, constant(parser, key, start));
    return node;
}

static const JinjaNode *parse_bound(JinjaParser *parser)
{
    return jinja_at(parser, ":") || jinja_at(parser, "]") ? NULL : jinja_parse_expression(parser);
}

static const JinjaNode *parse_subscript(JinjaParser *parser, const JinjaNode *container)
{
    JinjaNode *node = jinja_node(parser, JINJA_SUBSCRIPT, container->span.start);
    jinja_adopt(parser, node, container);
    jinja_adopt(parser, node, jinja_at(parser, ":") ? NULL : jinja_parse_expression(parser));
    if (jinja_take(parser, ":")) {
        node->kind = JINJA_SLICE;
        jinja_adopt(parser, node, parse_bound(parser));
    }
    if (jinja_at(parser, ":"))
        jinja_fail(&parser->work, JINJA_UNSUPPORTED, "a slice's step is not supported");
    jinja_expect(parser, "]");
    node->span.end = parser->taken_end;
    return node;
}

static const JinjaNode *parse_signed(JinjaParser *parser)
{
    Str sign = parser->token.text;
    if (jinja_take(parser, "-") || jinja_take(parser, "+")) {
        jinja_descend(&parser->work);
        JinjaNode *call = new_call(parser, JINJA_FUNCTION, sign, parse_signed(parser));
        call->span.start = span_of(parser->template->text, sign).start;
        parser->work.depth--;
        return call;
    }
    for (const JinjaNode *node = parse_primary(parser);;) {
        if (jinja_take(parser, "."))
            node = parse_attribute(parser, node);
        else if (jinja_take(parser, "["))
            node = parse_subscript(parser, node);
        else
            return node;
    }
}

/* As in `x is divisibleby 3`. */
static bool at_bare_argument(const JinjaParser *parser)
{
    static const char *const followers[] = {"else", "or", "and", NULL};
    if (parser->token.kind == JINJA_TOKEN_WORD)
        return !str_is_any(parser->token.text, followers);
    return parser->token.kind == JINJA_TOKEN_CONSTANT || jinja_at(parser, "[");
}

static const JinjaNode *parse_test(JinjaParser *parser, const JinjaNode *subject)
{
    bool negated = jinja_take(parser, "not");
    JinjaNode *call = new_call(parser, JINJA_TEST, jinja_expect_word(parser), subject);
    if (at_bare_argument(parser))
        bind_argument(parser, call, 0, parse_signed(parser));
    else
        parse_arguments(parser, call);
    if (!negated)
        return call;
    JinjaNode *node = jinja_node(parser, JINJA_NOT, subject->span.start);
    jinja_adopt(parser, node, call);
    return node;
}

const JinjaNode *jinja_parse_operand(JinjaParser *parser)
{
    for (const JinjaNode *node = parse_signed(parser);;) {
        if (jinja_take(parser, "|")) {
            Str name = jinja_expect_word(parser);
            node = parse_arguments(parser, new_call(parser, JINJA_FILTER, name, node));
        } else if (jinja_take(parser, "is")) {
            node = parse_test(parser, node);
        } else if (jinja_at(parser, "(")) {
            jinja_fail(&parser->work, JINJA_UNSUPPORTED, "a value cannot be called");
        } else {
            return node;
        }
    }
}
