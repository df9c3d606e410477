/* A cluster as JSON, under a profile's keys. Sizes and times are numbers, and say their unit. */
#include "base/data/json.h"
#include "cluster/accounting/in_force.h"
#include "cluster/field.h"
#include "report/cluster.h"

static json_t *limit_json(int64_t limit)
{
    return limit == NO_LIMIT ? json_null() : json_integer(limit);
}

static void put_gres(Arena *arena, json_t *array, const NodeGresList *list)
{
    VEC_EACH (gres, *list) {
        json_t *item = json_push(arena, array, json_object());
        json_put(arena, item, "name", json_text(gres->name));
        json_put(arena, item, "type", json_text_or_null(gres->type));
        json_put(arena, item, "count", json_integer(gres->count));
        json_put(arena, item, "no_consume", json_boolean(gres->no_consume));
        json_t *sockets = json_put(arena, item, "sockets", json_array());
        for (int socket = 0; socket < 64; socket++)
            if (gres->sockets >> socket & 1)
                json_push(arena, sockets, json_integer(socket));
    }
}

static void put_words(Arena *arena, json_t *object, const Field *field, const void *record)
{
    StrList words = field_words(arena, field, record);
    if (!field_is_list(field)) {
        json_put(arena, object, field->key, json_text_or_null(words.items[0]));
        return;
    }
    json_t *array = json_put(arena, object, field->key, json_array());
    VEC_EACH (word, words)
        json_push(arena, array, json_text(*word));
}

static void push_count(Arena *arena, json_t *array, Str name, int64_t count)
{
    json_push(arena, array,
              json_pack("{sosI}", "name", json_text(name), "count", (json_int_t)count));
}

static void put_field(Arena *arena, json_t *object, const Field *field, const void *record)
{
    const void *member = (const char *)record + field->offset;
    const int64_t *number = member;
    const Str *text = member;
    json_t *list;
    switch (field->type) {
    case FIELD_NUMBER:
    case FIELD_LIMIT:
        json_put(arena, object, field->key, limit_json(*number));
        break;
    case FIELD_MEMORY:
    case FIELD_NODE_CEILING:
    case FIELD_CPU_CEILING:
    case FIELD_TIME: {
        Str key =
            str_format(arena, field->type == FIELD_TIME ? "%s_minutes" : "%s_mib", field->key);
        json_put(arena, object, key.ptr, limit_json(*number ? *number : NO_LIMIT));
        break;
    }
    case FIELD_FLAG:
        json_put(arena, object, field->key, json_boolean(*(const bool *)member));
        break;
    case FIELD_GRES:
        put_gres(arena, json_put(arena, object, field->key, json_array()), member);
        break;
    case FIELD_DECIMAL:
        json_put(arena, object, field->key,
                 text->len ? json_real(field_decimal(*text)) : json_null());
        break;
    case FIELD_ONE_LIMIT: {
        const Limit *limit = limits_find(member, field->limit, (Str){0});
        bool is_time = limit_types[field->limit].measure == MEASURE_MINUTES;
        json_put(arena, object, str_format(arena, is_time ? "%s_minutes" : "%s", field->key).ptr,
                 limit_json(limit ? limit->count : NO_LIMIT));
        break;
    }
    case FIELD_TRES:
        list = json_put(arena, object, field->key, json_array());
        VEC_EACH (limit, *(const Limits *)member)
            if (limit->kind == field->limit)
                push_count(arena, list, limit->resource, limit->count);
        break;
    case FIELD_LICENCES:
        list = json_put(arena, object, field->key, json_array());
        VEC_EACH (licence, *(const Licences *)member)
            push_count(arena, list, licence->name, licence->count);
        break;
    default:
        put_words(arena, object, field, record);
    }
}

static void put_fields(Arena *arena, json_t *object, const Field *fields, const void *record)
{
    for (; fields->key; fields++)
        put_field(arena, object, fields, record);
}

static json_t *push_named(Arena *arena, json_t *array, const char *key, Str name)
{
    return json_push(arena, array, json_pack("{so}", key, json_text(name)));
}

void cluster_write_json(Buf *out, const Context *context)
{
    Arena *arena = out->arena;
    Cluster cluster = *context->site->cluster;
    cluster.release = context->release;
    json_t *root = json_document(arena);
    put_fields(arena, json_put(arena, root, "cluster", json_object()), cluster_fields, &cluster);

    json_t *partitions = json_put(arena, root, "partitions", json_array());
    VEC_EACH (partition, cluster.partitions) {
        json_t *item = push_named(arena, partitions, "name", partition->name);
        json_put(arena, item, "nodes", json_text(hostlist_format(arena, &partition->hosts)));
        json_put(arena, item, "node_count", json_integer(partition->node_count));
        json_put(arena, item, "node_classes", json_array());
        put_fields(arena, item, partition_fields, partition);
    }
    json_t *classes = json_put(arena, root, "node_classes", json_array());
    HostGroups groups = cluster_node_groups(arena, &cluster);
    VEC_EACH (group, groups) {
        json_t *item = push_named(arena, classes, "names", hostlist_format(arena, &group->hosts));
        json_put(arena, item, "count", json_integer(hostlist_count(&group->hosts)));
        put_fields(arena, item, node_fields, &cluster.classes.items[group->members.items[0]]);
        for (size_t i = 1; i < group->members.count; i++) {
            item = json_array_get(partitions, group->members.items[i] - cluster.classes.count);
            json_push(arena, json_object_get(item, "node_classes"),
                      json_integer(group - groups.items));
        }
    }
    json_t *qos = json_put(arena, root, "qos", json_array());
    VEC_EACH (each, cluster.qos)
        put_fields(arena, push_named(arena, qos, "name", each->name), qos_fields, each);
    const User *user = &cluster.accounting.user;
    if (accounting_knows_user(&cluster.accounting)) {
        json_t *item =
            json_put(arena, root, "user", json_pack("{so}", "name", json_text(user->name)));
        put_fields(arena, item, user_fields, user);
    }
    json_t *associations = json_put(arena, root, "associations", json_array());
    VEC_EACH (own, cluster.accounting.own) {
        Association whole = association_as_inherited(arena, &cluster.accounting, *own);
        put_fields(arena, push_named(arena, associations, "account", whole.account),
                   association_fields, &whole);
    }
    json_t *reservations = json_put(arena, root, "reservations", json_array());
    VEC_EACH (each, cluster.reservations)
        put_fields(arena, push_named(arena, reservations, "name", each->name), reservation_fields,
                   each);
    json_write_line(out, root, JSON_INDENT(2) | JSON_ENSURE_ASCII);
}
