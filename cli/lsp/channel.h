/* The protocol's messages over standard input and output. */
#ifndef LSP_CHANNEL_H
#define LSP_CHANNEL_H

#include <stdbool.h>
#include <stddef.h>

/* Input that was read but not yet taken. A zeroed one is empty. */
typedef struct {
    char *bytes;
    size_t start, end, capacity;
    size_t unwanted; /* the bytes of the message last taken, which may be still to come */
    bool broken;     /* the input was not the protocol */
} Channel;

/* As sbgen_server_receive takes it. It lasts until the next one is received. */
typedef struct {
    const char *bytes;
    size_t length;
} Message;

/* False when there will be no more. */
bool channel_receive(Channel *channel, Message *message);
/* Whether a further message has already been read. */
bool channel_has_message(const Channel *channel);
void channel_close(Channel *channel);

/* An sbgen_sender. */
void channel_send(const char *message, size_t length, void *unused);

#endif
