#include "sbgen/explain.h"

#include "api/result.h"
#include "api/text.h"
#include "lint/registry.h"
#include "report/explain.h"

static const char *name_with_summary(const char *name, const char *text, const char **summary)
{
    if (summary)
        *summary = text;
    return name;
}

const char *sbgen_rule_name(size_t index, const char **summary)
{
    LIST_EACH (subject, subjects) {
        if (index-- == 0)
            return name_with_summary((*subject)->name, (*subject)->summary, summary);
        LIST_EACH (rule, (*subject)->rules)
            if (index-- == 0)
                return name_with_summary((*rule)->name, (*rule)->summary, summary);
    }
    return NULL;
}

static void require_known(Arena *arena, Str name)
{
    if (name.len && !is_rule_or_subject(name))
        arena_fail(arena, SBGEN_ERROR_USAGE, "%s", describe_unknown_rule(arena, name).ptr);
}

typedef struct {
    Str name;
    sbgen_format format;
    size_t columns;
} ExplainCall;

static Str make_explanation(Arena *arena, const void *argument)
{
    const ExplainCall *call = argument;
    require_known(arena, call->name);
    Buf out = buf_new(arena);
    Painter painter = painter_new(&out, call->format, call->columns);
    const Rule *rule = rule_named(call->name);
    if (call->format == SBGEN_FORMAT_JSON)
        explain_json(&out, call->name);
    else if (rule)
        explain_rule(&painter, rule);
    else
        explain_list(&painter, call->name);
    return buf_str(&out);
}

sbgen_status sbgen_explain_wrapped(sbgen_text *output, const char *name, sbgen_format format,
                                   size_t columns, sbgen_error *error)
{
    return api_make_text(output, make_explanation, &(ExplainCall){str_of(name), format, columns},
                         error);
}

sbgen_status sbgen_explain(sbgen_text *output, const char *name, sbgen_format format,
                           sbgen_error *error)
{
    return sbgen_explain_wrapped(output, name, format, 0, error);
}

static const sbgen_rule *rule_of(Arena *arena, const Subject *subject, const Rule *rule)
{
    return ARENA_COPY(arena, sbgen_rule,
                      {rule->name, subject->name, rule->severity, rule->fix, rule->summary,
                       rule->explanation, rule->example.bad, rule->example.good, rule->is_opt_in});
}

static void *find_rules(Arena *arena, const void *argument)
{
    Str name = str_of(argument);
    require_known(arena, name);
    VEC(const sbgen_rule *) list = {0};
    LIST_EACH (subject, subjects)
        LIST_EACH (rule, (*subject)->rules)
            if (!name.len || rule_answers_to(*rule, name))
                VEC_PUSH(arena, list, rule_of(arena, *subject, *rule));
    VEC_PUSH(arena, list, NULL);
    sbgen_rules result = {list.items, list.count - 1};
    return api_result(arena, &result, sizeof result);
}

sbgen_status sbgen_rules_find(sbgen_rules **rules, const char *name, sbgen_error *error)
{
    return arena_make_handle(rules, find_rules, name, error);
}

void sbgen_rules_free(sbgen_rules *rules)
{
    api_result_free(rules);
}
