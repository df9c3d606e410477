/* JSON-RPC messages over standard input and output. */
#ifndef LSP_CHANNEL_H
#define LSP_CHANNEL_H

#include <jansson.h>
#include <stdbool.h>

typedef enum {
    RPC_PARSE_ERROR = -32700,
    RPC_INVALID_REQUEST = -32600,
    RPC_METHOD_NOT_FOUND = -32601,
    RPC_INVALID_PARAMS = -32602,
    RPC_NOT_INITIALIZED = -32002,
} RpcError;

/* Input that was read but not yet taken. A zeroed one is empty. */
typedef struct {
    char *bytes;
    size_t start, end, capacity;
    size_t unwanted; /* what is still to come of a message that is too large */
    bool broken;     /* the input was not the protocol */
} Channel;

/* The next message, which the caller owns; NULL when there will be no more. Messages that cannot
 * be read are answered here. */
json_t *channel_receive(Channel *channel);
/* Whether a further message has already been read. */
bool channel_has_message(const Channel *channel);
void channel_close(Channel *channel);

/* These take over `result` and `params`. A NULL result or id is sent as null. */
void send_result(json_t *id, json_t *result);
void send_error(json_t *id, RpcError code, const char *message);
void send_notification(const char *method, json_t *params);

#endif
