/* A template's text, comments and statements. */
#include "render/jinja/parser.h"

static size_t position(const JinjaParser *parser)
{
    return parser->template->text.len - parser->rest.len;
}

static _Noreturn void fail_at(JinjaParser *parser, Str place, const char *message)
{
    parser->work.fault.span = span_of(parser->template->text, place);
    jinja_fail(&parser->work, JINJA_SYNTAX, "%s", message);
}

static bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

/* Drops the white space that the mark which closed a tag asks to drop. */
static void trim_after(JinjaParser *parser, Str closer)
{
    if (str_starts(closer, "-"))
        parser->rest = str_trim_start(parser->rest);
    else if (parser->spacing == JINJA_TRIM_BLOCKS && closer.len == 2 && !str_is(closer, "}}")) {
        str_take(&parser->rest, "\r");
        str_take(&parser->rest, "\n");
    }
}

/* The text, without the white space that the tag which follows it asks to drop. */
static Str trim_before(const JinjaParser *parser, Str text, Str tag)
{
    Str whole = parser->template->text, mark = str_from(tag, 2);
    size_t end = text.len;
    if (!tag.len) { /* Jinja2 drops a template's last line end */
        end -= str_ends(text, "\n");
        end -= str_ends(str_slice(text, 0, end), "\r");
    } else if (str_starts(mark, "-")) {
        while (end && is_space(text.ptr[end - 1]))
            end--;
    } else if (parser->spacing == JINJA_TRIM_BLOCKS && tag.ptr[1] != '{' &&
               !str_starts(mark, "+")) {
        while (end && is_space(text.ptr[end - 1]) && !is_line_end(text.ptr[end - 1]))
            end--;
        size_t offset = span_of(whole, text).start + end;
        end = offset == 0 || is_line_end(whole.ptr[offset - 1]) ? end : text.len;
    }
    return str_slice(text, 0, end);
}

/* Adds the next `length` bytes to the block, as text. */
static void take_text(JinjaParser *parser, JinjaNode *block, size_t length)
{
    Str tag = str_from(parser->rest, length);
    JinjaNode *node = jinja_node(parser, JINJA_TEXT, 0);
    node->text = trim_before(parser, str_slice(parser->rest, 0, length), tag);
    node->span = span_of(parser->template->text, node->text);
    parser->rest = tag;
    if (node->text.len)
        jinja_adopt(parser, block, node);
}

static size_t find_tag(Str text)
{
    size_t at = 0;
    while ((at += str_index(str_from(text, at), '{')) + 1 < text.len) {
        if (str_has(STR("{%#"), text.ptr[at + 1]))
            return at;
        at++;
    }
    return text.len;
}

static void take_opener(Str *text)
{
    *text = str_from(*text, 2);
    if (!str_take(text, "-"))
        str_take(text, "+");
}

static void skip_comment(JinjaParser *parser)
{
    Str opener = str_slice(parser->rest, 0, 2);
    take_opener(&parser->rest);
    Str inside = parser->rest;
    size_t end = str_find(inside, "#}");
    if (end == inside.len)
        fail_at(parser, opener, "{# opens a Jinja comment, which no #} closes");
    bool marked = end && str_has(STR("-+"), inside.ptr[end - 1]);
    parser->rest = str_from(inside, end + 2);
    trim_after(parser, str_slice(inside, end - marked, end + 2));
}

/* Takes a tag that holds just `word`, giving the mark that closes it. */
static bool take_bare_tag(Str *text, const char *word, Str *closer)
{
    Str rest = *text;
    if (!str_starts(rest, "{%"))
        return false;
    take_opener(&rest);
    rest = str_trim_start(rest);
    if (!str_take(&rest, word))
        return false;
    rest = str_trim_start(rest);
    *closer = rest;
    if (!str_take(&rest, "%}") && !str_take(&rest, "-%}") && !str_take(&rest, "+%}"))
        return false;
    closer->len -= rest.len;
    *text = rest;
    return true;
}

