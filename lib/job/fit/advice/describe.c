/* An obstacle in words. */
#include "base/number.h"
#include "job/fit/advice/advice.h"
#include "job/fit/node.h"
#include "slurm/values/memory.h"

enum {
    MOST_RANGES_NAMED = 4
};

/* In a sentence, $w is what is wanted, $l the limit, $n the name, $t the type, $g the GRES, $s the
 * setting, $o the option, $p the partition, $h the nearest nodes, $m the most nodes, and $N stands
 * for "no node in the partition has". $W and $L are the plural endings for $w and $l. $( gives the
 * setting in parentheses, if there is one. $u is the user, $a the account, $H whose limit it is, $r
 * what is wanted of a resource, and $d says that the name is a default, if it is. */
#define THE_MOST ". The most is $l, on $h$("
static const char *const sentences[OBSTACLE_KINDS] = {
    [OBSTACLE_UNKNOWN_PARTITION] = "there is no partition named $n",
    [OBSTACLE_UNKNOWN_NODE] = "$o names $n, but there is no such node",
    [OBSTACLE_UNKNOWN_FEATURE] = "no node has the feature $n",
    [OBSTACLE_UNKNOWN_GRES] = "this cluster has no generic resource (GRES) named $n",
    [OBSTACLE_UNKNOWN_LICENCE] = "there is no licence named $n",
    [OBSTACLE_NO_ACCOUNT] = "the user $n has no account on this cluster",
    [OBSTACLE_UNKNOWN_ACCOUNT] = "$u has no account named $n",
    [OBSTACLE_NO_WCKEY] = "this cluster requires a --wckey, and $u has no default one",
    [OBSTACLE_QOS_NOT_ALLOWED] = "$u may not use the QOS $n$d with the account $a",
    [OBSTACLE_QOS_LIST] = "this release of Slurm takes only one name in --qos",
    [OBSTACLE_QOS_RESERVATION] = "the QOS $n$d is only for jobs with a --reservation",
    [OBSTACLE_UNKNOWN_RESERVATION] = "there is no reservation named $n",
    [OBSTACLE_RESERVATION_DENIED] = "the reservation $n is not for $t",
    [OBSTACLE_RESERVATION_OVER] = "the reservation $n ended at $t",
    [OBSTACLE_UNKNOWN_QOS] = "there is no QOS named $n",
    [OBSTACLE_QOS_OF_PARTITION] = "the QOS $n belongs to a partition. A job may not ask for it",
    [OBSTACLE_LICENCE_COUNT] = "it asks for $w licence$W of $n, but the cluster has $l",
    [OBSTACLE_ARRAY_SIZE] =
        "its array goes up to index $w, but the highest allowed is $l (MaxArraySize)",
    [OBSTACLE_NEEDS_CONS_TRES] =
        "$o does not work on this cluster. It needs the plugin select/cons_tres",
    [OBSTACLE_LISTED_AND_EXCLUDED] = "$n is in both --nodelist and --exclude",
    [OBSTACLE_PARTITION_CLOSED] = "$p is closed for now, and takes no new jobs",
    [OBSTACLE_PARTITION_DOWN] = "$p is down, and starts no jobs",
    [OBSTACLE_NEEDS_RESERVATION] = "$p takes only jobs with a --reservation",
    [OBSTACLE_ACCOUNT_ELSEWHERE] = "$u may not use the account $n$d in $p",
    [OBSTACLE_ASSOCIATIONS_DIFFER] =
        "the account $n has separate limits for one of these partitions, so the job may name only one",
    [OBSTACLE_GROUP_DENIED] =
        "the user $n is in none of the Unix groups that $p allows (AllowGroups)",
    [OBSTACLE_ACCOUNT_DENIED] = "$p does not allow the account $n$d",
    [OBSTACLE_QOS_DENIED] = "$p does not allow the QOS $n$d",
    [OBSTACLE_NODE_OUTSIDE] = "--nodelist asks for $n, which is not in $p",
    [OBSTACLE_TIME] = "it asks for $w, but $p allows at most $l",
    [OBSTACLE_MAX_NODES] = "it asks for up to $w node$W, but $p allows at most $l",
    [OBSTACLE_TASKS_AS_NODES] =
        "without --nodes, its $w tasks count as $w nodes, but $p allows at most $l",
    [OBSTACLE_MIN_NODES] = "it asks for $w node$W, but $p is for jobs of at least $l nodes",
    [OBSTACLE_PARTITION_NODES] = "it needs $w node$W, but $p has $l",
    [OBSTACLE_PARTITION_CPUS] = "it needs $w CPU$W, but $p has $l in all",
    [OBSTACLE_MEMORY_CEILING] =
        "it needs $w of memory on a node, but $p allows at most $l (MaxMemPerNode)",
    [OBSTACLE_RESERVATION_CPUS] = "it needs $w CPU$W, but the reservation $n has $l",
    [OBSTACLE_LIMIT_TIME] = "it asks for $w, but $H allows at most $l$(",
    [OBSTACLE_LIMIT_MOST] = "it needs $r, but $H allows at most $l$(",
    [OBSTACLE_LIMIT_GIVEN] =
        "it gets whole cores or nodes, which makes $r. But $H allows at most $l$(",
    [OBSTACLE_LIMIT_JOBS] = "it puts $w job$W in the queue, but $H allows at most $l$(",
    [OBSTACLE_LIMIT_LEAST] = "it asks for $r, but $H requires at least $l$(",
    [OBSTACLE_ALL_EXCLUDED] = "$o leaves no node of $p",
    [OBSTACLE_FEATURES] = "$N the features that --constraint asks for",
    [OBSTACLE_GRES_ABSENT] = "$N $g",
    [OBSTACLE_GRES_COUNT] = "$N $w $g" THE_MOST,
    [OBSTACLE_CPU_LAYOUT] = "$N $w $s. The most is $l, on $h",
    [OBSTACLE_TMP_DISK] = "$N $w of temporary disk" THE_MOST,
    [OBSTACLE_TASKS_PER_SOCKET] =
        "$N enough sockets for $w task$W with this --ntasks-per-socket" THE_MOST,
    [OBSTACLE_CPUS] = "$N $w CPU$W for it" THE_MOST,
    [OBSTACLE_MEMORY] = "$N $w of memory for it" THE_MOST,
    [OBSTACLE_FEATURE_COUNT] =
        "the counts in --constraint need $w node$W, but the job can have only $l in $p",
    [OBSTACLE_FEATURE_CPUS] =
        "the nodes that --constraint counts must hold all of its tasks. These need $w CPU$W, but those nodes have $l",
    [OBSTACLE_TOTAL_NODES] = "it needs $w node$W, but $p has only $l suitable node$L",
    [OBSTACLE_TOTAL_CPUS] = "it needs $w CPU$W, but can get only $l on $m of $p$(",
    [OBSTACLE_TOTAL_GRES] = "it needs $w $g, but can get only $l on $m of $p$(",
    [OBSTACLE_UNPLACEABLE] = "Slurm finds no way to place its tasks, CPUs and GPUs in $p$(",
    [OBSTACLE_GEOMETRY] = "--ntasks, --nodes and --ntasks-per-node do not agree",
    [OBSTACLE_STEP_GPUS] = "it has $w GPU$W on $m, but its tasks reach only $l of them",
    [OBSTACLE_STEP_TASKS] = "its CPUs need $w nodes, but --gpus gives a GPU to only $l of them",
    [OBSTACLE_STEP_GPU_CPUS] = "$o makes srun ask for $w CPU$W, but the job gets only $l",
    [OBSTACLE_STEP_CPUS] =
        "MaxMemPerCPU raises its CPUs per task from $l to $w. srun sees both numbers, and stops",
    [OBSTACLE_STEP_GPU_TYPES] =
        "srun asks for $w GPUs of one type, but the node has only $l of any one type",
    [OBSTACLE_STEP_THREADS] = "it needs $w CPU$W, but gets only $l in $p with one thread per core",
};

