/* Expressions: their operators, from the loosest to the tightest. */
#include "render/jinja/parser.h"

static JinjaNode *pair(JinjaParser *parser, JinjaNodeKind kind, const JinjaNode *left,
                       const JinjaNode *right)
{
    JinjaNode *node = jinja_node(parser, kind, left->span.start);
    jinja_adopt(parser, node, left);
    jinja_adopt(parser, node, right);
    return node;
}

static const JinjaNode *parse_arithmetic(JinjaParser *parser, size_t level)
{
    static const char *const levels[][5] = {{"+", "-"}, {"~"}, {"*", "/", "//", "%"}, {"**"}};
    if (level == COUNT_OF(levels))
        return jinja_parse_operand(parser);
    const JinjaNode *left = parse_arithmetic(parser, level + 1);
    while (str_is_any(parser->token.text, levels[level])) {
        Str sign = parser->token.text;
        jinja_advance(parser);
        JinjaNode *node = pair(parser, JINJA_BINARY, left, parse_arithmetic(parser, level + 1));
        node->text = sign;
        left = node;
    }
    return left;
}

static const JinjaNode *parse_comparison(JinjaParser *parser)
{
    static const char *const signs[] = {"==", "!=", "<", "<=", ">", ">=", "in", "not", NULL};
    const JinjaNode *left = parse_arithmetic(parser, 0);
    for (bool chained = false; str_is_any(parser->token.text, signs); chained = true) {
        Str sign = parser->token.text;
        jinja_advance(parser);
        if (str_is(sign, "not")) {
            jinja_expect(parser, "in");
            sign = STR("not in");
        }
        JinjaNode *node = pair(parser, JINJA_COMPARE, left, parse_arithmetic(parser, 0));
        node->text = sign;
        node->chained = chained;
        left = node;
    }
    return left;
}

static const JinjaNode *parse_not(JinjaParser *parser)
{
    size_t start = jinja_token_start(parser);
    if (!jinja_take(parser, "not"))
        return parse_comparison(parser);
    JinjaNode *node = jinja_node(parser, JINJA_NOT, start);
    jinja_descend(&parser->work);
    jinja_adopt(parser, node, parse_not(parser));
    parser->work.depth--;
    return node;
}

static const JinjaNode *parse_and(JinjaParser *parser)
{
    const JinjaNode *left = parse_not(parser);
    while (jinja_take(parser, "and"))
        left = pair(parser, JINJA_AND, left, parse_not(parser));
    return left;
}

const JinjaNode *jinja_parse_or(JinjaParser *parser)
{
    const JinjaNode *left = parse_and(parser);
    while (jinja_take(parser, "or"))
        left = pair(parser, JINJA_OR, left, parse_and(parser));
    return left;
}

const JinjaNode *jinja_parse_expression(JinjaParser *parser)
{
    jinja_descend(&parser->work);
    const JinjaNode *value = jinja_parse_or(parser);
    while (jinja_take(parser, "if")) {
        JinjaNode *node = pair(parser, JINJA_CHOICE, jinja_parse_or(parser), value);
        node->span.start = value->span.start;
        jinja_adopt(parser, node,
                    jinja_take(parser, "else") ? jinja_parse_expression(parser) : NULL);
        value = node;
    }
    parser->work.depth--;
    return value;
}
