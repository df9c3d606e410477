#include "job/normalise/change.h"

#include "job/option_groups.h"

static Str both_reasons(Arena *arena, Str first, Str second)
{
    if (str_contains(second, str_cstring(arena, first)))
        return second;
    return str_format(arena, "%.*s; %.*s", STR_ARG(first), STR_ARG(second));
}

/* Folds a change into the one that followed it. */
static void absorb(Change *later, const Change *earlier)
{
    later->before = earlier->before;
    if (earlier->safety > later->safety)
        later->safety = earlier->safety;
}

static bool makes_a_difference(const Change *change)
{
    if (!change->before || !change->after)
        return change->before != change->after;
    return !str_equal(change->before->argument->value, change->after->argument->value);
}

static ChangeList one_for_each_option(Arena *arena, const Change *latest)
{
    ChangeList newest_first = {0}, changes = {0};
    for (const Change *change = latest; change; change = change->earlier) {
        Change folded = *change;
        VEC_EACH (later, newest_first)
            if (later->option == change->option) {
                folded = *later;
                later->option = OPT_NONE;
                absorb(&folded, change);
                /* Each change of --gres is about another of its items. */
                if (change->option == OPT_GRES)
                    folded.reason = both_reasons(arena, change->reason, folded.reason);
            }
        VEC_PUSH(arena, newest_first, folded);
    }
    for (size_t i = newest_first.count; i--;)
        if (newest_first.items[i].option && makes_a_difference(&newest_first.items[i]))
            VEC_PUSH(arena, changes, newest_first.items[i]);
    return changes;
}

static bool merge_with_addition(Arena *arena, ChangeList *changes, const Change *removal)
{
    const OptionId *alternatives = alternatives_of(removal->before);
    VEC_EACH (addition, *changes)
        if (alternatives && !addition->before && alternatives_of(addition->after) == alternatives) {
            absorb(addition, removal);
            addition->reason = both_reasons(arena, removal->reason, addition->reason);
            return true;
        }
    return false;
}

/* Where an option was added and then written in another way, its reason still counts. */
static void keep_first_reason(ChangeList *changes, const Change *first)
{
    const OptionId *alternatives = alternatives_of(first->after);
    VEC_EACH (change, *changes)
        if (change->option == first->option)
            return;
    VEC_EACH (addition, *changes)
        if (alternatives && !addition->before && alternatives_of(addition->after) == alternatives) {
            absorb(addition, first);
            addition->reason = first->reason;
        }
}

ChangeList changes_net(Arena *arena, const Change *latest)
{
    ChangeList all = one_for_each_option(arena, latest), net = {0};
    for (const Change *change = latest; change; change = change->earlier)
        if (!change->before && change->after && change->safety == SBGEN_FIX_UNSAFE)
            keep_first_reason(&all, change);
    VEC_EACH (change, all)
        if (!change->after && merge_with_addition(arena, &all, change))
            change->option = OPT_NONE;
    VEC_EACH (change, all)
        if (change->option)
            VEC_PUSH(arena, net, *change);
    return net;
}
