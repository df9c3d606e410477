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

const Fit *lint_fit(Lint *lint, const Request *request)
{
    const Job *job = lint->job;
    if (!lint->cluster)
        return NULL;
    if (!lint->fits) {
        Fit *fits = ARENA_ARRAY(lint->arena, Fit, job->requests.count);
        for (size_t i = 0; i < job->requests.count; i++)
            fits[i] =
                fit_request(lint->arena, lint->cluster, &job->requests.items[i], lint->release);
        lint->fits = fits;
    }
    return &lint->fits[request - job->requests.items];
}
