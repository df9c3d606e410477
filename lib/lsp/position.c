#include "lsp/position.h"

/* Lines end with LF, CRLF or CR. */
static bool ends_line(const Cursor *cursor, size_t offset)
{
    const char *at = cursor->text.ptr + offset;
    return *at == '\n' || (*at == '\r' && (offset + 1 == cursor->text.len || at[1] != '\n'));
}

static bool is_inside_character(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

static size_t code_units(char byte)
{
    return is_inside_character(byte) ? 0 : (unsigned char)byte >= 0xf0 ? 2 : 1;
}

static void step(Cursor *cursor)
{
    if (ends_line(cursor, cursor->offset)) {
        cursor->line++;
        cursor->character = 0;
    } else {
        cursor->character += code_units(cursor->text.ptr[cursor->offset]);
    }
    cursor->offset++;
}

static json_t *position_of(Cursor *cursor, size_t offset)
{
    if (offset < cursor->offset) {
        while (cursor->offset > offset ||
               (cursor->offset > 0 && !ends_line(cursor, cursor->offset - 1)))
            cursor->line -= ends_line(cursor, --cursor->offset);
        cursor->character = 0;
    }
    while (cursor->offset < offset && cursor->offset < cursor->text.len)
        step(cursor);
    return json_pack("{sI sI}", "line", (json_int_t)cursor->line, "character",
                     (json_int_t)cursor->character);
}

json_t *cursor_range(Cursor *cursor, size_t start, size_t end)
{
    json_t *from = position_of(cursor, start);
    Cursor ahead = *cursor;
    return json_pack("{so so}", "start", from, "end", position_of(&ahead, end));
}

/* Negative if there is none. */
static json_int_t count_named(const json_t *position, const char *key)
{
    const json_t *count = json_object_get(position, key);
    return json_is_integer(count) ? json_integer_value(count) : -1;
}

bool cursor_offset(Cursor cursor, json_t *position, size_t *offset)
{
    json_int_t line = count_named(position, "line"), character = count_named(position, "character");
    if (line < 0 || character < 0)
        return false;
    for (; cursor.offset < cursor.text.len; step(&cursor)) {
        char next = cursor.text.ptr[cursor.offset];
        if (cursor.line == (size_t)line && !is_inside_character(next) &&
            (cursor.character >= (size_t)character || next == '\n' || next == '\r'))
            break;
    }
    *offset = cursor.offset;
    return true;
}
