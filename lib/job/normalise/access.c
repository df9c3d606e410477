#include "job/normalise/access.h"

#include "job/fit/choices.h"

bool draft_may_choose(const Draft *draft, OptionId id)
{
    const Setting *named = draft->request.settings[id];
    return draft_accepts(draft, id) && (!named || named->argument->origin == ORIGIN_CONFIGURATION ||
                                        named->argument->origin == ORIGIN_DIRECTIVE);
}

static Str other_accounts(const Draft *draft, Str chosen)
{
    StrList all = user_accounts(draft->arena, &draft->cluster->accounting), others = {0};
    VEC_EACH (account, all)
        if (!str_equal_nocase(*account, chosen))
            VEC_PUSH(draft->arena, others, *account);
    return str_join(draft->arena, &others, "and");
}

static void name_default_account(Draft *draft, Str account)
{
    Str others = other_accounts(draft, account);
    if (others.len && account.len && !draft->is_script &&
        !request_has(&draft->request, OPT_ACCOUNT) && draft_accepts(draft, OPT_ACCOUNT))
        draft_set(draft, SBGEN_FIX_UNSAFE, OPT_ACCOUNT, account,
                  str_format(draft->arena,
                             "your default account pays for the job. You also have %s",
                             others.ptr));
}

static void apply(Draft *draft, AccessChoice choice, Str account)
{
    Arena *arena = draft->arena;
    if (choice.account.len)
        draft_set(
            draft, SBGEN_FIX_UNSAFE, OPT_ACCOUNT, choice.account,
            account.len
                ? str_format(
                      arena,
                      "the account %.*s cannot run the job. Check that %.*s should pay for it",
                      STR_ARG(account), STR_ARG(choice.account))
                : str_format(arena, "it can run the job. Check that it should pay, and not %s",
                             other_accounts(draft, choice.account).ptr));
    if (!choice.qos.len)
        return;
    const Qos *qos = cluster_qos(arena, draft->cluster, choice.qos);
    bool is_usual = !qos || str_is(qos->usage_factor, "1");
    draft_set(draft, SBGEN_FIX_UNSAFE, OPT_QOS, choice.qos,
              str_format(arena, "the job cannot run with %s QOS%s%.*s",
                         request_has(&draft->request, OPT_QOS) ? "its own" : "your default",
                         is_usual ? "" : ". This one multiplies the cost by ",
                         STR_ARG(is_usual ? (Str){0} : qos->usage_factor)));
}

Candidate *candidate_with_access(Draft draft, CandidateMaker *make, bool or_nearest)
{
    if (!draft.cluster || !draft.cluster->accounting.own.count)
        return make(draft, or_nearest);
    Str account = request_has(&draft.request, OPT_ACCOUNT)
                      ? request_text(&draft.request, OPT_ACCOUNT)
                      : draft.cluster->accounting.user.default_account;
    Candidate *first = make(draft, or_nearest), *found = first;
    AccessChoices choices = access_choices(draft.arena, draft.cluster, account);
    bool pays = account.len || request_has(&draft.request, OPT_ACCOUNT) || draft.is_script;
    for (size_t i = 0; i < choices.count && !(found->runs && (pays || found != first)); i++) {
        AccessChoice choice = choices.items[i];
        if (i == MOST_ACCESS_CHOICES) {
            arena_note_limit(
                draft.arena,
                "only %d pairs of account and QOS were tried. To try another, give --account and --qos",
                MOST_ACCESS_CHOICES);
            break;
        }
        if ((choice.account.len && !draft_may_choose(&draft, OPT_ACCOUNT)) ||
            (choice.qos.len && !draft_may_choose(&draft, OPT_QOS)) ||
            (!choice.account.len && str_equal_nocase(choice.qos, first->fit.identity.qos_name) &&
             draft.cluster->accounting.own.count == 1))
            continue;
        Draft other = draft;
        apply(&other, choice, account);
        found = make(other, false);
    }
    found = found->runs ? found : first;
    if (found->runs)
        name_default_account(&found->draft, account);
    return found;
}

static bool is_for_staff(Arena *arena, Str qos)
{
    static const char *const words[] = {"adm", "maint", "root", "staff", "reserv", NULL};
    return str_contains_any(str_lower(arena, qos), words);
}

/* A user's default QOS may well be one of several, so then only the partition's namesake is named,
 * unless the partition was not the user's choice. */
static StrList likely_qos(const Draft *draft, const Partition *partition)
{
    const Setting *named = draft->request.settings[OPT_PARTITION];
    bool was_chosen = named && named->argument->origin == ORIGIN_DERIVED;
    StrList likely = {0};
    if (names_have(&partition->allow_qos, STR("normal")) || (draft->is_script && !was_chosen))
        return likely;
    if (names_have(&partition->allow_qos, partition->name))
        VEC_PUSH(draft->arena, likely, str_lower(draft->arena, partition->name));
    VEC_EACH (name, partition->allow_qos)
        if (partition->allow_qos.count == 1 || (was_chosen && !is_for_staff(draft->arena, *name)))
            VEC_PUSH(draft->arena, likely, *name);
    return likely;
}

void name_required_qos(Draft *draft)
{
    const Partition *partition = draft_partition(draft);
    if (!partition || !partition->allow_qos.count || draft->cluster->accounting.own.count ||
        request_has(&draft->request, OPT_QOS) || !draft_accepts(draft, OPT_QOS) ||
        str_has(draft_partition_names(draft), ','))
        return;
    Str reason = str_format(
        draft->arena, "partition %.*s takes only the QOS %s. Check that you may use it",
        STR_ARG(partition->name), str_join(draft->arena, &partition->allow_qos, "and").ptr);
    StrList likely = likely_qos(draft, partition);
    for (size_t i = 0; i < likely.count && i < MOST_ACCESS_CHOICES; i++) {
        Draft named = *draft;
        draft_set(&named, SBGEN_FIX_UNSAFE, OPT_QOS, likely.items[i], reason);
        if (draft_adopt_if_it_runs(draft, &named))
            return;
    }
}
