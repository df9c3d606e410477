/* Options that are different ways to ask for one thing. Each list ends with OPT_NONE. */
#ifndef JOB_OPTION_GROUPS_H
#define JOB_OPTION_GROUPS_H

#include "job/request.h"

/* --gres, --gpus-per-node, --gpus-per-task, --gpus and --gpus-per-socket. */
extern const OptionId gpu_options[];
extern const OptionId memory_options[];

static inline bool options_have(const OptionId *options, OptionId id)
{
    LIST_EACH (option, options)
        if (*option == id)
            return true;
    return false;
}

/* The first of them that the request has, or OPT_NONE. */
OptionId request_first_of(const Request *request, const OptionId *options);

static inline bool request_has_any(const Request *request, const OptionId *options)
{
    return request_first_of(request, options) != OPT_NONE;
}

/* The ways to ask for what the setting asks for; NULL when it is the only one. */
const OptionId *alternatives_of(const Setting *setting);

#endif
