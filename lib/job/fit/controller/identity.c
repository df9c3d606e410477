/* The account, QOS and reservation that a job runs under, and where these let it in. */
#include "cluster/accounting/reservation.h"
#include "job/fit/controller/controller.h"

static Obstacle refusal(ObstacleKind kind, OptionId option, Str name)
{
    return (Obstacle){.kind = kind,
                      SBGEN_VERDICT_REJECTED,
                      .option = option,
                      .place = {0, name.len},
                      .name = name};
}

static Obstacle barred_from(const Partition *partition, ObstacleKind kind, OptionId option,
                            Str name)
{
    Obstacle obstacle = refusal(kind, option, name);
    obstacle.partition = partition;
    return obstacle;
}

static bool has_account(const AssociationList *associations, Str account)
{
    VEC_EACH (each, *associations)
        if (str_equal_nocase((*each)->account, account))
            return true;
    return false;
}

static Obstacle lacks_association(const JobRecord *job, const Partition *partition)
{
    const Accounting *accounting = &job->cluster->accounting;
    Str account = job->identity.account;
    if (!accounting->own.count)
        return refusal(OBSTACLE_NO_ACCOUNT, OPT_ACCOUNT, accounting->user.name);
    return !account.len || has_account(&accounting->own, account)
               ? barred_from(partition, OBSTACLE_ACCOUNT_ELSEWHERE, OPT_ACCOUNT, account)
               : refusal(OBSTACLE_UNKNOWN_ACCOUNT, OPT_ACCOUNT, account);
}

static Obstacle find_own_association(JobRecord *job)
{
    const Accounting *accounting = &job->cluster->accounting;
    JobIdentity *identity = &job->identity;
    PartitionList open = partitions_open(job);
    VEC_EACH (partition, open) {
        Str name = (*partition)->name;
        AssociationList found =
            accounting_associations(job->arena, accounting, identity->account, name);
        if (!found.count && !job->cluster->ignores_associations)
            return lacks_association(job, *partition);
        if (!found.count)
            found = accounting_associations(job->arena, accounting, (Str){0}, name);
        const Association *only = found.count == 1 ? found.items[0] : NULL;
        if (found.count <= 1 && identity->association && identity->association != only)
            return barred_from(*partition, OBSTACLE_ASSOCIATIONS_DIFFER, OPT_PARTITION,
                               identity->association->account);
        if (!found.count) {
            identity->has_no_association = true;
            break;
        }
        identity->association = only ? only : identity->association;
    }
    return (Obstacle){0};
}

static Obstacle find_association(JobRecord *job)
{
    const Accounting *accounting = &job->cluster->accounting;
    JobIdentity *identity = &job->identity;
    if (request_is_unknown(job->request, OPT_ACCOUNT))
        return (Obstacle){0};
    Str named = request_text(job->request, OPT_ACCOUNT);
    identity->account = named.len ? named : accounting->user.default_account;
    Obstacle obstacle = {0};
    if (job->assumed_association)
        identity->association = job->assumed_association;
    else if (accounting_knows_user(accounting))
        obstacle = find_own_association(job);
    else if (named.len && accounting->lists_all_users && !job->cluster->ignores_associations &&
             !accounting_account(job->arena, accounting, named) &&
             !has_account(&accounting->distinct, named))
        obstacle = refusal(OBSTACLE_UNKNOWN_ACCOUNT, OPT_ACCOUNT, named);
    if (identity->association)
        identity->account = identity->association->account;
    return obstacle;
}

static Obstacle check_qos(const JobRecord *job, const Qos *qos, Str name)
{
    const Cluster *cluster = job->cluster;
    StrList allowed = association_qos_names(job->arena, job->identity.association);
    if (!cluster->ignores_qos_access && !qos && cluster->qos.count && !names_have(&allowed, name))
        return refusal(OBSTACLE_UNKNOWN_QOS, OPT_QOS, name);
    if (!cluster->ignores_qos_access && allowed.count && !names_have(&allowed, name))
        return refusal(OBSTACLE_QOS_NOT_ALLOWED, OPT_QOS, name);
    if (qos && qos->is_for_partition_only)
        return refusal(OBSTACLE_QOS_OF_PARTITION, OPT_QOS, name);
    if (qos_has_flag(qos, "RequiresReservation") && !request_has(job->request, OPT_RESERVATION))
        return refusal(OBSTACLE_QOS_RESERVATION, OPT_QOS, name);
    return (Obstacle){0};
}

