/* What the parts of the parser share. */
#ifndef RENDER_JINJA_PARSER_H
#define RENDER_JINJA_PARSER_H

#include "render/jinja/tree.h"

typedef enum {
    JINJA_TOKEN_END, /* the mark that closes the tag */
    JINJA_TOKEN_WORD,
    JINJA_TOKEN_CONSTANT,
    JINJA_TOKEN_SIGN,
} JinjaTokenKind;

typedef struct {
    JinjaTokenKind kind;
    Str text;
    json_t *constant;
} JinjaToken;

typedef struct {
    JinjaWork work;
    JinjaTemplate *template;
    JinjaSpacing spacing;
    Str rest;           /* what follows the token */
    JinjaToken token;   /* the next one to be taken; faults are placed at it */
    size_t taken_end;   /* of the one before */
    size_t tag_start;   /* of the tag that is being read */
    const char *closer; /* "}}" or "%}" */
    size_t open_brackets;
} JinjaParser;

/* Reads the next token of a tag. */
void jinja_advance(JinjaParser *parser);
bool jinja_at(const JinjaParser *parser, const char *text);
bool jinja_take(JinjaParser *parser, const char *text);
void jinja_expect(JinjaParser *parser, const char *text);
Str jinja_expect_word(JinjaParser *parser);
_Noreturn void jinja_unexpected(JinjaParser *parser, const char *wanted);

/* A node from `start` to the end of the last token taken. */
JinjaNode *jinja_node(JinjaParser *parser, JinjaNodeKind kind, size_t start);
void jinja_adopt(JinjaParser *parser, JinjaNode *node, const JinjaNode *child);

const JinjaNode *jinja_parse_expression(JinjaParser *parser);
/* The same without `x if y`, for where an `if` means something else. */
const JinjaNode *jinja_parse_or(JinjaParser *parser);
/* A value with its sign, subscripts, calls, filters and tests. */
const JinjaNode *jinja_parse_operand(JinjaParser *parser);

static inline size_t jinja_token_start(const JinjaParser *parser)
{
    return span_of(parser->template->text, parser->token.text).start;
}

#endif
