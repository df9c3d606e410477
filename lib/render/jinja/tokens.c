/* The tokens inside a tag. */
#include "base/text/utf8.h"
#include "render/jinja/decimal.h"
#include "render/jinja/parser.h"

static bool take_closer(JinjaParser *parser)
{
    Str rest = parser->rest;
    if (!str_take(&rest, "-") && parser->closer[0] == '%')
        str_take(&rest, "+");
    if (parser->open_brackets || !str_take(&rest, parser->closer))
        return false;
    parser->rest = rest;
    return true;
}

static void add_escape(JinjaParser *parser, Buf *text, char c)
{
    const Str written = STR("\\'\"abfnrtv"), meant = STR("\\'\"\a\b\f\n\r\t\v");
    if (str_has(written, c)) {
        buf_char(text, meant.ptr[str_index(written, c)]);
    } else if (str_has(STR("01234567xuUN\r"), c) || (c & 0x80)) {
        jinja_fail(&parser->work, JINJA_UNSUPPORTED, "character codes are not supported in text");
    } else if (c != '\n') {
        buf_char(text, '\\');
        buf_char(text, c);
    }
}

static json_t *take_string(JinjaParser *parser)
{
    Str rest = parser->rest;
    Buf text = buf_new(parser->work.arena);
    for (size_t at = 1; at < rest.len; at++) {
        char c = rest.ptr[at];
        if (c == rest.ptr[0]) {
            parser->rest = str_from(rest, at + 1);
            return jinja_bytes(buf_str(&text));
        }
        if (c == '\\' && at + 1 < rest.len)
            add_escape(parser, &text, rest.ptr[++at]);
        else if (!str_starts(str_from(rest, at), "\r\n"))
            buf_char(&text, (char)(c == '\r' ? '\n' : c));
    }
    jinja_fail(&parser->work, JINJA_SYNTAX, "this quotation mark is never closed");
}

static json_t *take_number(JinjaParser *parser)
{
    Str written = parser->rest;
    Decimal number = {0};
    if (str_is(parser->token.text, ".")) /* the 0 of x.0.1 is an index */
        number.too_large = !(number.whole = str_take_number(&parser->rest, &number.integer));
    else
        decimal_take(parser->work.arena, &parser->rest, false, &number);
    if (number.too_large)
        jinja_fail(&parser->work, JINJA_UNSUPPORTED, "this number is too large");
    if (written.ptr[0] == '0' && written.len > 1 && str_has(STR("box"), to_lower(written.ptr[1])))
        jinja_fail(&parser->work, JINJA_UNSUPPORTED, "only decimal numbers are supported");
    if (number.whole && number.integer && written.ptr[0] == '0')
        jinja_fail(&parser->work, JINJA_SYNTAX, "a whole number may not start with 0");
    return number.whole ? json_integer(number.integer) : json_real(number.real);
}

static void take_sign(JinjaParser *parser)
{
    static const char *const pairs[] = {"//", "**", "==", "!=", "<=", ">=", NULL};
    LIST_EACH (pair, pairs)
        if (str_take(&parser->rest, *pair))
            return;
    char c = parser->rest.ptr[0];
    if (!str_has(STR("+-*/%~<>=.:|,()[]{}"), c)) {
        uint32_t code;
        size_t length = utf8_decode(parser->rest, &code);
        jinja_fail(&parser->work, JINJA_SYNTAX, "'%.*s' has no meaning in a Jinja tag",
                   STR_ARG(str_slice(parser->rest, 0, length ? length : 1)));
    }
    if (str_has(STR("([{"), c))
        parser->open_brackets++;
    else if (str_has(STR(")]}"), c) && parser->open_brackets)
        parser->open_brackets--;
    parser->rest = str_from(parser->rest, 1);
}

void jinja_advance(JinjaParser *parser)
{
    JinjaWork *work = &parser->work;
    size_t length = parser->template->text.len;
    parser->taken_end = length - parser->rest.len;
    parser->rest = str_trim_start(parser->rest);
    Str start = parser->rest;
    if (!start.len) {
        work->fault.span = (Span){parser->tag_start, parser->tag_start + 2};
        jinja_fail(work, JINJA_SYNTAX, "this tag is never closed with %s", parser->closer);
    }
    work->fault.span = span_of(parser->template->text, str_slice(start, 0, 1));

    JinjaToken token = {.kind = JINJA_TOKEN_CONSTANT};
    if (take_closer(parser)) {
        token.kind = JINJA_TOKEN_END;
    } else if (is_digit(start.ptr[0])) {
        token.constant = json_own(work->arena, take_number(parser));
    } else if (start.ptr[0] == '"' || start.ptr[0] == '\'') {
        token.constant = json_own(work->arena, take_string(parser));
    } else if (is_name_char(start.ptr[0])) {
        token.kind = JINJA_TOKEN_WORD;
        parser->rest = str_from(start, str_name_length(start));
    } else {
        token.kind = JINJA_TOKEN_SIGN;
        take_sign(parser);
    }
    token.text = str_slice(start, 0, start.len - parser->rest.len);
    parser->token = token;
    work->fault.span = span_of(parser->template->text, token.text);
}

bool jinja_at(const JinjaParser *parser, const char *text)
{
    return str_is(parser->token.text, text);
}

bool jinja_take(JinjaParser *parser, const char *text)
{
    if (!jinja_at(parser, text))
        return false;
    jinja_advance(parser);
    return true;
}

void jinja_unexpected(JinjaParser *parser, const char *wanted)
{
    jinja_fail(&parser->work, JINJA_SYNTAX, "expected %s, not '%.*s'", wanted,
               STR_ARG(str_slice(parser->token.text, 0, 40)));
}

void jinja_expect(JinjaParser *parser, const char *text)
{
    if (!jinja_take(parser, text))
        jinja_unexpected(parser, str_format(parser->work.arena, "'%s'", text).ptr);
}

Str jinja_expect_word(JinjaParser *parser)
{
    Str word = parser->token.text;
    if (parser->token.kind != JINJA_TOKEN_WORD)
        jinja_unexpected(parser, "a name");
    jinja_advance(parser);
    return word;
}

JinjaNode *jinja_node(JinjaParser *parser, JinjaNodeKind kind, size_t start)
{
    return ARENA_COPY(parser->work.arena, JinjaNode,
                      {.kind = kind, .span = {start, parser->taken_end}});
}

void jinja_adopt(JinjaParser *parser, JinjaNode *node, const JinjaNode *child)
{
    VEC_PUSH(parser->work.arena, node->children, child);
    node->span.end = parser->taken_end;
}
