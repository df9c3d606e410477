#include "job/normalise/gpu_offer.h"

#include "job/normalise/counts.h"
#include "job/normalise/steps.h"
#include "slurm/constraint.h"
#include "slurm/memory.h"

static GpuOffer offer_for(const Draft *draft, Str type)
{
    GpuOffer offer = {.draft = draft, .per_node = draft_shape(draft).gpus_per_node.least};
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
                VEC_PUSH(draft->arena, offer.pools, *pool);
    }
    return offer;
}

static bool is_enough(const GpuOffer *offer, const GpuPool *pool)
{
    return pool->vram.least >= offer->draft->vram_mib;
}

static int64_t useful_gpus(const GpuOffer *offer, const GpuPool *pool)
{
    return pool->per_node >= offer->per_node ? pool->per_node * pool->nodes->count : 0;
}

/* Whether asking for the feature, or else the type, can only give GPUs that are large enough. */
static bool is_reliable(const GpuOffer *offer, Str feature, Str type)
{
    VEC_EACH (pool, offer->pools) {
        bool chosen = feature.len ? str_list_has(&pool->nodes->features, feature)
                                  : str_equal(pool->type, type);
        if (chosen && !is_enough(offer, pool))
            return false;
    }
    return true;
}

/* The smallest size that will do, which at sites that tag every size reached covers the most
 * nodes; or else the card's name. */
static Str feature_of(const GpuOffer *offer, const GpuPool *pool)
{
    Str best = {0};
    int64_t best_mib = 0;
    VEC_EACH (feature, pool->nodes->features) {
        int64_t mib = vram_of_feature(offer->draft->policy, *feature);
        if (mib > pool->vram.most)
            continue;
        if (!mib && gpu_card_vram(*feature).most)
            mib = INT64_MAX;
        if (mib && (!best.len || mib < best_mib) && is_reliable(offer, *feature, (Str){0})) {
            best = *feature;
            best_mib = mib;
        }
    }
    return best;
}

int64_t gpu_offer_features(const GpuOffer *offer, StrList *features)
{
    int64_t reached = 0;
    VEC_EACH (pool, offer->pools) {
        Str feature = feature_of(offer, pool);
        if (!feature.len)
            continue;
        reached += useful_gpus(offer, pool);
        if (!str_list_has(features, feature))
            VEC_PUSH(offer->draft->arena, *features, feature);
    }
    return reached;
}

int64_t gpu_offer_type(const GpuOffer *offer, Str *type)
{
    const GpuPool *best = NULL;
    int64_t reached = 0;
    bool best_runs = false;
    VEC_EACH (pool, offer->pools) {
        if (!pool->type.len || !is_reliable(offer, (Str){0}, pool->type))
            continue;
        int64_t gpus = 0;
        VEC_EACH (other, offer->pools)
            gpus += str_equal(other->type, pool->type) ? useful_gpus(offer, other) : 0;
        Draft trial = *offer->draft;
        draft_set_gpu_type(&trial, SBGEN_FIX_SAFE, pool->type, (Str){0});
        restate_for_site(&trial);
        bool runs = draft_runs(&trial) && ((offer->draft->vram_mib && !offer->whole_cards) ||
                                           !gpu_card_is_slice(pool->type));
        if (!best || runs > best_runs ||
            (runs == best_runs &&
             (pool->vram.least != best->vram.least ? pool->vram.least < best->vram.least
                                                   : gpus > reached))) {
            best = pool;
            reached = gpus;
            best_runs = runs;
        }
    }
    *type = best ? best->type : (Str){0};
    return reached;
}

static void describe_pool(Buf *text, const GpuPool *pool)
{
    Str type = pool->type.len ? pool->type : STR("the GPU");
    buf_format(text, "%.*s on %.*s has ", STR_ARG(type), STR_ARG(pool->nodes->names));
    if (!pool->vram.most)
        buf_puts(text, "an unknown size");
    else if (pool->vram.least < pool->vram.most)
        buf_format(text, "%s to ", memory_print(text->arena, pool->vram.least).ptr);
    if (pool->vram.most)
        buf_add(text, memory_print(text->arena, pool->vram.most));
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
        buf_puts(&text, ", and sbgen does not guess; ask for the card by its type or feature in "
                        "place of --vram, or give its size under `vram` in a site profile");
    } else if (largest) {
        buf_puts(&text, "at best, ");
        describe_pool(&text, largest);
    }
    draft_refuse(draft, "no %.*s%sGPU %.*s %s %s of video memory: %s", STR_ARG(type),
                 type.len ? " " : "", STR_ARG(place), doubtful ? "is known to have" : "has",
                 memory_print(draft->arena, draft->vram_mib).ptr, buf_str(&text).ptr);
}

size_t gpu_offer_count_enough(const GpuOffer *offer)
{
    size_t enough = 0;
    VEC_EACH (pool, offer->pools)
        enough += is_enough(offer, pool);
    return enough;
}

GpuOffer gpu_offer(const Draft *draft, Str type)
{
    GpuOffer everywhere = {.draft = draft,
                           .pools = gpu_pools(draft->arena, draft->cluster, draft->policy, NULL)};
    if (everywhere.pools.count && !gpu_offer_count_enough(&everywhere))
        refuse_too_small(draft, &everywhere.pools, (Str){0}, STR("of this cluster"));
    GpuOffer offer = offer_for(draft, type);
    if (offer.pools.count && !gpu_offer_count_enough(&offer))
        refuse_too_small(
            draft, &offer.pools, type,
            str_format(draft->arena, "in %.*s%s", STR_ARG(draft_partition_names(draft)),
                       request_has(&draft->request, OPT_CONSTRAINT) ? " that --constraint allows"
                                                                    : ""));
    return offer;
}