/* Each of a list must be valid. Which one the job gets is left open. */
static Obstacle check_qos_list(const JobRecord *job, Str list)
{
    if (!job->cluster->ignores_qos_access && !release_has(job->release, FACT_QOS_LISTS))
        return refusal(OBSTACLE_QOS_LIST, OPT_QOS, list);
    for (Str rest = list, name; str_next_field(&rest, ',', &name);) {
        Obstacle obstacle = name.len
                                ? check_qos(job, cluster_qos(job->arena, job->cluster, name), name)
                                : (Obstacle){0};
        obstacle.place = span_of(list, name);
        if (obstacle.kind)
            return obstacle;
    }
    return (Obstacle){0};
}

static Obstacle find_qos(JobRecord *job)
{
    const Cluster *cluster = job->cluster;
    JobIdentity *identity = &job->identity;
    Str name = job->assumed_qos.len ? job->assumed_qos : request_text(job->request, OPT_QOS);
    if (!request_has(job->request, OPT_QOS))
        name = association_default_qos(
            job->arena, &cluster->accounting,
            identity->has_no_association
                ? accounting_account(job->arena, &cluster->accounting, STR("root"))
                : identity->association);
    if (str_has(name, ','))
        return cluster->qos.count ? check_qos_list(job, name) : (Obstacle){0};
    if (!name.len)
        return (Obstacle){0};
    identity->qos_name = name;
    identity->qos = cluster_qos(job->arena, cluster, name);
    identity->has_no_qos = !identity->qos && cluster->qos.count && cluster->ignores_qos_access &&
                           request_has(job->request, OPT_QOS);
    return check_qos(job, identity->qos, name);
}

static Answer is_within(const JobRecord *job, const StrList *accounts)
{
    const JobIdentity *identity = &job->identity;
    const Association *association =
        identity->association
            ? identity->association
            : accounting_account(job->arena, &job->cluster->accounting, identity->account);
    if (names_have(accounts, identity->account))
        return ANSWER_YES;
    return association ? association_is_within(association, accounts) : ANSWER_UNKNOWN;
}

static Answer is_in_group(const User *user, const StrList *groups)
{
    VEC_EACH (group, user->groups)
        if (str_list_has(groups, *group))
            return ANSWER_YES;
    return user->groups.count ? ANSWER_NO : ANSWER_UNKNOWN;
}

static bool is_account_kept_out(const JobRecord *job, const StrList *list)
{
    StrList accounts = {0};
    VEC_EACH (name, *list)
        VEC_PUSH(job->arena, accounts, str_from(*name, str_starts(*name, "-")));
    if (!accounts.count || !job->identity.account.len)
        return false;
    if (job->cluster->ignores_associations)
        return !reservation_list_admits(list, job->identity.account);
    return is_within(job, &accounts) == (str_starts(list->items[0], "-") ? ANSWER_YES : ANSWER_NO);
}

static Obstacle check_reservation_access(const JobRecord *job)
{
    const Reservation *reservation = job->identity.reservation;
    const User *user = &job->cluster->accounting.user;
    Obstacle obstacle = refusal(OBSTACLE_RESERVATION_DENIED, OPT_RESERVATION, reservation->name);
    if (reservation_has_flag(reservation, "TIME_FLOAT"))
        obstacle.type = STR("any job");
    else if (str_is(user->name, "root"))
        return (Obstacle){0};
    else if (user->name.len &&
             (!job->cluster->accounting.is_user_guessed || job->cluster->accounting.own.count) &&
             (reservation->groups.count
                  ? is_in_group(user, &reservation->groups) == ANSWER_NO
                  : !reservation_list_admits(&reservation->users, user->name)))
        obstacle.type = str_format(job->arena, "the user %.*s", STR_ARG(user->name));
    else if (is_account_kept_out(job, &reservation->accounts))
        obstacle.type = str_format(job->arena, "the account %.*s", STR_ARG(job->identity.account));
    return obstacle.type.len ? obstacle : (Obstacle){0};
}

