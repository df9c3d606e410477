#include "lint/resolved.h"

const Shape *lint_shape(Lint *lint, const Request *request)
{
    const Job *job = lint->job;
    if (!lint->shapes) {
        Shape *shapes = ARENA_ARRAY(lint->arena, Shape, job->requests.count);
        for (size_t i = 0; i < job->requests.count; i++)
            shapes[i] = shape_resolve(lint->arena, &job->requests.items[i], lint->release);
        lint->shapes = shapes;
    }
    return &lint->shapes[request - job->requests.items];
}
