#include "lint/registry.h"

const Rule *rule_named(Str name)
{
    LIST_EACH (subject, subjects)
        LIST_EACH (rule, (*subject)->rules)
            if (str_is(name, (*rule)->name))
                return *rule;
    return NULL;
}

const Subject *subject_named(Str name)
{
    LIST_EACH (subject, subjects)
        if (str_is(name, (*subject)->name))
            return *subject;
    return NULL;
}

static bool subject_has(const Subject *subject, const Rule *wanted)
{
    LIST_EACH (rule, subject->rules)
        if (*rule == wanted)
            return true;
    return false;
}

const Subject *subject_of(const Rule *rule)
{
    const Subject *const *subject = subjects;
    while (subject[1] && !subject_has(*subject, rule))
        subject++;
    return *subject;
}

bool rule_answers_to(const Rule *rule, Str name)
{
    if (str_is(name, rule->name))
        return true;
    const Subject *subject = subject_named(name);
    return subject && subject_has(subject, rule);
}

bool is_rule_or_subject(Str name)
{
    return subject_named(name) || rule_named(name);
}

Suggestion nearest_rule_or_subject(Str name)
{
    Suggestion suggestion = suggestion_for(name);
    LIST_EACH (subject, subjects) {
        suggestion_consider(&suggestion, str_of((*subject)->name));
        LIST_EACH (rule, (*subject)->rules)
            suggestion_consider(&suggestion, str_of((*rule)->name));
    }
    return suggestion;
}

Str describe_unknown_rule(Arena *arena, Str name)
{
    Str nearest = nearest_rule_or_subject(name).best;
    if (nearest.len)
        return str_format(arena, "no rule is named `%.*s`; did you mean `%.*s`?", STR_ARG(name),
                          STR_ARG(nearest));
    return str_format(arena, "no rule is named `%.*s`; `sbgen explain` lists them", STR_ARG(name));
}
