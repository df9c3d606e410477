#include "cluster/conf/values.h"

#include "cluster/field.h"
#include "cluster/node.h"

static bool note_value(ClusterBuilder *builder, const ConfEntry *entry, bool is_sound)
{
    if (!is_sound && !builder->malformed)
        builder->malformed = entry;
    return is_sound;
}

static bool read_fields(Arena *arena, ClusterBuilder *builder, const ConfLine *line,
                        const Field *fields, void *record)
{
    bool is_sound = !line->defaults || read_fields(arena, builder, line->defaults, fields, record);
    VEC_EACH (entry, line->entries) {
        const Field *field = field_for_slurm_key(fields, entry->key);
        if (field)
            is_sound &= note_value(builder, entry, field_set(arena, field, record, entry->value));
    }
    return is_sound;
}

bool entry_hosts(Arena *arena, const ConfEntry *entry, Hostlist *hosts)
{
    bool is_name = entry && entry == entry->line->entries.items && entry->line->repeats;
    StrList repeats = is_name ? *entry->line->repeats : (StrList){0};
    *hosts = (Hostlist){0};
    VEC_RESERVE(arena, *hosts, 1 + repeats.count);
    bool is_sound = !hostlist_parse(arena, hosts, entry_value(entry));
    VEC_EACH (name, repeats) {
        is_sound &= !hostlist_parse(arena, hosts, *name);
        cluster_count_ranges(arena, &(size_t){0}, hosts);
    }
    hosts->count = is_sound ? hosts->count : 0;
    return is_sound;
}

void hosts_read(Arena *arena, ClusterBuilder *builder, const ConfEntry *entry, Hostlist *hosts)
{
    note_value(builder, entry, entry_hosts(arena, entry, hosts));
}

void builder_require_values(Arena *arena, const ClusterBuilder *builder)
{
    const ConfEntry *entry = builder->malformed;
    if (!entry)
        return;
    Str value = str_slice(entry->value, 0, 100);
    const char *problem = entry->known && entry->known->holds == HOLDS_HOSTS
                              ? hostlist_parse(arena, &(Hostlist){0}, entry->value)
                              : NULL;
    if (problem)
        conf_fail(arena, entry->line->file, entry->value_span, "in '%.*s', %s", STR_ARG(value),
                  problem);
    conf_fail_value(arena, entry->line->file, entry->value_span, entry->key, value);
}

/* Slurm ignores the key for a CPU wherever the one for a node is written, even as 0. */
static void prefer_per_node(const ConfLine *line, MemoryPolicy *memory)
{
    memory->default_per_cpu = conf_entry(line, "DefMemPerNode") ? 0 : memory->default_per_cpu;
    memory->max_per_cpu = conf_entry(line, "MaxMemPerNode") ? 0 : memory->max_per_cpu;
}

static void read_select(ClusterBuilder *builder, const ConfLine *settings)
{
    Cluster *cluster = &builder->cluster;
    const ConfEntry *type = conf_entry(settings, "SelectType");
    const ConfEntry *words = conf_entry(settings, "SelectTypeParameters");
    /* select/cray_aries wraps one of the others, and takes whole nodes unless told otherwise. */
    if (entry_has(type, "cons_tres") || entry_has(words, "other_cons_tres"))
        cluster->select = SELECT_CONS_TRES;
    else if (entry_has(type, "cons_res") || entry_has(words, "other_cons_res"))
        cluster->select = SELECT_CONS_RES;
    else if (type && note_value(builder, type, entry_has(type, "linear cray cray_aries")))
        cluster->select = SELECT_LINEAR;
    bool by_cpu = entry_has(words, "CR_CPU CR_CPU_Memory");
    bool by_socket = entry_has(words, "CR_Socket CR_Socket_Memory");
    bool names_unit = by_cpu || by_socket || entry_has(words, "CR_Core CR_Core_Memory");
    cluster->unit = by_cpu ? CONSUME_CPU : by_socket ? CONSUME_SOCKET : CONSUME_CORE;
    cluster->tracks_memory =
        entry_mentions(words, "_Memory") || (!names_unit && cluster->select != SELECT_LINEAR);
    cluster->one_task_per_core = entry_mentions(words, "ONE_TASK_PER_CORE");
    cluster->fills_sockets_in_order = entry_mentions(words, "CORE_DEFAULT_DIST_BLOCK");
    cluster->shards_may_span_gpus = entry_mentions(words, "MULTIPLE_SHARING_GRES_PJ");
}

