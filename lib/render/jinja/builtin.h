/* Filters, tests, methods and functions. */
#ifndef RENDER_JINJA_BUILTIN_H
#define RENDER_JINJA_BUILTIN_H

#include "render/jinja/value.h"

enum {
    JINJA_MOST_ARGUMENTS = 4
};

typedef enum {
    JINJA_FILTER,
    JINJA_TEST,
    JINJA_METHOD,
    JINJA_FUNCTION,
} JinjaRole;

typedef struct {
    JinjaWork *work;
    const struct JinjaBuiltin *builtin;
    JinjaValue subject;
    JinjaValue undefined;                              /* for a result that does not exist */
    const JinjaValue *arguments[JINJA_MOST_ARGUMENTS]; /* NULL for those not given */
} JinjaCall;

typedef struct JinjaBuiltin {
    JinjaRole role;
    const char *name;
    JinjaValue (*run)(const JinjaCall *call);
    size_t required; /* of the parameters */
    const char *parameters[JINJA_MOST_ARGUMENTS + 1];
} JinjaBuiltin;

/* Each ends with a NULL name. */
extern const JinjaBuiltin jinja_number_builtins[], jinja_text_builtins[], jinja_list_builtins[],
    jinja_test_builtins[];

/* Fails when there is none. */
const JinjaBuiltin *jinja_builtin(JinjaWork *work, JinjaRole role, Str name);

/* For a function that serves several names. */
static inline bool jinja_called(const JinjaCall *call, const char *name)
{
    return strcmp(call->builtin->name, name) == 0;
}

#endif
