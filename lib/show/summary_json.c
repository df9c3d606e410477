#include "base/data/json.h"
#include "show/summary.h"

static const char *const keys[AMOUNT_COUNT] = {"nodes",      "tasks",   "cpus",        "gpus",
                                               "memory_mib", "minutes", "array_tasks", "billing"};

static json_t *count_or_null(bool known, int64_t count)
{
    return known && count != UNBOUNDED ? json_integer(count) : json_null();
}

static void put_hours(Arena *arena, json_t *object, const char *key, const Component *component,
                      AmountId resource)
{
    double hours;
    json_put(arena, object, key,
             summary_hours(component, resource, &hours) ? json_real(hours) : json_null());
}

static void put_component(Arena *arena, json_t *object, const Component *component)
{
    for (const ShownOption *name = component->names; name < component->names + NAME_COUNT; name++)
        json_put(arena, object, name->option.ptr,
                 json_pack("{so so}", "name", json_text_or_null(name->value), "origin",
                           json_text_or_null(name->origin)));
    for (AmountId id = 0; id < AMOUNT_COUNT; id++) {
        const Amount *amount = &component->amounts[id];
        json_put(arena, object, keys[id],
                 json_pack("{so so so}", "least", count_or_null(amount->known, amount->range.least),
                           "most", count_or_null(amount->known, amount->range.most), "origin",
                           json_text_or_null(amount->origin)));
    }
    put_hours(arena, object, "cpu_hours", component, AMOUNT_CPUS);
    put_hours(arena, object, "gpu_hours", component, AMOUNT_GPUS);
    put_hours(arena, object, "billing_hours", component, AMOUNT_BILLING);
    json_t *placements = json_put(arena, object, "placements", json_array());
    VEC_EACH (group, component->groups) {
        json_t *item = json_push(arena, placements, json_object());
        json_put(arena, item, "among", json_text_or_null(hostlist_format(arena, &group->among)));
        for (AmountId id = AMOUNT_NODES; id <= AMOUNT_MEMORY; id++)
            json_put(arena, item, keys[id],
                     count_or_null(id != AMOUNT_MEMORY || group->used[id], group->used[id]));
    }
    json_put(arena, object, "qualifying_nodes",
             json_text_or_null(hostlist_format(arena, &component->qualifying)));
    json_t *options = json_put(arena, object, "options", json_object());
    VEC_EACH (option, component->options) {
        const char *name = str_cstring(arena, option->option);
        json_put(arena, options, name,
                 json_pack("{so so}", "value", json_text(option->value), "origin",
                           json_text(option->origin)));
    }
}

static void put_availabilities(Arena *arena, json_t *object, const Availabilities *list)
{
    json_t *array = json_put(arena, object, "live", json_array());
    VEC_EACH (each, *list)
        json_push(arena, array,
                  json_pack("{so sb sb so so so}", "partition", json_text(each->partition),
                            "requested", each->is_requested, "has_room", each->has_room, "nodes",
                            json_integer(each->nodes), "nodes_with_room",
                            count_or_null(each->has_room, each->free_nodes), "waiting_jobs",
                            count_or_null(each->waiting_jobs >= 0, each->waiting_jobs)));
}

void summary_write_json(Buf *out, const Summary *summary)
{
    Arena *arena = out->arena;
    Str release = summary->release ? release_name(arena, summary->release) : STR("");
    json_t *root = json_own(
        arena,
        json_pack("{si so so so ss}", "version", 1, "path", json_text(str_of(summary->path)),
                  "cluster", json_text_or_null(summary->cluster ? summary->cluster->name : STR("")),
                  "slurm_version", json_text_or_null(release), "verdict",
                  sbgen_verdict_name(summary->report.verdict)));
    json_t *components = json_put(arena, root, "components", json_array());
    VEC_EACH (component, summary->components) {
        json_t *object = json_push(arena, components, json_object());
        put_component(arena, object, component);
        if (summary->live)
            put_availabilities(arena, object, &component->availabilities);
    }
    json_write_line(out, root, JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(12));
}
