#include "job/normalise/gpu_choice.h"

#include "job/normalise/counts.h"
#include "job/normalise/steps.h"
#include "slurm/values/constraint.h"
#include "slurm/values/memory.h"

enum {
    MOST_TYPES_TRIED = 32
};

static bool is_enough(const Draft *draft, const GpuPool *pool)
{
    return pool->vram.least >= draft->vram_mib;
}

static void add_pool(GpuChoice *choice, const GpuPool *pool)
{
    Arena *arena = choice->draft->arena;
    VEC_PUSH(arena, choice->pools, *pool);
    if (is_enough(choice->draft, pool))
        return;
    map_add(arena, &choice->small_types, pool->type);
    VEC_EACH (feature, pool->nodes->features)
        map_add(arena, &choice->small_features, *feature);
}

static GpuChoice choice_for(const Draft *draft, Str type)
{
    GpuChoice choice = {.draft = draft, .per_node = draft_shape(draft).gpus_per_node.least};
    Constraint constraint = {0};
    constraint_parse(draft->arena, request_text(&draft->request, OPT_CONSTRAINT), draft->release,
                     &constraint);
    Str names = draft_partition_names(draft);
    for (Str name; str_next_field(&names, ',', &name);) {
        const Partition *partition = cluster_partition(draft->cluster, name);
        if (!partition)
            continue;
        GpuPools pools = gpu_pools(draft->arena, draft->cluster, draft->policy, partition);
        VEC_EACH (pool, pools)
            if ((!type.len || str_equal(pool->type, type)) &&
                constraint_admits(&constraint, &pool->nodes->features))
                add_pool(&choice, pool);
    }
    return choice;
}

static int64_t useful_gpus(const GpuChoice *choice, const GpuPool *pool)
{
    return pool->per_node >= choice->per_node ? number_times(pool->per_node, pool->nodes->count)
                                              : 0;
}

/* The smallest size that will do, which at sites that tag every size reached covers the most
 * nodes; or else the card's name. */
static Str feature_of(const GpuChoice *choice, const GpuPool *pool)
{
    Str best = {0};
    int64_t best_mib = 0;
    VEC_EACH (feature, pool->nodes->features) {
        int64_t mib = vram_of_feature(choice->draft->policy, *feature);
        if (mib > pool->vram.most)
            continue;
        if (!mib && gpu_card_vram(*feature).most)
            mib = INT64_MAX;
        if (mib && (!best.len || mib < best_mib) && !map_get(&choice->small_features, *feature)) {
            best = *feature;
            best_mib = mib;
        }
    }
    return best;
}

int64_t gpu_choice_features(const GpuChoice *choice, StrList *features)
{
    int64_t reached = 0;
    Map seen = {0};
    VEC_EACH (pool, choice->pools) {
        Str feature = feature_of(choice, pool);
        if (!feature.len)
            continue;
        reached = number_add(reached, useful_gpus(choice, pool));
        if (map_add(choice->draft->arena, &seen, feature))
            VEC_PUSH(choice->draft->arena, *features, feature);
    }
    return reached;
}

typedef struct {
    const GpuPool *smallest; /* the first of its pools with the least video memory */
    int64_t gpus;
} GpuType;

typedef VEC(GpuType *) GpuTypes;

static int by_preference(const void *left, const void *right)
{
    const GpuType *a = *(const GpuType *const *)left, *b = *(const GpuType *const *)right;
    int order = compare_numbers(a->smallest->vram.least, b->smallest->vram.least);
    order = order ? order : compare_numbers(b->gpus, a->gpus);
    return order ? order : (a->smallest > b->smallest) - (a->smallest < b->smallest);
}

/* Those whose cards are all large enough, the best first. */
static GpuTypes reliable_types(const GpuChoice *choice)
{
    Arena *arena = choice->draft->arena;
    GpuTypes types = {0};
    Map by_name = {0};
    VEC_EACH (pool, choice->pools) {
        if (!pool->type.len || map_get(&choice->small_types, pool->type))
            continue;
        GpuType *type = map_ensure(arena, &by_name, pool->type, sizeof *type);
        if (!type->smallest)
            VEC_PUSH(arena, types, type);
        if (!type->smallest || pool->vram.least < type->smallest->vram.least)
            type->smallest = pool;
        type->gpus = number_add(type->gpus, useful_gpus(choice, pool));
    }
    VEC_SORT(types, by_preference);
    return types;
}

