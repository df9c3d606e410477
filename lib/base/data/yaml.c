/* The tree of a YAML text, and its errors. */
#include "base/data/yaml.h"

#include <yaml.h>

#include "base/memory/map.h"
#include "base/system/file.h"
#include "base/text/plain_text.h"
#include "base/text/span.h"
#include "base/text/suggest.h"

typedef struct {
    size_t values, bytes, depth;
} YamlSize;

typedef struct {
    const YamlNode *node;
    YamlSize size;
} Anchor;

typedef struct {
    Arena *arena;
    const char *path;
    Str text;
    yaml_parser_t parser;
    yaml_event_t event;
    Map anchors;
    size_t anchor_count;
    size_t allowance; /* of values and bytes, beyond the limits */
    YamlSize size;    /* so far; its depth is the deepest under the value being read */
} YamlParser;

static void release_parser(void *resource)
{
    YamlParser *parser = resource;
    yaml_event_delete(&parser->event);
    yaml_parser_delete(&parser->parser);
}

static _Noreturn void fail_at(const YamlParser *parser, sbgen_status status, const char *problem)
{
    arena_fail(parser->arena, status, "%s:%zu: %s", parser->path, parser->event.start_mark.line + 1,
               problem);
}

/* libyaml often notices a mistake only on the next line that has words. */
static const char *likely_cure(Str before, Str line)
{
    if (str_starts(line, "\t"))
        return "indent with spaces, not tabs";
    if (str_starts(str_trim(line), "```"))
        return "remove the lines of ``` that came with the paste";
    if (str_contains(before, NO_BREAK_SPACE) || str_contains(line, NO_BREAK_SPACE))
        return "there is a no-break space on or just above this line; type a plain one";
    if (str_starts(str_trim(before), "//") || str_starts(str_trim(line), "//"))
        return "a comment starts with #, not //";
    return "check the indentation, and put quotes around a value that holds ': ', brackets or a "
           "leading symbol";
}

static _Noreturn void fail_syntax(const YamlParser *parser)
{
    const yaml_parser_t *state = &parser->parser;
    if (state->error == YAML_MEMORY_ERROR)
        arena_out_of_memory(parser->arena);
    size_t line = state->problem_mark.line + 1;
    if (state->error == YAML_READER_ERROR)
        line = span_line_number(parser->text, state->problem_offset);
    plain_text_require(parser->arena, parser->path, parser->text);
    static const char *const wordless[] = {"", "{", "[", NULL};
    Str rest = str_without_bom(parser->text), before = {0}, text = {0};
    for (size_t i = 0; i < line && rest.len; i++) {
        before = str_is_any(str_trim(text), wordless) ? before : text;
        str_next_line(&rest, &text);
    }
    Buf message = buf_new(parser->arena);
    buf_format(&message, "%s:%zu: not valid YAML: %s", parser->path, line, state->problem);
    if (state->context)
        buf_format(&message, " %s that starts on line %zu", state->context,
                   state->context_mark.line + 1);
    if (state->error != YAML_READER_ERROR)
        buf_format(&message, "; %s", likely_cure(before, text));
    arena_fail(parser->arena, SBGEN_ERROR_INPUT, "%s", buf_str(&message).ptr);
}

static yaml_event_type_t next_event(YamlParser *parser)
{
    yaml_event_delete(&parser->event);
    if (!yaml_parser_parse(&parser->parser, &parser->event))
        fail_syntax(parser);
    return parser->event.type;
}

static void count(YamlParser *parser, YamlSize more)
{
    parser->size.values += more.values;
    parser->size.bytes += more.bytes;
    if (more.depth > parser->size.depth)
        parser->size.depth = more.depth;
    if (more.depth > YAML_MOST_DEPTH)
        fail_at(parser, SBGEN_ERROR_LIMIT, "values nest deeper than the limit of 32");
    if (parser->size.values > YAML_MOST_VALUES + parser->allowance ||
        parser->size.bytes > YAML_LIMIT_BYTES + parser->allowance)
        fail_at(
            parser, SBGEN_ERROR_LIMIT,
            "with its aliases written out, the file is past the limit of 500000 values or 8 MiB");
}

