#include "base/text/buf.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/text/utf8.h"

enum {
    FIRST_CAPACITY = 128
};

char *buf_reserve(Buf *buf, size_t more)
{
    if (more >= buf->capacity - buf->len) {
        size_t needed = buf->len + more + 1;
        size_t capacity = buf->capacity ? 2 * buf->capacity : FIRST_CAPACITY;
        capacity = capacity > needed ? capacity : needed;
        buf->bytes = arena_grow(buf->arena, buf->bytes, buf->len, capacity);
        buf->capacity = capacity;
    }
    return buf->bytes + buf->len;
}

void buf_add(Buf *buf, Str text)
{
    if (text.len)
        memcpy(buf_reserve(buf, text.len), text.ptr, text.len);
    buf->len += text.len;
}

void buf_char(Buf *buf, char c)
{
    *buf_reserve(buf, 1) = c;
    buf->len++;
}

void buf_repeat(Buf *buf, char c, size_t count)
{
    memset(buf_reserve(buf, count), c, count);
    buf->len += count;
}

void buf_number(Buf *buf, int64_t number)
{
    buf_format(buf, "%" PRId64, number);
}

void buf_vformat(Buf *buf, const char *format, va_list arguments)
{
    va_list first_try;
    char *end = buf_reserve(buf, 0);
    va_copy(first_try, arguments);
    int length = vsnprintf(end, buf->capacity - buf->len, format, first_try);
    va_end(first_try);
    if (length < 0)
        arena_out_of_memory(buf->arena);
    if ((size_t)length >= buf->capacity - buf->len)
        vsnprintf(buf_reserve(buf, (size_t)length), (size_t)length + 1, format, arguments);
    buf->len += (size_t)length;
}

void buf_format(Buf *buf, const char *format, ...)
{
    BUF_FORMAT_ARGUMENTS(buf, format);
}

void buf_join(Buf *buf, const StrList *items, const char *last)
{
    for (size_t i = 0; i < items->count; i++) {
        if (i > 0 && i + 1 == items->count)
            buf_format(buf, " %s ", last);
        else if (i > 0)
            buf_puts(buf, ", ");
        buf_add(buf, items->items[i]);
    }
}

void buf_printable(Buf *buf, Str text)
{
    for (;;) {
        size_t printable = utf8_printable_prefix(text);
        buf_add(buf, str_slice(text, 0, printable));
        if (printable == text.len)
            return;
        buf_format(buf, UTF8_ESCAPE_FORMAT, (unsigned char)text.ptr[printable]);
        text = str_from(text, printable + 1);
    }
}

void buf_shell_word(Buf *buf, Str text)
{
    if (text.len && str_is_made_of(text, "@%+=:,./-")) {
        buf_add(buf, text);
        return;
    }
    buf_char(buf, '\'');
    for (size_t i = 0; i < text.len; i++) {
        buf_add(buf, text.ptr[i] == '\'' ? STR("'\\''") : str_slice(text, i, i + 1));
        /* sbatch refuses a script in which CR and LF meet. */
        buf_puts(buf, text.ptr[i] == '\r' ? "''" : "");
    }
    buf_char(buf, '\'');
}

Str buf_str(const Buf *buf)
{
    if (!buf->bytes)
        return STR("");
    buf->bytes[buf->len] = '\0';
    return (Str){buf->bytes, buf->len};
}

Str str_join(Arena *arena, const StrList *items, const char *last)
{
    Buf buf = buf_new(arena);
    buf_join(&buf, items, last);
    return buf_str(&buf);
}

Str str_printable(Arena *arena, Str text)
{
    Buf buf = buf_new(arena);
    buf_printable(&buf, text);
    return buf_str(&buf);
}

Str str_shell_word(Arena *arena, Str text)
{
    Buf buf = buf_new(arena);
    buf_shell_word(&buf, text);
    return buf_str(&buf);
}

Str str_concat(Arena *arena, const StrList *items, const char *separator)
{
    Buf buf = buf_new(arena);
    VEC_EACH (item, *items) {
        buf_puts(&buf, item == items->items ? "" : separator);
        buf_add(&buf, *item);
    }
    return buf_str(&buf);
}
