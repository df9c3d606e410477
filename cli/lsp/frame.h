/* The protocol's framing: header lines, an empty line, and Content-Length bytes of JSON. */
#ifndef LSP_FRAME_H
#define LSP_FRAME_H

#include <stddef.h>

enum {
    FRAME_HEADER_LIMIT_BYTES = 8 * 1024,
    FRAME_BODY_LIMIT_BYTES = 64 * 1024 * 1024,
};

typedef enum {
    FRAME_INCOMPLETE, /* more bytes are needed */
    FRAME_COMPLETE,
    FRAME_TOO_LARGE, /* the lengths are known, so the body can be skipped */
    FRAME_MALFORMED, /* there is no telling where the next message starts */
} FrameState;

typedef struct {
    FrameState state;
    size_t header_length, body_length;
} Frame;

/* Measures the message that `bytes` start with. */
Frame frame_measure(const char *bytes, size_t length);

#endif