static void add_amount(Buf *text, const Obstacle *obstacle, int64_t amount)
{
    ObstacleKind kind = obstacle->kind;
    if (kind == OBSTACLE_TIME || kind == OBSTACLE_LIMIT_TIME)
        buf_add(text, amount == TIME_UNLIMITED ? STR("unlimited time")
                                               : duration_describe(text->arena, amount));
    else if (kind == OBSTACLE_MEMORY || kind == OBSTACLE_MEMORY_CEILING ||
             kind == OBSTACLE_TMP_DISK || str_is(obstacle->type, "mem"))
        buf_add(text, memory_print(text->arena, amount));
    else if ((kind == OBSTACLE_GRES_COUNT || kind == OBSTACLE_TOTAL_GRES) &&
             !str_is(obstacle->name, "gpu"))
        buf_add(text, tres_count_print(text->arena, amount));
    else
        buf_number(text, amount);
}

static void add_gres(Buf *text, const Obstacle *obstacle)
{
    bool gpu = str_is(obstacle->name, "gpu"), counted = obstacle->kind != OBSTACLE_GRES_ABSENT;
    if (!gpu && counted)
        buf_puts(text, "of ");
    if (obstacle->type.len)
        buf_format(text, "%.*s ", STR_ARG(obstacle->type));
    buf_add(text, !gpu                               ? obstacle->name
                  : counted && obstacle->wanted == 1 ? STR("GPU")
                                                     : STR("GPUs"));
}

