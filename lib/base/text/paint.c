#include "base/text/paint.h"

#include "base/text/span.h"
#include "base/text/utf8.h"

enum {
    DEFAULT_COLUMNS = 100
};

Painter painter_new(Buf *out, sbgen_format format, size_t columns)
{
    return (Painter){out, format == SBGEN_FORMAT_COLOUR, columns ? columns : DEFAULT_COLUMNS};
}

void paint(const Painter *painter, Paint style, Str text)
{
    static const char *const codes[] = {
        [PAINT_BOLD] = "\033[1m",    [PAINT_DIM] = "\033[2m",       [PAINT_RED] = "\033[1;31m",
        [PAINT_GREEN] = "\033[32m",  [PAINT_YELLOW] = "\033[1;33m", [PAINT_BLUE] = "\033[1;34m",
        [PAINT_CYAN] = "\033[1;36m",
    };
    bool colour = painter->colour && style != PAINT_PLAIN && text.len;
    if (colour)
        buf_puts(painter->out, codes[style]);
    buf_printable(painter->out, text);
    if (colour)
        buf_puts(painter->out, "\033[0m");
}

/* The width of the output's last line, without its colour codes. */
static size_t current_column(const Buf *out)
{
    Str all = buf_str(out), line = span_text(all, span_line(all, all.len)), plain;
    size_t column = 0;
    while (str_cut(line, '\033', &plain, &line)) {
        column += utf8_count(plain);
        line = str_from(line, str_index(line, 'm') + 1);
    }
    return column + utf8_count(plain);
}

/* The leading spaces of a line, and then all that must stay together. */
static Str next_unbroken(Str line)
{
    size_t end = 0;
    for (bool joins_next = true; joins_next;) {
        while (end < line.len && line.ptr[end] == ' ')
            end++;
        Str word = str_from(line, end);
        for (; end < line.len && line.ptr[end] != ' '; end++)
            if (line.ptr[end] == '`' && str_has(str_from(line, end + 1), '`'))
                end += 1 + str_index(str_from(line, end + 1), '`');
        joins_next = (str_starts(word, "-") || str_starts(word, "#SBATCH")) &&
                     str_starts(str_from(line, end), " -") && line.ptr[end - 1] != ',';
    }
    return str_slice(line, 0, end);
}

static void start_line(Buf *out, size_t indent)
{
    buf_char(out, '\n');
    buf_repeat(out, ' ', indent);
}

static void wrap_line(const Painter *painter, Paint style, Str line, size_t indent)
{
    for (size_t column = current_column(painter->out); line.len; column = indent) {
        size_t taken = column + line.len <= painter->columns ? line.len : 0;
        for (Str part; (part = next_unbroken(str_from(line, taken))).len; taken += part.len) {
            column += utf8_count(part);
            if (column > painter->columns && (taken || column - utf8_count(part) > indent))
                break;
        }
        paint(painter, style, str_slice(line, 0, taken));
        while (!taken && painter->out->len && painter->out->bytes[painter->out->len - 1] == ' ')
            painter->out->len--;
        line = str_trim(str_from(line, taken));
        if (line.len)
            start_line(painter->out, indent);
    }
}

void paint_wrapped(const Painter *painter, Paint style, Str text, size_t indent)
{
    indent = indent < painter->columns / 2 ? indent : painter->columns / 2;
    Str rest = str_printable(painter->out->arena, text), line;
    for (bool is_first = true; str_next_line(&rest, &line); is_first = false) {
        if (!is_first)
            start_line(painter->out, line.len ? indent : 0);
        if (!is_first && line.len && strchr(" #$", line.ptr[0]))
            paint(painter, style, line);
        else
            wrap_line(painter, style, line, indent);
    }
    buf_char(painter->out, '\n');
}
