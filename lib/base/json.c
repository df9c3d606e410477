#include "base/json.h"

#include "base/utf8.h"

static void release(void *value)
{
    json_decref(value);
}

json_t *json_own(Arena *arena, json_t *value)
{
    arena_defer(arena, release, arena_require(arena, value));
    return value;
}

json_t *json_put(Arena *arena, json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value) != 0)
        arena_out_of_memory(arena);
    return value;
}

json_t *json_push(Arena *arena, json_t *array, json_t *value)
{
    if (json_array_append_new(array, value) != 0)
        arena_out_of_memory(arena);
    return value;
}

json_t *json_text(Str text)
{
    json_t *value = json_stringn(text.len ? text.ptr : "", text.len);
    if (value)
        return value;
    const Str replacement = STR("\xEF\xBF\xBD");
    char *valid = malloc(text.len * replacement.len + 1);
    if (!valid)
        return NULL;
    size_t used = 0;
    while (text.len) {
        uint32_t code;
        size_t length = utf8_decode(text, &code);
        Str piece = length ? str_slice(text, 0, length) : replacement;
        memcpy(valid + used, piece.ptr, piece.len);
        used += piece.len;
        text = str_from(text, length ? length : 1);
    }
    value = json_stringn(valid, used);
    free(valid);
    return value;
}

Str json_str(const json_t *value)
{
    return (Str){json_string_value(value), json_string_length(value)};
}

void json_write(Buf *buf, const json_t *value, size_t flags)
{
    for (size_t room = 2048;;) {
        char *end = buf_reserve(buf, room);
        room = buf->capacity - buf->len - 1;
        size_t length = json_dumpb(value, end, room, flags | JSON_ENCODE_ANY);
        if (length == 0)
            arena_out_of_memory(buf->arena);
        if (length <= room) {
            buf->len += length;
            return;
        }
        room = length;
    }
}