static PartitionEnforcement enforcement_of(ClusterBuilder *builder, const ConfEntry *entry)
{
    bool is_on = entry != NULL;
    if (entry && !entry_has(entry, "ALL ANY"))
        note_value(builder, entry, field_parse_flag(entry->value, &is_on));
    return entry_has(entry, "ALL") ? ENFORCE_ALL : is_on ? ENFORCE_ANY : ENFORCE_NO;
}

static bool names_plugin(const ConfLine *settings, const char *key)
{
    return conf_value(settings, key).len && !str_ends(conf_value(settings, key), "none");
}

static void read_accounting(Cluster *cluster, const ConfLine *settings)
{
    const ConfEntry *enforce = conf_entry(settings, "AccountingStorageEnforce"),
                    *priority = conf_entry(settings, "PriorityFlags");
    cluster->has_accounting = names_plugin(settings, "AccountingStorageType");
    cluster->enforces_safe_limits = entry_has(enforce, "safe all");
    cluster->needs_wckey = entry_has(enforce, "wckeys all");
    cluster->ignores_qos_limits = !entry_has(enforce, "limits limit safe all 2");
    cluster->ignores_qos_access = !entry_has(enforce, "qos all");
    cluster->ignores_associations = cluster->ignores_qos_limits && cluster->ignores_qos_access &&
                                    !entry_has(enforce, "associations wckeys 1");
    cluster->billing = entry_has(priority, "MAX_TRES_GRES") ? BILLING_LARGEST_AND_GRES
                       : entry_has(priority, "MAX_TRES")    ? BILLING_LARGEST
                                                            : BILLING_SUM;
}

void settings_read(Arena *arena, ClusterBuilder *builder, const ConfLine *settings)
{
    static const Field builder_fields[] = {
        SLURM_FIELD(ClusterBuilder, "MaxNodeCount", NUMBER, max_node_count),
        SLURM_FIELD(ClusterBuilder, "PluginDir", TEXT, plugin_directories),
        {0},
    };
    Cluster *cluster = &builder->cluster;
    read_fields(arena, builder, settings, cluster_fields, cluster);
    read_fields(arena, builder, settings, builder_fields, builder);
    prefer_per_node(settings, &cluster->memory);
    read_select(builder, settings);
    cluster->enforce_partition_limits =
        enforcement_of(builder, conf_entry(settings, "EnforcePartLimits"));
    cluster->has_submit_filter =
        names_plugin(settings, "JobSubmitPlugins") || names_plugin(settings, "CliFilterPlugins");
    builder->filters_only_in_cli_script =
        !names_plugin(settings, "JobSubmitPlugins") &&
        str_is(plugin_name(conf_value(settings, "CliFilterPlugins")), "lua") &&
        !entry_mentions(conf_entry(settings, "CliFilterParameters"), "lua_path");
    cluster->has_default_mpi = names_plugin(settings, "MpiDefault");
    cluster->has_spank = names_plugin(settings, "PlugStackConfig");
    cluster->has_changeable_features = names_plugin(settings, "NodeFeaturesPlugins");
    read_accounting(cluster, settings);
    Str preemption = conf_value(settings, "PreemptMode");
    cluster->preemption_off =
        !preemption.len || str_is_nocase(preemption, "OFF") || str_is_nocase(preemption, "CLUSTER");
    cluster->nodes_report_hardware = entry_has(conf_entry(settings, "FastSchedule"), "0");

    const ConfEntry *controller = conf_entry(settings, "SlurmctldParameters");
    cluster->step_manager_off = !entry_mentions(controller, "enable_stepmgr");
    cluster->expedited_requeue_off = !entry_mentions(controller, "enable_expedited_requeue");
    Str frequency = conf_value(settings, "CpuFreqDef"),
        governors = conf_value(settings, "CpuFreqGovernors");
    cluster->default_cpu_frequency_off = !frequency.len || str_is(frequency, "Unknown");
    cluster->cpu_governors = governors.len ? governors : STR("OnDemand,Performance,UserSpace");

    const ConfEntry *scheduling = conf_entry(settings, "SchedulerParameters");
    for (Str rest = entry_value(scheduling), parameter; str_next_field(&rest, ',', &parameter);) {
        if (str_take_nocase(&parameter, "max_array_tasks="))
            str_take_number(&parameter, &cluster->max_array_tasks);
        else if (str_take_nocase(&parameter, "max_script_size="))
            str_take_number(&parameter, &cluster->max_script_size);
    }
    cluster->ignores_prefer_validation = entry_mentions(scheduling, "ignore_prefer_validation");
    cluster->ignores_constraint_validation =
        entry_mentions(scheduling, "ignore_constraint_validation");
    cluster->accepts_excess_licences = entry_mentions(scheduling, "allow_zero_lic");
    cluster->matches_remote_licences =
        entry_mentions(conf_entry(settings, "LicenseParameters"), "RemoteFuzzyMatch");
}

