#include "slurm/sacct/input.h"

#include "base/text/plain_text.h"

enum {
    READ_BYTES = 64 * 1024
};

SacctInput *sacct_input_new(Arena *arena, const char *name, SacctJobHandler *handle, void *user)
{
    return ARENA_COPY(
        arena, SacctInput,
        {arena, name, sacct_reader_new(arena, name, handle, user), .line = buf_new(arena)});
}

static void require_heading(const SacctInput *input)
{
    if (!input->bytes)
        arena_fail(input->arena, SBGEN_ERROR_INPUT, "%s is empty", input->name);
    if (!sacct_reader_has_table(input->reader))
        arena_fail(
            input->arena, SBGEN_ERROR_INPUT,
            "%s is not output of sacct: it has no heading such as JobID|State|Elapsed%s. Save "
            "it with `sacct -P`, and without --noheader or --json",
            input->name, input->bytes > SACCT_HEADING_WITHIN_BYTES ? " in its first 64 KiB" : "");
}

static void add_to_line(SacctInput *input, Str text)
{
    if (input->is_in_long_line)
        return;
    input->is_in_long_line = input->line.len + text.len > SACCT_ROW_LIMIT_BYTES;
    if (input->is_in_long_line)
        sacct_reader_skip_row(input->reader, buf_str(&input->line), input->lines + 1,
                              "it is longer than the limit of 1 MiB");
    else
        buf_add(&input->line, text);
}

static void end_line(SacctInput *input, Str line)
{
    if (input->line.len) {
        add_to_line(input, line);
        line = buf_str(&input->line);
    }
    while (str_ends(line, "\r"))
        line.len--;
    input->lines++;
    if (!input->is_in_long_line && !sacct_reader_read_line(input->reader, line, input->lines) &&
        !sacct_reader_has_table(input->reader))
        input->bytes_before_heading += line.len + 1;
    input->line.len = 0;
    input->is_in_long_line = false;
    if (input->bytes_before_heading > SACCT_HEADING_WITHIN_BYTES)
        require_heading(input);
}

void sacct_input_take(void *user, Str part)
{
    SacctInput *input = user;
    if (!input->bytes)
        plain_text_require(input->arena, input->name, part);
    if (!input->lines)
        input->ends_lines_with_returns =
            !str_has(part, '\n') && str_index(part, '\r') + 1 < part.len;
    char line_end = input->ends_lines_with_returns ? '\r' : '\n';
    input->bytes += part.len;
    for (size_t end; (end = str_index(part, line_end)) < part.len; part = str_from(part, end + 1))
        end_line(input, (Str){part.ptr, end});
    add_to_line(input, part);
    if (input->is_in_long_line)
        require_heading(input);
}

void sacct_input_take_all(SacctInput *input, Stream *stream)
{
    char *buffer = arena_take(input->arena, READ_BYTES);
    for (size_t got; (got = stream_read(stream, buffer, READ_BYTES));)
        sacct_input_take(input, (Str){buffer, got});
    stream_close(stream);
}

StrList sacct_input_end(SacctInput *input)
{
    if (input->line.len)
        end_line(input, (Str){0});
    require_heading(input);
    sacct_reader_end_table(input->reader);
    return sacct_reader_messages(input->reader);
}
