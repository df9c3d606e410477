/* Loading YAML into structures with libcyaml. Its errors have no usable place, so the tree is
 * checked against the schema first, and tied to the structure afterwards. */
#include "base/data/yaml.h"

static _Noreturn void fail_key(Arena *arena, const YamlNode *node, const StrList *keys)
{
    YamlNode place = *node;
    place.key = (Str){0};
    yaml_fail_unknown(arena, &place, "key", node->key, keys);
}

static const cyaml_schema_field_t *row_for(Arena *arena, const cyaml_schema_field_t *rows,
                                           const YamlNode *node)
{
    for (const cyaml_schema_field_t *row = rows; row->key; row++)
        if (str_is(node->key, row->key))
            return row;
    StrList keys = {0};
    for (; rows->key; rows++)
        VEC_PUSH(arena, keys, str_of(rows->key));
    fail_key(arena, node, &keys);
}

void yaml_expect_keys(Arena *arena, const YamlNode *map, const char *const *keys, size_t required)
{
    yaml_expect(arena, map, YAML_KIND_MAP);
    VEC_EACH (child, map->children) {
        if (str_is_any((*child)->key, keys))
            continue;
        StrList known = str_list_of(arena, keys);
        fail_key(arena, *child, &known);
    }
    for (size_t i = 0; i < required; i++) {
        const YamlNode *child = yaml_child(map, keys[i]);
        if (!child)
            yaml_fail(arena, map, "the key '%s' is missing", keys[i]);
        if (child->kind == YAML_KIND_EMPTY)
            yaml_fail(arena, child, "a value is needed here");
    }
}

/* Shows how an entry starts, to someone who wrote a list of entries in another shape. */
void yaml_expect_entries(Arena *arena, const YamlNode *node, const char *first_key)
{
    if (!node)
        return;
    bool is_sound = node->kind == YAML_KIND_LIST || node->kind == YAML_KIND_EMPTY;
    const YamlNode *place = node;
    VEC_EACH (child, node->children)
        if (is_sound && ((*child)->kind == YAML_KIND_SCALAR || (*child)->kind == YAML_KIND_LIST)) {
            is_sound = false;
            place = *child;
        }
    if (!is_sound)
        yaml_fail(
            arena, place,
            "expected a list of entries, each of which starts with a dash and a key, as in '- %s: ...'",
            first_key);
}

static void check(Arena *arena, const YamlNode *root, const cyaml_schema_field_t *rows)
{
    yaml_expect(arena, root, YAML_KIND_MAP);
    VEC_EACH (child, root->children)
        if (row_for(arena, rows, *child)->value.type == CYAML_STRING)
            yaml_expect(arena, *child, YAML_KIND_SCALAR);
}

static void tie(Arena *arena, const YamlNode *root, const cyaml_schema_field_t *rows, char *data)
{
    VEC_EACH (each, root->children) {
        const YamlNode *child = *each;
        const cyaml_schema_field_t *row = row_for(arena, rows, child);
        void *member = data + row->data_offset;
        if (row->value.type == CYAML_IGNORE) {
            *(const YamlNode **)member = child;
            continue;
        }
        YamlText *value = member;
        value->node = child;
        if (child->kind == YAML_KIND_EMPTY)
            value->text = NULL;
        else if (!value->text)
            value->text = child->text.ptr; /* libcyaml takes even a quoted "null" for none */
    }
}

/* A block has its size before it. */
static void *reallocate(void *arena, void *old, size_t size)
{
    size_t capacity = old ? ((size_t *)old)[-1] : 0;
    if (size <= capacity)
        return size ? old : NULL;
    size_t *block = arena_try_alloc(arena, sizeof *block + size);
    if (!block)
        return NULL;
    *block = size;
    if (old)
        memcpy(block + 1, old, capacity);
    return block + 1;
}

void *yaml_load(Arena *arena, const YamlNode *root, Str text, const cyaml_schema_field_t *rows,
                size_t size)
{
    const cyaml_schema_value_t schema = {.type = CYAML_MAPPING,
                                         .flags = CYAML_FLAG_POINTER,
                                         .data_size = (uint32_t)size,
                                         .mapping = {rows}};
    check(arena, root, rows);
    if (root->kind == YAML_KIND_EMPTY)
        return arena_alloc(arena, 1, size);

    const cyaml_config_t config = {
        .mem_fn = reallocate, .mem_ctx = arena, .log_level = CYAML_LOG_ERROR};
    cyaml_data_t *data = NULL;
    cyaml_err_t error =
        cyaml_load_data((const uint8_t *)text.ptr, text.len, &config, &schema, &data, NULL);
    /* libyaml has read this text once, so only memory can fail it now. */
    if (error == CYAML_ERR_OOM || error == CYAML_ERR_LIBYAML_PARSER_INIT ||
        error == CYAML_ERR_LIBYAML_PARSER)
        arena_out_of_memory(arena);
    if (error != CYAML_OK)
        yaml_fail(arena, root, "cannot be loaded: %s", cyaml_strerror(error));
    tie(arena, root, rows, data);
    return data;
}