NodeClass hardware_read(Arena *arena, ClusterBuilder *builder, const ConfLine *line, bool *is_sound)
{
    /* The keys that a NodeClass has no member for, or has under another name. */
    static const Field other_fields[] = {
        SLURM_FIELD(NodeValues, "Boards", NUMBER, boards),
        SLURM_FIELD(NodeValues, "SocketsPerBoard", NUMBER, sockets_per_board),
        SLURM_FIELD(NodeValues, "Procs", NUMBER, procs),
        SLURM_FIELD(NodeValues, "CPUTot", NUMBER, procs),
        SLURM_FIELD(NodeValues, "Feature", WORDS, feature),
        SLURM_FIELD(NodeValues, "AvailableFeatures", WORDS, feature),
        {0},
    };
    NodeValues values = {.hardware = blank_node};
    const ConfEntry *reserved = conf_entry(line, "CpuSpecList");
    *is_sound = read_fields(arena, builder, line, node_fields, &values.hardware);
    *is_sound &= read_fields(arena, builder, line, other_fields, &values);
    if (reserved)
        *is_sound &= note_value(builder, reserved,
                                number_list_parse(arena, reserved->value, &values.reserved_cpus));
    return node_derive(&values);
}

const ConfEntry *sharing_entry(const ConfLine *partition)
{
    return entry_or(conf_entry(partition, "OverSubscribe"), conf_entry(partition, "Shared"));
}

const ConfEntry *exclusive_entry(const ConfLine *partition)
{
    const ConfEntry *sharing = sharing_entry(partition), *own = conf_entry(partition, "Exclusive");
    return entry_has(sharing, "EXCLUSIVE") ? sharing : entry_has(own, "NODE TOPO") ? own : NULL;
}

static bool is_everyone(const StrList *allowed)
{
    return allowed->count == 0 || (allowed->count == 1 && str_is_nocase(allowed->items[0], "ALL"));
}

/* Names of accounts and QOS are lower case to Slurm. A list of those allowed voids the other. */
static void settle_access(Arena *arena, StrList *allowed, StrList *denied)
{
    bool allows_all = is_everyone(allowed);
    *(allows_all ? allowed : denied) = (StrList){0};
    VEC_EACH (name, *(allows_all ? denied : allowed))
        *name = str_lower(arena, *name);
}

Partition partition_read(Arena *arena, ClusterBuilder *builder, const ConfLine *line)
{
    Partition partition = blank_partition;
    read_fields(arena, builder, line, partition_fields, &partition);
    prefer_per_node(line, &partition.memory);
    partition.name = conf_line_name(line);
    partition.exclusive = exclusive_entry(line) != NULL;
    settle_access(arena, &partition.allow_qos, &partition.deny_qos);
    settle_access(arena, &partition.allow_accounts, &partition.deny_accounts);
    if (is_everyone(&partition.allow_groups))
        partition.allow_groups = (StrList){0};
    return partition;
}
