#include "cluster/scontrol/node_use.h"

#include "base/number.h"
#include "cluster/node.h"
#include "cluster/scontrol/records.h"

static int64_t number_of(const ConfLine *record, const char *key)
{
    int64_t number;
    return str_to_number(record_value(record, key), &number) ? number : 0;
}

/* Items such as gpu:a100:2(IDX:0,3), gpu:(null):1(IDX:0) or gpu:1. */
static void subtract_gres(Str used, NodeClass *node)
{
    for (Str item; str_next_field(&used, ',', &item);) {
        Str name, type, rest = str_slice(item, 0, str_find(item, "(IDX"));
        if (!str_cut(rest, ':', &name, &rest))
            continue;
        if (!str_cut(rest, ':', &type, &rest)) {
            rest = type;
            type = (Str){0};
        }
        int64_t count;
        if (!str_take_number(&rest, &count))
            continue;
        VEC_EACH (gres, node->gres)
            if (!gres->no_consume && str_equal(gres->name, name) &&
                (record_value_is_blank(type) || str_equal(gres->type, type))) {
                int64_t taken = number_min(count, gres->count);
                gres->count -= taken;
                count -= taken;
            }
    }
}

static void subtract_allocated(const ConfLine *record, NodeClass *node)
{
    node->reserved_cores += number_divide_up(number_of(record, "CPUAlloc"), node_threads(node));
    node->reserved_memory_mib += number_of(record, "AllocMem");
    subtract_gres(record_value(record, "GresUsed"), node);
}

NodeStates node_use_subtract(Arena *arena, const Reply *controller, ClusterBuilder *builder)
{
    static const char *const out_of_service[] = {
        "DRAIN",          "FAIL",          "FUTURE", "UNKNOWN", "INVAL",
        "NOT_RESPONDING", "POWERING_DOWN", "REBOOT", "*",       NULL};
    static const char *const held[] = {"RESERVED", "MAINT", NULL};
    Map by_name = {0};
    VEC_EACH (node, builder->nodes)
        *map_slot(arena, &by_name, hostlist_format(arena, &(*node)->hosts)) = *node;
    NodeStates states = {0};
    ConfLines records =
        records_read(arena, &(ConfFile){"scontrol show node", controller->outputs[OUTPUT_NODES]});
    VEC_EACH (record, records) {
        NodeClass *node = map_get(&by_name, conf_line_name(record));
        if (!node)
            continue;
        subtract_allocated(record, node);
        Str state = record_value(record, "State");
        if (str_starts(state, "DOWN") || str_contains_any(state, out_of_service) ||
            str_starts(state, "ALLOC"))
            hostlist_append(arena, &states.unavailable, &node->hosts);
        if (str_contains_any(state, held))
            hostlist_append(arena, &states.reserved, &node->hosts);
        if (number_of(record, "CPUAlloc") || number_of(record, "AllocMem"))
            hostlist_append(arena, &states.busy, &node->hosts);
    }
    hostlist_sort(&states.unavailable);
    hostlist_sort(&states.reserved);
    hostlist_sort(&states.busy);
    return states;
}
