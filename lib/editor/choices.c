#include "editor/choices.h"

#include "base/memory/map.h"
#include "base/number.h"
#include "slurm/options/keyword.h"
#include "slurm/values/duration.h"
#include "slurm/values/tres.h"

/* A name that several classes of nodes may have. */
typedef struct {
    Str name;
    int64_t nodes, most;
    const NodeClass *class; /* the last that had it, which may have it more than once */
    int64_t each;           /* on a node of that class */
} NameCount;

typedef struct {
    Arena *arena;
    Map by_name;
    VEC(NameCount *) counts;
} Census;

static void count_class(Census *census, Str name, const NodeClass *class, int64_t each)
{
    NameCount *count = map_ensure(census->arena, &census->by_name, name, sizeof *count);
    if (!count->class)
        VEC_PUSH(census->arena, census->counts, count);
    bool is_counted = count->class == class;
    each = number_add(each, is_counted ? count->each : 0);
    *count = (NameCount){name, number_add(count->nodes, is_counted ? 0 : class->count),
                         number_max(count->most, each), class, each};
}

static ChoiceList census_choices(const Census *census)
{
    ChoiceList choices = {0};
    VEC_EACH (entry, census->counts) {
        const NameCount *count = *entry;
        Buf detail = buf_new(census->arena);
        buf_format(&detail, "on %" PRId64 " node%s", count->nodes, plural(count->nodes));
        if (count->most)
            buf_format(&detail, ", up to %s each",
                       tres_count_print(census->arena, count->most).ptr);
        VEC_PUSH(census->arena, choices, (ValueChoice){count->name, buf_str(&detail)});
    }
    return choices;
}

static ChoiceList features(Arena *arena, const Cluster *cluster)
{
    Census census = {.arena = arena};
    VEC_EACH (class, cluster->classes)
        VEC_EACH (feature, class->features)
            count_class(&census, *feature, class, 0);
    return census_choices(&census);
}

/* The types of the GRES `name`; or, without one, the names. */
static ChoiceList resources(Arena *arena, const Cluster *cluster, Str name)
{
    Census census = {.arena = arena};
    VEC_EACH (class, cluster->classes)
        VEC_EACH (gres, class->gres)
            if (name.len && gres->type.len && str_equal(gres->name, name))
                count_class(&census, gres->type, class, gres->count);
            else if (!name.len)
                count_class(&census, gres->name, class, 0);
    return census_choices(&census);
}

static Str describe_limit(Arena *arena, int64_t minutes)
{
    if (minutes == NO_LIMIT)
        return STR("no time limit");
    return str_format(arena, "up to %s", duration_describe(arena, minutes).ptr);
}

static ChoiceList partitions(Arena *arena, const Cluster *cluster)
{
    ChoiceList choices = {0};
    VEC_EACH (partition, cluster->partitions) {
        Str detail = str_format(arena, "%" PRId64 " node%s, %s%s%s", partition->node_count,
                                plural(partition->node_count),
                                describe_limit(arena, partition->max_minutes).ptr,
                                partition->is_default ? ", the default" : "",
                                partition->state != PARTITION_UP ? ", not up" : "");
        if (!partition->hidden)
            VEC_PUSH(arena, choices, (ValueChoice){partition->name, detail});
    }
    return choices;
}

/* Without the accounting database's list, partitions still name those that they allow. */
static ChoiceList qualities_of_service(Arena *arena, const Cluster *cluster)
{
    ChoiceList choices = {0};
    VEC_EACH (qos, cluster->qos) {
        const Limit *wall = limits_find(&qos->limits, LIMIT_WALL, (Str){0});
        VEC_PUSH(arena, choices,
                 (ValueChoice){qos->name, describe_limit(arena, wall ? wall->count : NO_LIMIT)});
    }
    if (choices.count)
        return choices;
    Map seen = {0};
    VEC_EACH (partition, cluster->partitions)
        VEC_EACH (name, partition->allow_qos)
            if (map_add(arena, &seen, *name))
                VEC_PUSH(arena, choices,
                         (ValueChoice){*name, str_format(arena, "allowed in %.*s",
                                                         STR_ARG(partition->name))});
    return choices;
}

static ChoiceList licences(Arena *arena, const Cluster *cluster)
{
    ChoiceList choices = {0};
    VEC_EACH (licence, cluster->licences)
        VEC_PUSH(
            arena, choices,
            (ValueChoice){licence->name, str_format(arena, "%" PRId64 " in all", licence->count)});
    return choices;
}

/* `item` is what stands between the last comma and the name being typed. */
static ChoiceList cluster_choices(Arena *arena, const Cluster *cluster, OptionId id, Str item)
{
    switch (id) {
    case OPT_PARTITION:
        return partitions(arena, cluster);
    case OPT_QOS:
        return qualities_of_service(arena, cluster);
    case OPT_LICENSES:
        return item.len ? (ChoiceList){0} : licences(arena, cluster);
    case OPT_CONSTRAINT:
    case OPT_PREFER:
    case OPT_BATCH:
        return features(arena, cluster);
    case OPT_GRES:
        return resources(arena, cluster, str_slice(item, 0, item.len - (item.len > 0)));
    case OPT_GPUS:
    case OPT_GPUS_PER_NODE:
    case OPT_GPUS_PER_SOCKET:
    case OPT_GPUS_PER_TASK:
        return item.len ? (ChoiceList){0} : resources(arena, cluster, STR("gpu"));
    default:
        return (ChoiceList){0};
    }
}

ChoiceList choices_after(Arena *arena, const Cluster *cluster, OptionId id, Str before,
                         Release *release)
{
    Str item = before;
    for (Str earlier, rest; str_cut(item, ',', &earlier, &rest);)
        item = rest;
    ChoiceList choices = cluster ? cluster_choices(arena, cluster, id, item) : (ChoiceList){0};
    StrList words = keywords_of(arena, id);
    VEC_EACH (word, words)
        if (keyword_is_known(id, *word, release))
            VEC_PUSH(arena, choices, (ValueChoice){.name = *word});
    return choices;
}

bool choices_are_separated_by(OptionId id, char c)
{
    bool is_expression = id == OPT_CONSTRAINT || id == OPT_PREFER || id == OPT_BATCH;
    return str_has(is_expression ? STR(",&|([])*") : STR(",:"), c);
}
