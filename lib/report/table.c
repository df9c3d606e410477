#include "report/table.h"

#include "base/text/utf8.h"

enum {
    WIDEST_COLUMN = 48, /* a longer cell pushes only its own row */
    GAP = 2,
};

Table table_new(Arena *arena, const char *const *headings)
{
    StrList cells = str_list_of(arena, headings);
    return (Table){arena, cells.count, cells};
}

void table_add(Table *table, Str cell)
{
    Buf printable = buf_new(table->arena);
    for (Str line; str_next_line(&cell, &line);) {
        buf_printable(&printable, line);
        buf_puts(&printable, cell.len ? " " : "");
    }
    VEC_PUSH(table->arena, table->cells, buf_str(&printable));
}

/* 0 for a column that is left out. */
static size_t width_of(const Table *table, size_t column)
{
    size_t widest = utf8_count(table->cells.items[column]);
    bool is_used = column == 0;
    for (size_t i = table->columns + column; i < table->cells.count; i += table->columns) {
        size_t width = utf8_count(table->cells.items[i]);
        is_used = is_used || width;
        widest = width > widest && width <= WIDEST_COLUMN ? width : widest;
    }
    return is_used ? widest : 0;
}

void table_paint(const Painter *painter, const Table *table)
{
    Buf *out = painter->out;
    size_t *widths = ARENA_ARRAY(out->arena, size_t, table->columns);
    for (size_t column = 0; column < table->columns; column++)
        widths[column] = width_of(table, column);
    size_t last = table->columns - 1, indent = 0;
    while (last && widths[last] == 0)
        last--;
    for (size_t column = 0; column < last; column++)
        indent += widths[column] ? widths[column] + GAP : 0;
    for (size_t i = 0; i < table->cells.count; i++) {
        size_t column = i % table->columns;
        Str cell = table->cells.items[i].len ? table->cells.items[i] : STR("-");
        Paint style = i < table->columns ? PAINT_BOLD : PAINT_PLAIN;
        size_t width = utf8_count(cell);
        if (column == last && indent <= painter->columns / 2) {
            paint_wrapped(painter, style, cell, indent);
        } else if (column == last) { /* a wide table stays readable only with its rows whole */
            paint(painter, style, cell);
            buf_char(out, '\n');
        } else if (widths[column]) {
            paint(painter, style, cell);
            buf_repeat(out, ' ', GAP + (width < widths[column] ? widths[column] - width : 0));
        }
    }
}