static bool take_raw(JinjaParser *parser, JinjaNode *block)
{
    Str opener = str_slice(parser->rest, 0, 2), closer;
    if (!take_bare_tag(&parser->rest, "raw", &closer))
        return false;
    if (str_starts(closer, "-"))
        parser->rest = str_trim_start(parser->rest);
    for (Str rest = parser->rest; rest.len; rest = str_from(rest, 1)) {
        size_t length = parser->rest.len - rest.len;
        if (take_bare_tag(&rest, "endraw", &closer)) {
            take_text(parser, block, length);
            parser->rest = rest;
            trim_after(parser, closer);
            return true;
        }
    }
    fail_at(parser, opener, "this 'raw' has no {% endraw %}");
}

static void open_tag(JinjaParser *parser, const char *closer)
{
    parser->tag_start = position(parser);
    parser->closer = closer;
    take_opener(&parser->rest);
    jinja_advance(parser);
}

static void close_tag(JinjaParser *parser)
{
    if (jinja_at(parser, ","))
        jinja_fail(&parser->work, JINJA_UNSUPPORTED, "a tuple needs brackets here");
    if (parser->token.kind != JINJA_TOKEN_END)
        jinja_unexpected(parser, parser->closer);
    parser->taken_end = position(parser);
    trim_after(parser, parser->token.text);
}

static const JinjaNode *parse_block(JinjaParser *parser, Str opener, const char *const *enders);

static const JinjaNode *parse_target(JinjaParser *parser)
{
    JinjaNode *node = jinja_node(parser, JINJA_NAME, jinja_token_start(parser));
    if (jinja_at(parser, "("))
        jinja_fail(&parser->work, JINJA_UNSUPPORTED, "write the names without parentheses");
    node->text = jinja_expect_word(parser);
    VEC_PUSH(parser->work.arena, parser->template->names_bound,
             (JinjaLocal){node->text, parser->taken_end});
    return node;
}

static void parse_if(JinjaParser *parser, JinjaNode *node)
{
    static const char *const enders[] = {"endif", "elif", "else", NULL};
    do {
        jinja_adopt(parser, node, jinja_parse_or(parser));
        jinja_adopt(parser, node, parse_block(parser, node->text, enders));
    } while (jinja_take(parser, "elif"));
    if (jinja_take(parser, "else")) {
        jinja_adopt(parser, node, NULL);
        jinja_adopt(parser, node, parse_block(parser, node->text, WORDS("endif")));
    }
    jinja_advance(parser);
}

static void parse_for(JinjaParser *parser, JinjaNode *node)
{
    static const char *const enders[] = {"endfor", "else", NULL};
    JinjaNode *names = jinja_node(parser, JINJA_LIST, jinja_token_start(parser));
    do
        jinja_adopt(parser, names, parse_target(parser));
    while (jinja_take(parser, ","));
    jinja_expect(parser, "in");
    jinja_adopt(parser, node, names);
    jinja_adopt(parser, node, jinja_parse_or(parser));
    jinja_adopt(parser, node, jinja_take(parser, "if") ? jinja_parse_expression(parser) : NULL);
    if (jinja_at(parser, "recursive"))
        jinja_fail(&parser->work, JINJA_UNSUPPORTED, "recursive loops are not supported");
    jinja_adopt(parser, node, parse_block(parser, node->text, enders));
    jinja_adopt(parser, node,
                jinja_take(parser, "else") ? parse_block(parser, node->text, WORDS("endfor"))
                                           : NULL);
    jinja_advance(parser);
}

static void parse_set(JinjaParser *parser, JinjaNode *node)
{
    jinja_adopt(parser, node, parse_target(parser));
    if (parser->token.kind == JINJA_TOKEN_END ||
        str_is_any(parser->token.text, WORDS(",", ".", "|")))
        jinja_fail(&parser->work, JINJA_UNSUPPORTED, "only 'set NAME = VALUE' is supported");
    jinja_expect(parser, "=");
    jinja_adopt(parser, node, jinja_parse_expression(parser));
    VEC_LAST(parser->template->names_bound)->from = parser->taken_end;
}

