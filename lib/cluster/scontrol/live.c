#include "cluster/scontrol/live.h"

#include "base/system/file.h"
#include "cluster/accounting/tables.h"
#include "cluster/site/discover.h"
#include "cluster/sources.h"
#include "slurm/facts/cluster.h"

enum {
    MOST_WORDS = 8
};

/* Commands that run together. */
typedef struct {
    size_t count;
    Output outputs[OUTPUT_COUNT];
    const char *words[OUTPUT_COUNT][MOST_WORDS];
} Commands;

#define ADD_COMMAND(commands, output, ...)                                                         \
    add_command(commands, output, (const char *[MOST_WORDS]){__VA_ARGS__})

static void add_command(Commands *commands, Output output, const char *const *words)
{
    commands->outputs[commands->count] = output;
    memcpy(commands->words[commands->count++], words, sizeof commands->words[0]);
}

LiveQuery live_query(Arena *arena, const Host *host, int limit_milliseconds)
{
    return (LiveQuery){arena, host, clock_milliseconds() + limit_milliseconds};
}

static int time_left(const LiveQuery *query)
{
    int64_t left = query->deadline - clock_milliseconds();
    return left > 0 ? (int)left : 1;
}

ProcessResult live_run(const LiveQuery *query, const char *const *words)
{
    return process_run(query->arena, query->host, words, time_left(query));
}

/* These variables would have scontrol describe another cluster, or print in another form. */
static Host plain_host(const LiveQuery *query)
{
    static const char *const prefixes[] = {"SLURM_CLUSTERS=", "SLURM_TIME_FORMAT=", "SCONTROL_",
                                           NULL};
    Host host = *query->host;
    LIST_EACH (prefix, prefixes)
        host = host_without(query->arena, &host, *prefix);
    return host;
}

/* Only `id` can ask a directory such as LDAP. Without it, nobody's associations are asked for. */
static Str user_name(const LiveQuery *query)
{
    if (query->host->user)
        return str_of(query->host->user);
    ProcessResult id = live_run(query, WORDS("id", "-un"));
    return id.outcome == PROCESS_SUCCEEDED ? str_copy(query->arena, str_trim(id.output)) : (Str){0};
}

static void add_controller_commands(Commands *commands, const Questions *questions)
{
    ADD_COMMAND(commands, OUTPUT_CONFIG, "scontrol", "show", "config");
    ADD_COMMAND(commands, OUTPUT_PARTITIONS, "scontrol", "--all", "show", "partition");
    ADD_COMMAND(commands, OUTPUT_RESERVATIONS, "scontrol", "show", "reservation");
    if (questions->wants_nodes)
        ADD_COMMAND(commands, OUTPUT_NODES, "scontrol", "--all", "--future", "--details", "show",
                    "node");
}

/* "user=" selects the accounts' own rows. PrivateData may hide them; a lineage still names them. */
static void add_database_commands(Arena *arena, Commands *commands, const Questions *questions,
                                  Str user)
{
    Release release = release_of(questions->release);
    const char *format = questions->release && release_has(&release, FACT_ASSOCIATIONS_HAVE_LINEAGE)
                             ? ASSOCIATION_FORMAT ",Lineage"
                             : ASSOCIATION_FORMAT;
    const char *cluster = str_format(arena, "cluster=%.*s", STR_ARG(questions->cluster)).ptr;
    const char *whose =
        questions->all_users ? NULL : str_format(arena, "user=%.*s", STR_ARG(user)).ptr;
    ADD_COMMAND(commands, OUTPUT_QOS, "sacctmgr", "-P", "show", "qos", QOS_FORMAT);
    if (whose && !user.len)
        return;
    if (whose)
        ADD_COMMAND(commands, OUTPUT_ACCOUNTS, "sacctmgr", "-P", "show", "assoc", format, cluster,
                    "user=");
    ADD_COMMAND(commands, OUTPUT_ASSOCIATIONS, "sacctmgr", "-P", "show", "assoc", format, cluster,
                whose);
    ADD_COMMAND(commands, OUTPUT_USERS, "sacctmgr", "-P", "show", "user", USER_FORMAT, whose);
}