static void add_nodes(Buf *text, const Obstacle *obstacle)
{
    Hostlist hosts = partition_hosts_of(text->arena, obstacle->partition, &obstacle->nodes);
    bool more = hosts.count > MOST_RANGES_NAMED;
    hosts.count = more ? MOST_RANGES_NAMED : hosts.count;
    buf_format(text, "%.*s%s", STR_ARG(hostlist_format(text->arena, &hosts)),
               more ? " and others" : "");
}

static bool partition_has_gres(const Obstacle *obstacle)
{
    VEC_EACH (share, obstacle->partition->shares)
        if (node_gres_count(share->class, obstacle->name, obstacle->type))
            return true;
    return false;
}

static size_t count_gres_items(const Request *request)
{
    static const OptionId options[] = {OPT_GRES, OPT_GPUS, OPT_GPUS_PER_NODE, OPT_GPUS_PER_TASK};
    size_t items = 0;
    for (size_t i = 0; i < COUNT_OF(options); i++)
        items += request_known(request, options[i]) ? request->settings[options[i]]->tres.count : 0;
    return items;
}

/* Nodes are filtered in the order of the obstacles' kinds, so earlier tests narrow the subject. */
static const char *narrowing(const Request *request, ObstacleKind kind)
{
    if (kind == OBSTACLE_FEATURES)
        return "";
    bool about_gres = kind <= OBSTACLE_GRES_COUNT, by_gres = count_gres_items(request) > about_gres;
    if (request_has(request, OPT_CONSTRAINT))
        return by_gres ? " with its features and GRES" : " with its features";
    return !by_gres     ? ""
           : about_gres ? " with the rest of its GRES"
                        : " with its GPUs or other GRES";
}

static void add_no_node(Buf *text, const AdviceInput *input)
{
    const Obstacle *obstacle = input->obstacle;
    const Request *request = input->request;
    Str partition = obstacle->partition->name.len ? obstacle->partition->name : STR("the cluster");
    bool by_name = request_has(request, OPT_EXCLUDE) || request_has(request, OPT_NODELIST);
    const char *kind = input->fit->identity.reservation ? "reserved " : by_name ? "permitted " : "";
    if (obstacle->kind == OBSTACLE_GRES_ABSENT && !partition_has_gres(obstacle))
        buf_format(text, "no node in %.*s has", STR_ARG(partition));
    else if (obstacle->required)
        buf_puts(text, "a node in --nodelist does not have");
    else
        buf_format(text, "no %snode in %.*s%s has", kind, STR_ARG(partition),
                   narrowing(request, obstacle->kind));
}