static const JinjaNode *parse_statement(JinjaParser *parser)
{
    static const char *const unsupported[] = {"autoescape", "block", "call",   "extends",
                                              "filter",     "from",  "import", "macro",
                                              "print",      "with",  NULL};
    JinjaNode *node = jinja_node(parser, JINJA_INCLUDE, parser->tag_start);
    node->text = parser->token.text;
    if (jinja_take(parser, "if")) {
        node->kind = JINJA_IF;
        parse_if(parser, node);
    } else if (jinja_take(parser, "for")) {
        node->kind = JINJA_FOR;
        parse_for(parser, node);
    } else if (jinja_take(parser, "set")) {
        node->kind = JINJA_SET;
        parse_set(parser, node);
    } else if (jinja_take(parser, "include")) {
        jinja_adopt(parser, node, jinja_parse_expression(parser));
    } else if (str_is_any(node->text, unsupported)) {
        jinja_fail(&parser->work, JINJA_UNSUPPORTED, "the tag '%.*s' is not supported",
                   STR_ARG(node->text));
    } else {
        jinja_fail(&parser->work, JINJA_SYNTAX, "'%.*s' is no tag that can stand here",
                   STR_ARG(node->text));
    }
    close_tag(parser);
    return node;
}

static const JinjaNode *parse_print(JinjaParser *parser)
{
    open_tag(parser, "}}");
    JinjaNode *node = jinja_node(parser, JINJA_PRINT, parser->tag_start);
    const JinjaNode *value = jinja_parse_expression(parser);
    close_tag(parser);
    jinja_adopt(parser, node, value);
    return node;
}

/* Adds statements up to a tag that starts with one of `enders`; false if the text ends first. */
static bool parse_statements(JinjaParser *parser, JinjaNode *block, const char *const *enders)
{
    for (;;) {
        take_text(parser, block, find_tag(parser->rest));
        if (!parser->rest.len)
            return false;
        if (str_starts(parser->rest, "{#")) {
            skip_comment(parser);
        } else if (str_starts(parser->rest, "{{")) {
            jinja_adopt(parser, block, parse_print(parser));
        } else if (!take_raw(parser, block)) {
            open_tag(parser, "%}");
            if (str_is_any(parser->token.text, enders))
                return true;
            jinja_adopt(parser, block, parse_statement(parser));
        }
    }
}

/* Closes the tag that is being read, and reads what it governs. enders[0] ends the statement. */
static const JinjaNode *parse_block(JinjaParser *parser, Str opener, const char *const *enders)
{
    jinja_take(parser, ":");
    close_tag(parser);
    JinjaNode *block = jinja_node(parser, JINJA_BLOCK, position(parser));
    jinja_descend(&parser->work);
    if (!parse_statements(parser, block, enders))
        fail_at(parser, opener,
                str_format(parser->work.arena, "this '%.*s' has no {%% %s %%}", STR_ARG(opener),
                           enders[0])
                    .ptr);
    parser->work.depth--;
    return block;
}

static void parse_template(Arena *arena, void *argument)
{
    (void)arena;
    JinjaParser *parser = argument;
    if (parser->rest.len > JINJA_LIMIT_TEMPLATE_BYTES)
        jinja_fail(&parser->work, JINJA_LIMIT, "the template is larger than %d MiB",
                   JINJA_LIMIT_TEMPLATE_BYTES >> 20);
    JinjaNode *body = jinja_node(parser, JINJA_BLOCK, 0);
    parse_statements(parser, body, (const char *[]){NULL});
    parser->template->body = body;
}

const JinjaTemplate *jinja_parse(Arena *arena, const char *path, Str text, JinjaSpacing spacing)
{
    JinjaTemplate *template = ARENA_COPY(arena, JinjaTemplate, {.path = path, .text = text});
    JinjaParser parser = {.work = {.arena = arena, .fault.template = template},
                          .template = template,
                          .spacing = spacing,
                          .rest = text};
    if (!arena_attempt(arena, parse_template, &parser, NULL))
        template->fault = parser.work.fault;
    return template;
}