/* A controller that shows its settings has answered, even if PrivateData hides the rest. */
static void take_result(Reply *reply, Output output, const ProcessResult *result)
{
    if (result->outcome == PROCESS_SUCCEEDED)
        reply->outputs[output] = result->output;
    else if (result->outcome == PROCESS_FAILED && output != OUTPUT_CONFIG && output < OUTPUT_QOS)
        reply->refusal = reply->refusal.len ? reply->refusal : result->failure;
    else if (!reply->failure.len)
        reply->failure = result->failure;
}

static void ask_together(const LiveQuery *query, const Questions *questions, Str user,
                         Reply *replies)
{
    Commands commands = {0};
    if (user.len)
        ADD_COMMAND(&commands, OUTPUT_GROUPS, "id", "-Gn", "--", user.ptr);
    if (questions->asks[DAEMON_CONTROLLER])
        add_controller_commands(&commands, questions);
    if (questions->asks[DAEMON_DATABASE])
        add_database_commands(query->arena, &commands, questions, user);
    const char *const *lines[OUTPUT_COUNT];
    for (size_t i = 0; i < commands.count; i++)
        lines[i] = commands.words[i];
    Host host = plain_host(query);
    const ProcessResult *results =
        process_run_all(query->arena, &host, lines, commands.count, time_left(query));

    Reply about_user = {.outputs[OUTPUT_USER_NAME] = user};
    if (user.len && results->outcome == PROCESS_SUCCEEDED)
        about_user.outputs[OUTPUT_GROUPS] = results->output;
    for (Daemon daemon = 0; daemon < DAEMON_COUNT; daemon++)
        if (questions->asks[daemon])
            replies[daemon] = about_user;
    for (size_t i = user.len > 0; i < commands.count; i++) {
        Output output = commands.outputs[i];
        take_result(&replies[output < OUTPUT_QOS ? DAEMON_CONTROLLER : DAEMON_DATABASE], output,
                    &results[i]);
    }
}

void live_ask(const LiveQuery *query, Questions questions, Reply replies[DAEMON_COUNT])
{
    Str user = user_name(query);
    if (questions.asks[DAEMON_DATABASE] && !questions.cluster.len) {
        Questions first = {.asks[DAEMON_CONTROLLER] = true, .wants_nodes = questions.wants_nodes};
        ask_together(query, &first, user, replies);
        const Reply *controller = &replies[DAEMON_CONTROLLER];
        replies[DAEMON_DATABASE] = (Reply){0};
        if (!reply_has_database(controller))
            return;
        questions.asks[DAEMON_CONTROLLER] = false;
        questions.cluster = reply_setting(controller, "ClusterName");
        release_parse(reply_setting(controller, "SLURM_VERSION"), &questions.release);
    }
    ask_together(query, &questions, user, replies);
}

ClusterBuilder *live_load(const LiveQuery *query, bool all_users, Reply replies[DAEMON_COUNT])
{
    Arena *arena = query->arena;
    live_ask(query, (Questions){{true, true}, .wants_nodes = true, .all_users = all_users},
             replies);
    if (replies[DAEMON_CONTROLLER].failure.len)
        arena_fail(arena, SBGEN_ERROR_IO, "%s", replies[DAEMON_CONTROLLER].failure.ptr);
    return live_builder_of(arena, query->host, replies);
}

ClusterBuilder *live_builder_of(Arena *arena, const Host *host, const Reply replies[DAEMON_COUNT])
{
    ClusterBuilder *builder = reply_load_cluster(arena, &replies[DAEMON_CONTROLLER]);
    const char *slurm_conf = installation_find(arena, host).slurm_conf;
    if (slurm_conf)
        plugin_files_read(arena, builder, path_folder(arena, slurm_conf));
    for (Daemon daemon = 0; daemon < DAEMON_COUNT; daemon++)
        if (!replies[daemon].failure.len)
            reply_apply(arena, &replies[daemon], &builder->cluster, !host->user);
    builder->cluster.accounting.is_unreachable = replies[DAEMON_DATABASE].failure.len > 0;
    return builder;
}
