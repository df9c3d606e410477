/* A parsed template. */
#ifndef RENDER_JINJA_TREE_H
#define RENDER_JINJA_TREE_H

#include "render/jinja/jinja.h"

/* What a node's children are is given beside its kind; those in brackets may be NULL. */
typedef enum {
    JINJA_CONSTANT,
    JINJA_NAME,
    JINJA_LIST,      /* items */
    JINJA_DICT,      /* key, value, key, value... */
    JINJA_NOT,       /* operand */
    JINJA_AND,       /* left, right */
    JINJA_OR,        /* left, right */
    JINJA_BINARY,    /* left, right */
    JINJA_COMPARE,   /* left, right: when `chained`, left is the comparison before it */
    JINJA_CHOICE,    /* condition, value, [otherwise] */
    JINJA_SUBSCRIPT, /* container, key */
    JINJA_SLICE,     /* container, [start], [end] */
    JINJA_CALL,      /* [subject], then an [argument] for each parameter */

    JINJA_BLOCK,   /* statements */
    JINJA_TEXT,    /* none */
    JINJA_PRINT,   /* value */
    JINJA_IF,      /* [condition], block, [condition], block... */
    JINJA_FOR,     /* list of names, items, [condition], block, [block for no items] */
    JINJA_SET,     /* name, value */
    JINJA_INCLUDE, /* name */
} JinjaNodeKind;

typedef struct JinjaNode {
    JinjaNodeKind kind;
    Span span;
    Str text; /* a name, or an operator such as "//" or "not in" */
    bool chained;
    json_t *constant;
    const struct JinjaBuiltin *builtin;
    VEC(const struct JinjaNode *) children;
} JinjaNode;

/* What parsing and rendering share: where they are, and the way out. */
typedef struct {
    Arena *arena;
    JinjaFault fault; /* its template and span follow the work; the rest is set by jinja_fail */
    unsigned depth, thrift;
    size_t steps, bytes;
} JinjaWork;

_Noreturn void jinja_fail(JinjaWork *work, JinjaFaultKind kind, const char *format, ...)
    PRINTF_LIKE(3, 4);
/* Counts a level of nesting; the caller takes it off `depth` again. */
void jinja_descend(JinjaWork *work);
/* Counts work against the limits, before it is done. */
void jinja_spend(JinjaWork *work, size_t steps, size_t bytes);

#endif
