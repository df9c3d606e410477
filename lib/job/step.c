#include "job/step.h"

const Request *step_request(Arena *arena, const Command *step, Release *release)
{
    Request *request = ARENA_NEW(arena, Request);
    VEC_EACH (argument, step->options)
        request_apply(arena, request, argument, release);
    return request;
}