Obstacle identity_resolve(JobRecord *job)
{
    const Cluster *cluster = job->cluster;
    /* The partition of all nodes stands for hardware alone. */
    if (job->partitions.count && !job->partitions.items[0]->name.len)
        return (Obstacle){0};
    Obstacle obstacle = find_association(job);
    if (!obstacle.kind)
        obstacle = find_qos(job);
    if (!obstacle.kind && cluster->needs_wckey && cluster->accounting.user.has_no_wckey &&
        !request_has(job->request, OPT_WCKEY))
        obstacle = refusal(OBSTACLE_NO_WCKEY, OPT_WCKEY, (Str){0});
    if (!obstacle.kind && job->identity.reservation)
        obstacle = check_reservation_access(job);
    return obstacle;
}

static bool bars(const StrList *allowed, const StrList *denied, Str name)
{
    return name.len && (allowed->count ? !names_have(allowed, name) : names_have(denied, name));
}

/* Where associations are not enforced, Slurm swaps an account that is not the user's for the
 * user's default. */
static bool account_may_be_replaced(const JobRecord *job)
{
    const Cluster *cluster = job->cluster;
    return cluster->has_accounting && cluster->ignores_associations &&
           !accounting_knows_user(&cluster->accounting);
}

static Obstacle account_access(const JobRecord *job, const Partition *partition)
{
    const StrList *allowed = &partition->allow_accounts, *denied = &partition->deny_accounts;
    Str account = job->identity.account;
    if (!account.len || (!allowed->count && !denied->count) || names_have(allowed, account))
        return (Obstacle){0};
    Obstacle obstacle = barred_from(partition, OBSTACLE_ACCOUNT_DENIED, OPT_ACCOUNT, account);
    Answer within = is_within(job, allowed->count ? allowed : denied);
    bool is_barred = allowed->count ? within != ANSWER_YES : within == ANSWER_YES;
    is_barred &= !job->cluster->ignores_associations;
    if (!is_barred && !bars(allowed, denied, account))
        return (Obstacle){0};
    if (!release_has(job->release, FACT_SUB_ACCOUNTS_ARE_ALLOWED))
        is_barred = bars(allowed, denied, account);
    else if (within == ANSWER_UNKNOWN)
        obstacle.doubt = "It may be a sub-account of an allowed account";
    if (account_may_be_replaced(job))
        obstacle.doubt = "If this account is not yours, Slurm uses your default account";
    return is_barred ? obstacle : (Obstacle){0};
}

Obstacle partition_group_access(const JobRecord *job, const Partition *partition)
{
    const User *user = &job->cluster->accounting.user;
    if (!partition->allow_groups.count || str_is(user->name, "root") ||
        is_in_group(user, &partition->allow_groups) != ANSWER_NO)
        return (Obstacle){0};
    return barred_from(partition, OBSTACLE_GROUP_DENIED, OPT_PARTITION, user->name);
}

Obstacle partition_access(const JobRecord *job, const Partition *partition)
{
    Obstacle obstacle = partition_group_access(job, partition);
    if (!obstacle.kind && bars(&partition->allow_qos, &partition->deny_qos, job->identity.qos_name))
        obstacle = barred_from(partition, OBSTACLE_QOS_DENIED, OPT_QOS, job->identity.qos_name);
    if (!obstacle.kind)
        obstacle = account_access(job, partition);
    return obstacle;
}

bool partition_admits_user(Arena *arena, const Cluster *cluster, const Partition *partition,
                           Release *release)
{
    JobRecord job = {arena, cluster, .release = release};
    if (!cluster->accounting.own.count || cluster->ignores_associations)
        return !partition_group_access(&job, partition).kind;
    VEC_EACH (own, cluster->accounting.own) {
        if ((*own)->partition.len && !str_equal_nocase((*own)->partition, partition->name))
            continue;
        StrList names =
            cluster->ignores_qos_access ? (StrList){0} : association_qos_names(arena, *own);
        for (size_t i = 0; i == 0 || i < names.count; i++) {
            Str qos = names.count ? names.items[i] : (Str){0};
            job.identity = (JobIdentity){(*own)->account, qos, .association = *own};
            Obstacle obstacle = partition_access(&job, partition);
            if (!obstacle.kind || obstacle.doubt)
                return true;
        }
    }
    return false;
}
