/* Names that are the same for all tasks of an array. */
#ifndef RULES_ARRAYS_ARRAY_SHARES_LOG_H
#define RULES_ARRAYS_ARRAY_SHARES_LOG_H

#include "lint/body.h"

static inline int64_t array_tasks(const Request *request)
{
    return request_number(request, OPT_ARRAY, 0);
}

/* With its dot; empty when the name has none. */
Str extension_of(Str path);
/* Where %a belongs in a log's name; SIZE_MAX when the name already differs between tasks. */
size_t place_for_index(Str name);
/* It is no device, and does not lie on the node's own disk. */
bool is_shared_place(Str path);

#endif
