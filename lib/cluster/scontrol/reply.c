#include "cluster/scontrol/reply.h"

#include "cluster/accounting/reservation.h"
#include "cluster/accounting/tables.h"
#include "cluster/scontrol/records.h"
#include "cluster/sources.h"

static const char *const commands[OUTPUT_COUNT] = {
    [OUTPUT_CONFIG] = "scontrol show config",
    [OUTPUT_NODES] = "scontrol show node",
    [OUTPUT_PARTITIONS] = "scontrol show partition",
    [OUTPUT_RESERVATIONS] = "scontrol show reservation",
    [OUTPUT_QOS] = "sacctmgr show qos",
    [OUTPUT_ACCOUNTS] = "sacctmgr show assoc",
    [OUTPUT_ASSOCIATIONS] = "sacctmgr show assoc",
    [OUTPUT_USERS] = "sacctmgr show user",
};

static const ConfFile *file_of(Arena *arena, const Reply *reply, Output output)
{
    return ARENA_COPY(arena, ConfFile, {commands[output], reply->outputs[output]});
}

Str reply_setting(const Reply *controller, const char *key)
{
    for (Str rest = controller->outputs[OUTPUT_CONFIG], line; str_next_line(&rest, &line);) {
        if (!str_take(&line, key))
            continue;
        line = str_trim(line);
        if (str_take(&line, "="))
            return record_value_is_blank(str_trim(line)) ? (Str){0} : str_trim(line);
    }
    return (Str){0};
}

bool reply_has_database(const Reply *controller)
{
    return !controller->failure.len &&
           str_ends(reply_setting(controller, "AccountingStorageType"), "slurmdbd");
}

ClusterBuilder *reply_load_cluster(Arena *arena, const Reply *controller)
{
    if (!controller->outputs[OUTPUT_NODES].len || !controller->outputs[OUTPUT_PARTITIONS].len)
        arena_fail(arena, SBGEN_ERROR_IO, "scontrol does not show the nodes and partitions%s%.*s",
                   controller->refusal.len ? ": " : "", STR_ARG(controller->refusal));
    ConfFile *files = ARENA_ARRAY(arena, ConfFile, OUTPUT_COUNT);
    size_t count = 0;
    for (Output output = OUTPUT_CONFIG; output <= OUTPUT_PARTITIONS; output++)
        files[count++] = *file_of(arena, controller, output);
    return scontrol_load(arena, files, count);
}

/* scontrol prints a partition that lifts the cluster's limit on memory like one that inherits it.
 */
static void keep_lifted_memory_limit(Partition *live, const Partition *configured)
{
    if (configured && !live->memory.max_per_node && !live->memory.max_per_cpu &&
        (configured->memory.max_per_node == NO_LIMIT || configured->memory.max_per_cpu == NO_LIMIT))
        live->memory.max_per_node = NO_LIMIT;
}

void reply_apply_partitions(Arena *arena, const Reply *controller, ClusterBuilder *builder)
{
    Cluster *cluster = &builder->cluster, configured = *cluster;
    if (!controller->outputs[OUTPUT_PARTITIONS].len)
        return;
    Map by_name = {0}, live = {0};
    VEC_EACH (partition, configured.partitions)
        *map_slot(arena, &by_name, partition->name) = partition;
    memset(&cluster->partitions, 0, sizeof cluster->partitions);
    scontrol_add_partitions(arena, builder, file_of(arena, controller, OUTPUT_PARTITIONS));
    VEC_EACH (partition, cluster->partitions) {
        keep_lifted_memory_limit(partition, map_get(&by_name, partition->name));
        map_add(arena, &live, partition->name);
    }
    /* A controller that has not read this slurm.conf yet is about to have its new partitions. */
    if (!str_is(reply_setting(controller, "HASH_VAL"), "Match"))
        VEC_EACH (partition, configured.partitions)
            if (!map_get(&live, partition->name))
                VEC_PUSH(arena, cluster->partitions, *partition);
}

static void apply_user(Arena *arena, const Reply *reply, User *user)
{
    if (reply->outputs[OUTPUT_USER_NAME].len)
        user->name = reply->outputs[OUTPUT_USER_NAME];
    StrList groups = {0};
    for (Str rest = reply->outputs[OUTPUT_GROUPS], group; str_next_word(&rest, &group);)
        VEC_PUSH(arena, groups, group);
    user->groups = groups.count ? groups : user->groups;
}

static void apply_tables(Arena *arena, const Reply *reply, Cluster *cluster, bool is_own)
{
    Accounting *accounting = &cluster->accounting;
    *accounting = (Accounting){.user = accounting->user};
    for (Output output = OUTPUT_QOS; output <= OUTPUT_USERS; output++)
        if (reply->outputs[output].len &&
            !accounting_tables_read(arena, cluster, file_of(arena, reply, output)))
            arena_fail(arena, SBGEN_ERROR_INPUT, "`%s` printed no table", commands[output]);
    bool has_any = false;
    VEC_EACH (association, accounting->associations)
        has_any |= association->user.len > 0;
    accounting->user.has_no_account = is_own && reply->outputs[OUTPUT_ASSOCIATIONS].len && !has_any;
}

void reply_apply(Arena *arena, const Reply *reply, Cluster *cluster, bool is_own)
{
    apply_user(arena, reply, &cluster->accounting.user);
    if (reply->outputs[OUTPUT_RESERVATIONS].len) {
        memset(&cluster->reservations, 0, sizeof cluster->reservations);
        reservations_read(arena, cluster, file_of(arena, reply, OUTPUT_RESERVATIONS));
        cluster->lists_reservations &=
            is_own || !str_contains(reply_setting(reply, "PrivateData"), "reservations");
    }
    if (reply->outputs[OUTPUT_QOS].len)
        apply_tables(arena, reply, cluster, is_own);
}
