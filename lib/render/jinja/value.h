/* Values, and what Python does with them. */
#ifndef RENDER_JINJA_VALUE_H
#define RENDER_JINJA_VALUE_H

#include "render/jinja/tree.h"

typedef struct {
    json_t *json; /* borrowed; NULL when undefined */
    Str missing;  /* then, the text of the expression that is */
    bool strict;  /* and whether every use of it is a fault */
} JinjaValue;

static inline JinjaValue jinja_value(json_t *json)
{
    return (JinjaValue){.json = json};
}

static inline JinjaValue jinja_boolean(bool truth)
{
    return jinja_value(json_boolean(truth));
}

JinjaValue jinja_integer(JinjaWork *work, int64_t integer);
JinjaValue jinja_real(JinjaWork *work, double real);
JinjaValue jinja_string(JinjaWork *work, Str text);
json_t *jinja_list(JinjaWork *work);
void jinja_append(JinjaWork *work, json_t *list, json_t *item);
/* What a dict holds under a string, or NULL. */
json_t *jinja_entry(const json_t *dict, const json_t *key);

/* A value that must be defined, in any mode. */
json_t *jinja_defined(JinjaWork *work, JinjaValue value);
/* NULL for an undefined value that is not strict. */
json_t *jinja_usable(JinjaWork *work, JinjaValue value);
/* "a float", for messages. */
const char *jinja_type_name(const json_t *json);
_Noreturn void jinja_wrong_type(JinjaWork *work, const json_t *json, const char *wanted);

/* As in Python, true and false are integers too. */
bool jinja_is_integer(const json_t *json);
bool jinja_is_number(const json_t *json);
/* These fail on any other type. */
int64_t jinja_as_integer(JinjaWork *work, JinjaValue value);
double jinja_as_real(JinjaWork *work, JinjaValue value);
Str jinja_as_string(JinjaWork *work, JinjaValue value);

/* bool(), str() and list(). */
bool jinja_truth(JinjaWork *work, JinjaValue value);
Str jinja_text(JinjaWork *work, JinjaValue value);
json_t *jinja_items(JinjaWork *work, JinjaValue value);
/* int() of a float. */
int64_t jinja_truncate(JinjaWork *work, double real);

JinjaValue jinja_binary(JinjaWork *work, Str sign, JinjaValue left, JinjaValue right);
bool jinja_compare(JinjaWork *work, Str sign, JinjaValue left, JinjaValue right);
/* Python's `format % arguments`. */
JinjaValue jinja_format(JinjaWork *work, Str format, json_t *arguments);

#endif