static void read_scalar(YamlParser *parser, YamlNode *node)
{
    static const char *const nothing[] = {"", "~", "null", "Null", "NULL", NULL};
    const yaml_event_t *event = &parser->event;
    Str text = {(const char *)event->data.scalar.value, event->data.scalar.length};
    if (str_has(text, '\0'))
        fail_at(parser, SBGEN_ERROR_INPUT, "a value holds a NUL character");
    count(parser, (YamlSize){.bytes = text.len});
    node->text = str_copy(parser->arena, text);
    node->quoted = event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    node->kind = !node->quoted && str_is_any(text, nothing) ? YAML_KIND_EMPTY : YAML_KIND_SCALAR;
}

static void read_alias(YamlParser *parser, YamlNode *node, size_t depth)
{
    const Anchor *anchor =
        map_get(&parser->anchors, str_of((const char *)parser->event.data.alias.anchor));
    if (!anchor)
        fail_at(parser, SBGEN_ERROR_INPUT,
                "* starts an alias, and no &anchor above has this name; put the value in quotes");
    count(parser, (YamlSize){anchor->size.values, anchor->size.bytes, depth + anchor->size.depth});
    node->kind = anchor->node->kind;
    node->text = anchor->node->text;
    node->quoted = anchor->node->quoted;
    node->children = anchor->node->children;
}

static YamlNode *read_node(YamlParser *parser, const YamlNode *parent, size_t depth);

/* An earlier value under the same key, or NULL. A small map needs no index. */
static const YamlNode *earlier_twin(Arena *arena, const YamlNode *map, Map *seen, YamlNode *value)
{
    enum {
        UNINDEXED = 16
    };
    for (size_t i = 0; i < map->children.count && i < UNINDEXED; i++)
        if (str_equal(map->children.items[i]->key, value->key))
            return map->children.items[i];
    if (map->children.count < UNINDEXED)
        return NULL;
    void **slot = map_slot(arena, seen, value->key);
    const YamlNode *earlier = *slot;
    *slot = value;
    return earlier;
}

static void read_map(YamlParser *parser, YamlNode *map, size_t depth)
{
    Map seen = {0};
    map->kind = YAML_KIND_MAP;
    while (next_event(parser) != YAML_MAPPING_END_EVENT) {
        if (parser->event.type != YAML_SCALAR_EVENT)
            fail_at(parser, SBGEN_ERROR_INPUT,
                    "a key must be plain text; put quotes around a value that starts with {");
        const YamlNode *key = read_node(parser, map, depth + 1);
        next_event(parser);
        YamlNode *value = read_node(parser, map, depth + 1);
        value->key = key->text;
        value->line = key->line;
        const YamlNode *earlier = earlier_twin(parser->arena, map, &seen, value);
        if (earlier)
            yaml_fail(parser->arena, value, "this key is already on line %zu", earlier->line);
        VEC_PUSH(parser->arena, map->children, value);
    }
}

static void read_list(YamlParser *parser, YamlNode *list, size_t depth)
{
    list->kind = YAML_KIND_LIST;
    while (next_event(parser) != YAML_SEQUENCE_END_EVENT) {
        const YamlNode *item = read_node(parser, list, depth + 1);
        VEC_PUSH(parser->arena, list->children, item);
    }
}

static const char *anchor_name(const yaml_event_t *event)
{
    return (const char *)(event->type == YAML_SCALAR_EVENT ? event->data.scalar.anchor
                          : event->type == YAML_MAPPING_START_EVENT
                              ? event->data.mapping_start.anchor
                              : event->data.sequence_start.anchor);
}

/* Reads the value that the current event starts. */
static YamlNode *read_node(YamlParser *parser, const YamlNode *parent, size_t depth)
{
    Arena *arena = parser->arena;
    YamlNode *node = ARENA_COPY(
        arena, YamlNode,
        {.path = parser->path, .line = parser->event.start_mark.line + 1, .parent = parent});
    if (parser->event.type == YAML_ALIAS_EVENT) {
        read_alias(parser, node, depth);
        return node;
    }
    Str name = str_of(anchor_name(&parser->event));
    if (name.len && ++parser->anchor_count > YAML_MOST_ANCHORS)
        fail_at(parser, SBGEN_ERROR_LIMIT, "the file has more anchors than the limit of 256");
    name = name.len ? str_copy(arena, name) : name;

    YamlSize before = parser->size;
    parser->size.depth = 0;
    count(parser, (YamlSize){1, 0, depth});
    if (parser->event.type == YAML_SCALAR_EVENT)
        read_scalar(parser, node);
    else if (parser->event.type == YAML_MAPPING_START_EVENT)
        read_map(parser, node, depth);
    else
        read_list(parser, node, depth);
    if (name.len) {
        YamlSize after = parser->size;
        Anchor *anchor = ARENA_COPY(
            arena, Anchor,
            {node,
             {after.values - before.values, after.bytes - before.bytes, after.depth - depth}});
        *map_slot(arena, &parser->anchors, name) = anchor;
    }
    count(parser, (YamlSize){.depth = before.depth});
    return node;
}

