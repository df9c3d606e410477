#include "lsp/channel.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli.h"
#include "lsp/frame.h"

enum {
    READ_BYTES = 64 * 1024
};

void channel_send(const char *message, size_t length, void *unused)
{
    (void)unused;
    printf("Content-Length: %zu\r\n\r\n", length);
    fwrite(message, 1, length, stdout);
    fflush(stdout);
}

static bool give_up(Channel *channel, const char *reason)
{
    complain("lsp: %s", reason);
    channel->broken = true;
    return false;
}

static bool make_room(Channel *channel)
{
    if (channel->start) {
        channel->end -= channel->start;
        memmove(channel->bytes, channel->bytes + channel->start, channel->end);
        channel->start = 0;
    }
    if (channel->capacity - channel->end >= READ_BYTES)
        return true;
    size_t capacity = 2 * channel->end + READ_BYTES;
    char *bytes = realloc(channel->bytes, capacity);
    if (!bytes)
        return give_up(channel, "out of memory");
    channel->bytes = bytes;
    channel->capacity = capacity;
    return true;
}

static bool input_is_ready(int milliseconds)
{
    return poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, milliseconds) > 0;
}

static bool read_more(Channel *channel)
{
    if (!make_room(channel))
        return false;
    ssize_t got;
    while ((got = read(STDIN_FILENO, channel->bytes + channel->end, READ_BYTES)) < 0) {
        if (errno != EINTR && errno != EAGAIN)
            return give_up(channel, strerror(errno));
        input_is_ready(-1);
    }
    channel->end += (size_t)got;
    return got > 0;
}

/* Takes the next message off what has been read. False when more must be read first. */
static bool take_message(Channel *channel, Message *message)
{
    size_t held = channel->end - channel->start;
    size_t skipped = channel->unwanted < held ? channel->unwanted : held;
    channel->start += skipped;
    channel->unwanted -= skipped;
    if (skipped == held)
        return false;

    const char *bytes = channel->bytes + channel->start;
    Frame frame = frame_measure(bytes, held - skipped);
    if (frame.state == FRAME_INCOMPLETE)
        return false;
    if (frame.state == FRAME_MALFORMED)
        return give_up(channel, "expected a Content-Length header; an editor starts this command");
    channel->unwanted = frame.header_length + frame.body_length;
    *message = frame.state == FRAME_TOO_LARGE
                   ? (Message){NULL, FRAME_BODY_LIMIT_BYTES}
                   : (Message){bytes + frame.header_length, frame.body_length};
    return true;
}

bool channel_receive(Channel *channel, Message *message)
{
    while (!take_message(channel, message))
        if (channel->broken || !read_more(channel))
            return false;
    return true;
}

bool channel_has_message(const Channel *channel)
{
    size_t next = channel->start + channel->unwanted;
    return next < channel->end &&
           frame_measure(channel->bytes + next, channel->end - next).state == FRAME_COMPLETE;
}

void channel_close(Channel *channel)
{
    free(channel->bytes);
}
