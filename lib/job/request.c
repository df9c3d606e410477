#include "job/request.h"

#include "job/option_groups.h"
#include "slurm/facts/options.h"
#include "slurm/options/value.h"

/* Whether one way of asking for memory silently gives way to another. sbatch does not tell
 * directives from its command line here: those two clash, and both beat a variable. */
static bool gives_way(Origin origin, Origin other)
{
    if (origin == ORIGIN_ENVIRONMENT)
        return other == ORIGIN_DIRECTIVE || other > origin;
    return origin < ORIGIN_DIRECTIVE && origin < other;
}

static void settle_memory(Request *request)
{
    LIST_EACH (id, memory_options)
        LIST_EACH (other_id, memory_options) {
            const Setting *one = request->settings[*id], *other = request->settings[*other_id];
            if (one && other && gives_way(one->argument->origin, other->argument->origin))
                request->settings[*id] = NULL;
        }
}

Setting *request_apply(Arena *arena, Request *request, const Argument *argument, Release *release)
{
    if (!argument->option)
        return NULL;
    OptionId id = argument->option->id;
    ParsedValue value = {0};
    bool bare = !argument->value.len && argument->option->arity != TAKES_VALUE;
    Setting *setting = ARENA_NEW(arena, Setting);
    setting->known =
        !argument->opaque && (bare || value_parse(arena, id, argument->value, release, &value));
    setting->argument = argument;
    setting->number = value.number;
    setting->maximum = value.maximum;
    setting->tres = value.tres;
    setting->replaced = request->settings[id];
    request->settings[id] = setting;

    if (options_have(memory_options, id))
        settle_memory(request);
    else if (id == OPT_REQUEUE || id == OPT_NO_REQUEUE)
        request->settings[id == OPT_REQUEUE ? OPT_NO_REQUEUE : OPT_REQUEUE] = NULL;
    return setting;
}

void request_set(Arena *arena, Request *request, OptionId id, Str value, Origin origin,
                 Release *release)
{
    Argument *argument = ARENA_NEW(arena, Argument);
    argument->option = option_get(id);
    argument->name = str_format(arena, "--%s", argument->option->name.ptr);
    argument->value = value;
    argument->has_value = value.len || argument->option->arity == TAKES_VALUE;
    argument->origin = origin;
    request_apply(arena, request, argument, release);
}

const Setting *request_rival_of_hint(const Request *request, Release *release)
{
    static const OptionId rivals[] = {OPT_THREADS_PER_CORE, OPT_NTASKS_PER_CORE,
                                      OPT_EXTRA_NODE_INFO, OPT_CORES_PER_SOCKET,
                                      OPT_SOCKETS_PER_NODE};
    for (size_t i = 0; i < COUNT_OF(rivals); i++) {
        const Setting *rival = request_known(request, rivals[i]);
        bool later = rivals[i] == OPT_CORES_PER_SOCKET || rivals[i] == OPT_SOCKETS_PER_NODE;
        if (rival && rival->argument->origin != ORIGIN_ENVIRONMENT &&
            (!later || release_has(release, FACT_HINT_YIELDS_TO_SOCKETS)))
            return rival;
    }
    return NULL;
}

bool request_names_site(const Request *request)
{
    return request_has(request, OPT_PARTITION) || request_has(request, OPT_QOS) ||
           request_has(request, OPT_CONSTRAINT) || request_has(request, OPT_ACCOUNT);
}

bool request_names_gpus(const Request *request)
{
    return request_has_any(request, gpu_options) || request_has(request, OPT_TRES_PER_TASK);
}

bool request_names_memory(const Request *request)
{
    return request_has_any(request, memory_options);
}

bool setting_equal(Arena *arena, const Setting *a, const Setting *b)
{
    ValueKind kind = a->argument->option->kind;
    if (kind == VALUE_GRES || kind == VALUE_GPUS)
        return str_equal(tres_print(arena, &a->tres, TRES_OF_GRES),
                         tres_print(arena, &b->tres, TRES_OF_GRES));
    if (kind == VALUE_COUNT || kind == VALUE_NODE_COUNT || kind == VALUE_SIZE ||
        kind == VALUE_DURATION)
        return a->number == b->number && a->maximum == b->maximum;
    return str_equal(a->argument->value, b->argument->value);
}