static void add_resource(Buf *text, const Obstacle *obstacle, int64_t amount)
{
    static const char *const nouns[][2] = {
        {"cpu", "CPU"}, {"node", "node"}, {"gres/gpu", "GPU"}, {"billing", "billing unit"}};
    Str resource = obstacle->type;
    buf_add(text, str_is(resource, "mem") ? memory_print(text->arena, amount)
                                          : str_of_number(text->arena, amount));
    buf_char(text, ' ');
    if (str_take(&resource, "gres/gpu:")) {
        buf_format(text, "%.*s ", STR_ARG(resource));
        resource = STR("gres/gpu");
    }
    size_t i = 0;
    while (i < COUNT_OF(nouns) && !str_is(resource, nouns[i][0]))
        i++;
    if (i < COUNT_OF(nouns))
        buf_format(text, "%s%s", nouns[i][1], plural(amount));
    else
        buf_format(text, "of %.*s", STR_ARG(str_is(resource, "mem") ? STR("memory") : resource));
    if (obstacle->source.limit.kind == LIMIT_TRES_PER_NODE)
        buf_puts(text, " per node");
}

Str obstacle_describe_limit(Arena *arena, const Obstacle *obstacle)
{
    Buf text = buf_new(arena);
    if (obstacle->kind == OBSTACLE_LIMIT_TIME)
        add_amount(&text, obstacle, obstacle->limit);
    else if (obstacle->kind == OBSTACLE_LIMIT_JOBS)
        buf_format(&text, "%" PRId64 " job%s", obstacle->limit, plural(obstacle->limit));
    else
        add_resource(&text, obstacle, obstacle->limit);
    return buf_str(&text);
}

/* Without a user, the association is only the one that comes nearest to running the job. */
static void add_holder(Buf *text, const AdviceInput *input)
{
    const LimitInForce *source = &input->obstacle->source;
    const Association *association = source->association;
    if (association && association->user.len)
        buf_format(text, "%s share of the account %.*s",
                   input->cluster->accounting.own.count ? "your" : "one user's",
                   STR_ARG(association->account));
    else
        buf_add(text, limit_holder(text->arena, source));
    if (source->qos && source->qos != input->fit->identity.qos)
        buf_format(text, " of partition %.*s", STR_ARG(input->obstacle->partition->name));
}

static void add_identity_field(Buf *text, const AdviceInput *input, char field)
{
    const Accounting *accounting = &input->cluster->accounting;
    const Obstacle *obstacle = input->obstacle;
    switch (field) {
    case 'u':
        buf_puts(text, accounting_knows_user(accounting) ? "the user " : "a user");
        buf_add(text, accounting_knows_user(accounting) ? accounting->user.name : (Str){0});
        break;
    case 'a':
        buf_add(text, input->fit->identity.account);
        break;
    case 'd':
        buf_puts(text, request_has(input->request, obstacle->option) ? "" : " (the default)");
        break;
    case 'H':
        add_holder(text, input);
        break;
    case 'r':
    case 'R':
        add_resource(text, obstacle, field == 'r' ? obstacle->wanted : obstacle->use);
        break;
    case 'c':
        buf_add(text, limit_print(text->arena, &obstacle->source.limit));
        break;
    default:
        buf_puts(text, obstacle->setting);
    }
}

static void add_field(Buf *text, const AdviceInput *input, char field)
{
    const Obstacle *obstacle = input->obstacle;
    switch (field) {
    case 'w':
    case 'l':
        add_amount(text, obstacle, field == 'w' ? obstacle->wanted : obstacle->limit);
        break;
    case 'W':
    case 'L':
        buf_puts(text, plural(field == 'W' ? obstacle->wanted : obstacle->limit));
        break;
    case 'n':
    case 't':
        buf_add(text, field == 'n' ? obstacle->name : obstacle->type);
        break;
    case 'g':
        add_gres(text, obstacle);
        break;
    case 'o':
        buf_format(text, "--%s", option_get(obstacle->option)->name.ptr);
        break;
    case 'p':
        buf_puts(text, obstacle->partition->name.len ? "partition " : "the cluster");
        buf_add(text, obstacle->partition->name);
        break;
    case 'h':
        add_nodes(text, obstacle);
        break;
    case 'm':
        buf_format(text, "%" PRId64 " node%s", obstacle->most_nodes, plural(obstacle->most_nodes));
        break;
    case 'N':
        add_no_node(text, input);
        break;
    case '(':
        if (obstacle->setting)
            buf_format(text, " (%s)", obstacle->setting);
        break;
    default:
        add_identity_field(text, input, field);
    }
}

