#include "lint/change_edit.h"

#include "lint/directive_edit.h"

static bool edit(Finding *finding, const Request *request, const Change *change)
{
    OptionId old = change_old_option(change);
    if (!change->after)
        return directive_unset(finding, change->safety, request, old);
    Str value = change->after->argument->value;
    if (old != change->option && !change->before->replaced)
        return directive_replace(finding, change->safety, change->before->argument, change->option,
                                 value);
    return (old == change->option || directive_unset(finding, change->safety, request, old)) &&
           directive_set(finding, change->safety, request, change->option, value);
}

bool finding_edit_changes(Finding *finding, const Request *request, const ChangeList *changes)
{
    Finding edited = *finding;
    VEC_EACH (change, *changes)
        if (!edit(&edited, request, change))
            return false;
    *finding = edited;
    return true;
}

static Str advise(Arena *arena, const Change *change)
{
    const Option *old = option_get(change_old_option(change));
    if (!change->after)
        return str_format(arena, "remove --%s", old->name.ptr);
    Str text = directive_text(arena, change->option, change->after->argument->value);
    if (old->id != change->option)
        return str_format(arena, "write %.*s in place of --%s", STR_ARG(text), old->name.ptr);
    return str_format(arena, "%s %.*s", change->before ? "write" : "add", STR_ARG(text));
}

Str changes_advice(Arena *arena, const ChangeList *changes)
{
    StrList parts = {0};
    VEC_EACH (change, *changes)
        VEC_PUSH(arena, parts, advise(arena, change));
    return str_join(arena, &parts, "and");
}