static bool runs_with(const GpuChoice *choice, Str type, Arena *scratch)
{
    Draft trial = *choice->draft;
    trial.arena = scratch;
    arena_reset(scratch);
    draft_set_gpu_type(&trial, SBGEN_FIX_SAFE, type, (Str){0});
    use_site_syntax(&trial);
    return draft_runs(&trial);
}

int64_t gpu_choice_type(const GpuChoice *choice, Str *type)
{
    GpuTypes types = reliable_types(choice);
    *type = (Str){0};
    if (!types.count)
        return 0;
    Arena *scratch = arena_child(choice->draft->arena);
    bool takes_slices = choice->draft->vram_mib && !choice->whole_cards;
    const GpuType *best = types.items[0];
    for (size_t i = 0; i < types.count; i++) {
        if (i == MOST_TYPES_TRIED) {
            arena_note_limit(choice->draft->arena,
                             "only the %d smallest GPU types were tried. To use another, name it",
                             MOST_TYPES_TRIED);
            break;
        }
        Str name = types.items[i]->smallest->type;
        if (runs_with(choice, name, scratch) && (takes_slices || !gpu_card_is_slice(name))) {
            best = types.items[i];
            break;
        }
    }
    *type = best->smallest->type;
    return best->gpus;
}

static void describe_pool(Buf *text, const GpuPool *pool)
{
    Str type = pool->type.len ? pool->type : STR("the GPU");
    buf_format(text, "%.*s on %.*s has ", STR_ARG(type), STR_ARG(pool->nodes->names));
    if (pool->vram.least < pool->vram.most)
        buf_format(text, "%s to ", memory_print(text->arena, pool->vram.least).ptr);
    buf_add(text,
            pool->vram.most ? memory_print(text->arena, pool->vram.most) : STR("an unknown size"));
}

/* Names the largest card that is too small, and each that might do. */
static _Noreturn void refuse_too_small(const Draft *draft, const GpuPools *pools, Str type,
                                       Str place)
{
    Buf text = buf_new(draft->arena);
    const GpuPool *largest = NULL, *doubtful = NULL;
    VEC_EACH (pool, *pools) {
        if (!pool->vram.most || pool->vram.most >= draft->vram_mib)
            doubtful = doubtful && doubtful->vram.most ? doubtful : pool;
        else if (!largest || pool->vram.most > largest->vram.most)
            largest = pool;
    }
    if (doubtful) {
        describe_pool(&text, doubtful);
        buf_puts(
            &text,
            ". Ask for the card by its type or feature instead of --vram. Or give its size under `vram` in a site profile");
    } else if (largest) {
        buf_puts(&text, "At best, ");
        describe_pool(&text, largest);
    }
    draft_refuse(draft, "no %.*s%sGPU %.*s %s %s of video memory. %s", STR_ARG(type),
                 type.len ? " " : "", STR_ARG(place), doubtful ? "is known to have" : "has",
                 memory_print(draft->arena, draft->vram_mib).ptr, buf_str(&text).ptr);
}

size_t gpu_choice_count_enough(const GpuChoice *choice)
{
    size_t enough = 0;
    VEC_EACH (pool, choice->pools)
        enough += is_enough(choice->draft, pool);
    return enough;
}

void gpu_choice_require_any(const Draft *draft)
{
    GpuChoice everywhere = {.draft = draft,
                            .pools = gpu_pools(draft->arena, draft->cluster, draft->policy, NULL)};
    if (everywhere.pools.count && !gpu_choice_count_enough(&everywhere))
        refuse_too_small(draft, &everywhere.pools, (Str){0}, STR("of this cluster"));
}

GpuChoice gpu_choice(const Draft *draft, Str type)
{
    GpuChoice choice = choice_for(draft, type);
    if (choice.pools.count && !gpu_choice_count_enough(&choice))
        refuse_too_small(
            draft, &choice.pools, type,
            str_format(draft->arena, "in %.*s%s", STR_ARG(draft_partition_names(draft)),
                       request_has(&draft->request, OPT_CONSTRAINT) ? " that --constraint allows"
                                                                    : ""));
    return choice;
}