static const YamlNode *parse(Arena *arena, const char *path, Str text, size_t allowance)
{
    YamlParser *parser = ARENA_COPY(
        arena, YamlParser, {.arena = arena, .path = path, .text = text, .allowance = allowance});
    if (!yaml_parser_initialize(&parser->parser))
        arena_out_of_memory(arena);
    arena_defer(arena, release_parser, parser);
    yaml_parser_set_input_string(&parser->parser, (const unsigned char *)(text.len ? text.ptr : ""),
                                 text.len);
    next_event(parser);
    if (next_event(parser) == YAML_STREAM_END_EVENT)
        return ARENA_COPY(arena, YamlNode, {.path = path, .line = 1});
    next_event(parser);
    const YamlNode *root = read_node(parser, NULL, 0);
    next_event(parser);
    if (next_event(parser) != YAML_STREAM_END_EVENT)
        fail_at(parser, SBGEN_ERROR_INPUT, "a second document starts here; the file may hold one");
    return root;
}

const YamlNode *yaml_parse(Arena *arena, const char *path, Str text)
{
    file_require_size(arena, path, text.len, YAML_LIMIT_BYTES);
    return parse(arena, path, text, 0);
}

const YamlNode *yaml_parse_large(Arena *arena, const char *path, Str text)
{
    return parse(arena, path, text, text.len);
}

const YamlNode *yaml_child(const YamlNode *map, const char *key)
{
    if (map && map->kind == YAML_KIND_MAP)
        VEC_EACH (child, map->children)
            if (str_is((*child)->key, key))
                return *child;
    return NULL;
}

static void add_keys(Buf *buf, const YamlNode *node)
{
    if (node->parent)
        add_keys(buf, node->parent);
    if (node->key.len && buf->len)
        buf_char(buf, '.');
    buf_add(buf, str_slice(node->key, 0, 100));
}

Str yaml_place(Arena *arena, const YamlNode *node)
{
    return str_format(arena, "%s:%zu", node->path, node->line);
}

void yaml_fail(Arena *arena, const YamlNode *node, const char *format, ...)
{
    Buf message = buf_new(arena);
    add_keys(&message, node);
    buf_puts(&message, message.len ? ": " : "");
    BUF_FORMAT_ARGUMENTS(&message, format);
    arena_fail(arena, SBGEN_ERROR_INPUT, "%s: %s", yaml_place(arena, node).ptr,
               buf_str(&message).ptr);
}

void yaml_fail_unknown(Arena *arena, const YamlNode *node, const char *what, Str typed,
                       const StrList *known)
{
    enum {
        MOST_LISTED = 30
    };
    Suggestion suggestion = suggestion_for(typed);
    VEC_EACH (name, *known)
        suggestion_consider(&suggestion, *name);
    Buf advice = buf_new(arena);
    if (suggestion.best.len) {
        buf_format(&advice, "; did you mean '%.*s'?", STR_ARG(suggestion.best));
    } else if (known->count && known->count <= MOST_LISTED) {
        buf_puts(&advice, "; expected ");
        buf_join(&advice, known, "or");
    }
    yaml_fail(arena, node, "unknown %s '%.*s'%s", what, STR_ARG(str_slice(typed, 0, 100)),
              buf_str(&advice).ptr);
}

void yaml_expect(Arena *arena, const YamlNode *node, YamlKind kind)
{
    static const char *const names[] = {"nothing", "one value", "a list", "'key: value' lines"};
    if (node->kind != kind && node->kind != YAML_KIND_EMPTY)
        yaml_fail(arena, node, "expected %s, not %s", names[kind], names[node->kind]);
}
