#include "lsp/frame.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <strings.h>

static const char length_field[] = "Content-Length:";

static const char *skip_blanks(const char *at, const char *end)
{
    while (at < end && (*at == ' ' || *at == '\t' || *at == '\r'))
        at++;
    return at;
}

static bool read_length(size_t *length, const char *at, const char *end)
{
    const char *digits = skip_blanks(at, end);
    *length = 0;
    for (at = digits; at < end && *at >= '0' && *at <= '9'; at++) {
        if (*length > SIZE_MAX / 100)
            return false;
        *length = *length * 10 + (size_t)(*at - '0');
    }
    return at > digits && skip_blanks(at, end) == end;
}

static FrameState body_state(Frame frame, size_t length)
{
    if (frame.body_length > FRAME_BODY_LIMIT_BYTES)
        return FRAME_TOO_LARGE;
    return length - frame.header_length < frame.body_length ? FRAME_INCOMPLETE : FRAME_COMPLETE;
}

Frame frame_measure(const char *bytes, size_t length)
{
    const Frame malformed = {FRAME_MALFORMED, 0, 0};
    const size_t field_length = sizeof length_field - 1;
    size_t searched = length < FRAME_HEADER_LIMIT_BYTES ? length : FRAME_HEADER_LIMIT_BYTES;
    Frame frame = {FRAME_INCOMPLETE, 0, 0};
    bool has_length = false;
    while (frame.header_length < searched) {
        const char *line = bytes + frame.header_length;
        const char *end = memchr(line, '\n', searched - frame.header_length);
        if (!end)
            break;
        size_t line_length = (size_t)(end - line);
        frame.header_length += line_length + 1;
        if (skip_blanks(line, end) == end) {
            if (!has_length)
                continue; /* some clients end a body with a line break */
            frame.state = body_state(frame, length);
            return frame;
        }
        if (line_length >= field_length && strncasecmp(line, length_field, field_length) == 0) {
            if (has_length || !read_length(&frame.body_length, line + field_length, end))
                return malformed;
            has_length = true;
        } else if (!memchr(line, ':', line_length) || *line == '{') {
            return malformed;
        }
    }
    return searched == FRAME_HEADER_LIMIT_BYTES ? malformed : frame;
}
