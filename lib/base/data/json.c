#include "base/data/json.h"

#include "base/text/utf8.h"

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

json_t *json_text_or_null(Str text)
{
    return text.len ? json_text(text) : json_null();
}

Str json_str(const json_t *value)
{
    return (Str){json_string_value(value), json_string_length(value)};
}

/* jansson leaves DEL, and without JSON_ENSURE_ASCII the C1 controls, for a terminal to act on. */
static void escape_unprintable(Buf *buf, size_t start)
{
    Str rest = str_from(buf_str(buf), start);
    if (utf8_printable_prefix(rest) == rest.len)
        return;
    rest = str_copy(buf->arena, rest);
    buf->len = start;
    for (;;) {
        size_t printable = utf8_printable_prefix(rest);
        buf_add(buf, str_slice(rest, 0, printable));
        uint32_t code;
        size_t length = utf8_decode(str_from(rest, printable), &code);
        if (!length)
            return;
        buf_format(buf, "\\u%04X", code);
        rest = str_from(rest, printable + length);
    }
}

void json_write(Buf *buf, const json_t *value, size_t flags)
{
    size_t start = buf->len, length = 2048;
    for (size_t room = 0; length > room;) {
        char *end = buf_reserve(buf, length);
        room = buf->capacity - buf->len - 1;
        length = json_dumpb(value, end, room, flags | JSON_ENCODE_ANY);
    }
    if (length == 0)
        arena_out_of_memory(buf->arena);
    buf->len += length;
    escape_unprintable(buf, start);
}

void json_write_line(Buf *buf, const json_t *value, size_t flags)
{
    json_write(buf, value, flags);
    buf_char(buf, '\n');
}

json_t *json_document(Arena *arena)
{
    return json_own(arena, json_pack("{si}", "version", 1));
}