/* $R is the job's use of a resource whose minutes are limited, and $c that limit. */
static const char *sentence_on_limit(const AdviceInput *input)
{
    const Obstacle *obstacle = input->obstacle;
    bool has_time = request_has(input->request, OPT_TIME);
    if (obstacle->kind == OBSTACLE_LIMIT_JOBS && !obstacle->limit)
        return "$H allows no jobs at all ($s is 0)";
    if (obstacle->kind != OBSTACLE_LIMIT_TIME)
        return sentences[obstacle->kind];
    if (obstacle->use && !has_time && obstacle->wanted == TIME_UNLIMITED)
        return "without --time it counts as a job that never ends. With $R, $H allows at most $l ($s is $c)";
    if (obstacle->use)
        return has_time ? "it asks for $w. With $R, $H allows at most $l ($s is $c)"
                        : "without --time it gets $w. With $R, $H allows at most $l ($s is $c)";
    return has_time ? sentences[obstacle->kind]
                    : "without --time it gets $w, but $H allows at most $l$(";
}

static const char *sentence_for(const AdviceInput *input)
{
    const Obstacle *obstacle = input->obstacle;
    if (obstacle_is_of_limit(obstacle->kind))
        return sentence_on_limit(input);
    if (obstacle->kind == OBSTACLE_UNKNOWN_ACCOUNT && !input->cluster->accounting.own.count)
        return "there is no account named $n";
    if (obstacle->kind == OBSTACLE_ACCOUNT_ELSEWHERE && !obstacle->name.len)
        return "$u has no account in $p";
    if (obstacle->kind == OBSTACLE_RESERVATION_OVER && obstacle->option == OPT_BEGIN)
        return "--begin is after the end of the reservation $n, at $t";
    if (obstacle->kind == OBSTACLE_ALL_EXCLUDED && !request_has(input->request, obstacle->option))
        return "the reservation has no node in $p";
    if (obstacle->kind == OBSTACLE_UNKNOWN_PARTITION && !obstacle->name.len)
        return "it names no partition, and the cluster has no default partition";
    if ((obstacle->kind == OBSTACLE_PARTITION_CPUS || obstacle->kind == OBSTACLE_PARTITION_NODES) &&
        !obstacle->partition->node_count)
        return "$p has no nodes";
    if (obstacle->kind == OBSTACLE_UNKNOWN_GRES && str_is(obstacle->name, "gpu"))
        return "this cluster has no GPUs";
    if (obstacle->kind == OBSTACLE_TIME && obstacle->name.len)
        return "without --time it gets $w, the limit of $n. But $p allows at most $l";
    return sentences[obstacle->kind];
}

Str obstacle_describe(const AdviceInput *input)
{
    static const char *const consequences[][2] = {
        [SBGEN_VERDICT_FAILS] = {"the job will start, but srun will fail: ",
                                 "the job will start, but srun may fail: "},
        [SBGEN_VERDICT_NEVER_STARTS] = {"the job will be accepted, but never start: ",
                                        "the job may never start: "},
        [SBGEN_VERDICT_REJECTED] = {"Slurm will refuse the job: ", "Slurm may refuse the job: "},
    };
    const Obstacle *obstacle = input->obstacle;
    Buf text = buf_new(input->arena);
    buf_puts(&text, consequences[obstacle->verdict][obstacle->doubt != NULL]);
    for (const char *c = sentence_for(input); *c; c++)
        if (*c == '$')
            add_field(&text, input, *++c);
        else
            buf_char(&text, *c);
    if (input->fit->identity.association && !input->cluster->accounting.own.count)
        buf_puts(&text, request_has(input->request, OPT_ACCOUNT)
                            ? ". No user of this account can run it"
                            : ". No user can run it with their default account");
    if (obstacle->doubt)
        buf_format(&text, ". %s", obstacle->doubt);
    return buf_str(&text);
}
