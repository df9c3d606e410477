/* The syntax of CSV. */
#include "base/text/buf.h"
#include "base/text/plain_text.h"
#include "render/sheet/rows.h"

void sheet_require_text(Arena *arena, const char *path, Str text)
{
    plain_text_require(arena, path, text);
    if (str_has(text, '\0'))
        arena_fail(arena, SBGEN_ERROR_INPUT, "%s is not plain text. Save it as CSV in UTF-8", path);
}

static bool ends_cell(Str text, size_t at, char separator)
{
    return at == text.len || text.ptr[at] == separator || text.ptr[at] == '\n' ||
           text.ptr[at] == '\r';
}

static size_t skip_spaces(Str text, size_t at, char separator)
{
    while (!ends_cell(text, at, separator) && is_space(text.ptr[at]))
        at++;
    return at;
}

/* The offset of the quote that ends the cell, or text.len. */
static size_t closing_quote(Str text, size_t at)
{
    at += str_index(str_from(text, at), '"');
    while (str_starts(str_from(text, at), "\"\""))
        at += 2 + str_index(str_from(text, at + 2), '"');
    return at;
}

static Str unquoted(Arena *arena, Str inside)
{
    if (!str_has(inside, '"') && !str_has(inside, '\r'))
        return inside;
    Buf plain = buf_new(arena);
    for (size_t i = 0; i < inside.len; i++) {
        i += inside.ptr[i] == '"' || str_starts(str_from(inside, i), "\r\n");
        buf_char(&plain, inside.ptr[i]);
    }
    return buf_str(&plain);
}

void sheet_take_cell(Arena *arena, Str *rest, char separator, SheetRow *row)
{
    size_t start = skip_spaces(*rest, 0, separator), end = start;
    bool opens = str_starts(str_from(*rest, start), "\"");
    size_t closing = opens ? closing_quote(*rest, start + 1) : rest->len;
    Str cell;
    if (closing < rest->len &&
        ends_cell(*rest, skip_spaces(*rest, closing + 1, separator), separator)) {
        end = skip_spaces(*rest, closing + 1, separator);
        cell = unquoted(arena, str_slice(*rest, start + 1, closing));
    } else {
        while (!ends_cell(*rest, end, separator))
            end++;
        cell = str_trim(str_slice(*rest, start, end));
        row->is_padded |= cell.len < end;
        row->has_bad_quotes |= opens;
    }
    *rest = str_from(*rest, end);
    row->filled += cell.len > 0;
    VEC_PUSH(arena, row->cells, cell);
}

/* A line ends with LF, CR or both. */
static size_t count_line_ends(Str text)
{
    size_t count = 0;
    for (size_t i = 0; i < text.len; i++)
        count += text.ptr[i] == '\r' || (text.ptr[i] == '\n' && (!i || text.ptr[i - 1] != '\r'));
    return count;
}

static void require_within(const Sheet *sheet, size_t count, int limit, const char *what)
{
    if (count > (size_t)limit)
        arena_fail(sheet->arena, SBGEN_ERROR_LIMIT, "%s has more than %d %s, which is the limit",
                   sheet->path, limit, what);
}

SheetRows sheet_split(const Sheet *sheet, Str text, char separator, size_t most)
{
    SheetRows rows = {0};
    SheetRow row = {.line = 1};
    for (size_t cells = 0; text.len && rows.count < most;) {
        row.text = text;
        do {
            require_within(sheet, cells + row.cells.count + 1, SHEET_MOST_CELLS, "cells");
            sheet_take_cell(sheet->arena, &text, separator, &row);
        } while (separator && str_take(&text, (char[]){separator, '\0'}));
        row.text.len -= text.len;
        str_take(&text, "\r");
        str_take(&text, "\n");
        /* In a single column, "" is how an empty value is written. */
        bool is_empty = !row.filled && (separator || !str_has(row.text, '"'));
        SheetRow next = {.line = row.line + count_line_ends(row.text) + 1,
                         .follows_empty_row = is_empty};
        if (!is_empty) {
            require_within(sheet, rows.count + 1, SHEET_MOST_ROWS, "rows");
            cells += row.cells.count;
            VEC_PUSH(sheet->arena, rows, row);
            VEC_RESERVE(sheet->arena, next.cells, row.cells.count);
        } else {
            next.cells = (StrList){row.cells.items, 0, row.cells.capacity};
        }
        row = next;
    }
    return rows;
}

static Buf message_at(const Sheet *sheet, const SheetRow *row)
{
    Buf message = buf_new(sheet->arena);
    buf_format(&message, "%s:%zu: ", sheet->path, row->line);
    return message;
}

void sheet_fail(const Sheet *sheet, const SheetRow *row, const char *format, ...)
{
    Buf message = message_at(sheet, row);
    BUF_FORMAT_ARGUMENTS(&message, format);
    arena_fail(sheet->arena, SBGEN_ERROR_INPUT, "%s", buf_str(&message).ptr);
}

void sheet_note(Sheet *sheet, const SheetRow *row, const char *format, ...)
{
    Buf message = message_at(sheet, row);
    BUF_FORMAT_ARGUMENTS(&message, format);
    VEC_PUSH(sheet->arena, sheet->notes, buf_str(&message));
}
