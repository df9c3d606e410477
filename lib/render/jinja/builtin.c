#include "render/jinja/builtin.h"

/* The rest of what Jinja2 has. Any other name is a fault there too. */
static const char *const other_filters[] = {
    "attr",           "batch",       "capitalize", "center",   "dictsort", "e",        "escape",
    "filesizeformat", "forceescape", "groupby",    "indent",   "items",    "map",      "pprint",
    "random",         "reject",      "rejectattr", "reverse",  "safe",     "select",   "selectattr",
    "slice",          "sort",        "striptags",  "title",    "tojson",   "truncate", "unique",
    "urlencode",      "urlize",      "wordcount",  "wordwrap", "xmlattr",  NULL};
static const char *const other_tests[] = {
    "callable", "eq",     "equalto",  "escaped", "filter",   "ge",    "greaterthan",
    "gt",       "in",     "iterable", "le",      "lessthan", "lower", "lt",
    "ne",       "sameas", "sequence", "test",    "upper",    NULL};
static const char *const other_functions[] = {"cycler", "dict",      "joiner",
                                              "lipsum", "namespace", NULL};

const JinjaBuiltin *jinja_builtin(JinjaWork *work, JinjaRole role, Str name)
{
    static const JinjaBuiltin *const tables[] = {jinja_number_builtins, jinja_text_builtins,
                                                 jinja_list_builtins, jinja_test_builtins, NULL};
    static const struct {
        const char *noun;
        const char *const *others;
    } roles[] = {
        [JINJA_FILTER] = {"filter", other_filters},
        [JINJA_TEST] = {"test", other_tests},
        [JINJA_METHOD] = {"method", NULL},
        [JINJA_FUNCTION] = {"function", other_functions},
    };
    LIST_EACH (table, tables)
        for (const JinjaBuiltin *builtin = *table; builtin->name; builtin++)
            if (builtin->role == role && str_is(name, builtin->name))
                return builtin;
    if (!roles[role].others || str_is_any(name, roles[role].others))
        jinja_fail(work, JINJA_UNSUPPORTED, "the %s '%.*s' is not supported", roles[role].noun,
                   STR_ARG(name));
    jinja_fail(work, JINJA_SYNTAX, "Jinja has no %s '%.*s'", roles[role].noun, STR_ARG(name));
}
