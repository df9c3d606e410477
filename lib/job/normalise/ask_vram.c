/* A floor on video memory, as the site understands it: a GRES, features, or a GPU type. */
#include "job/normalise/counts.h"
#include "job/normalise/mend.h"
#include "job/normalise/steps.h"
#include "job/vram.h"
#include "slurm/constraint.h"
#include "slurm/memory.h"

enum {
    BYTES_PER_MIB = 1024 * 1024
};

void gather_gpus(Draft *draft, bool needs_gpus)
{
    const Tres *item = vram_item(&draft->request, draft->policy);
    VramGres site = vram_gres_of_site(draft->cluster, draft->policy);
    bool is_sites = item && str_equal(item->name, site.name);
    /* A GRES of such a name that the site hands out in shares is no floor. */
    bool is_share = item && !is_sites && draft->cluster &&
                    str_list_has(&draft->cluster->gres_types, item->name);
    if (item && !is_share) {
        if (!draft->vram_mib && !item->has_count)
            draft_refuse(draft, "--gres=%.*s needs a size, such as %.*s:24G", STR_ARG(item->name),
                         STR_ARG(item->name));
        draft->vram_mib = draft->vram_mib ? draft->vram_mib : vram_item_mib(item);
        if (draft->cluster && !is_sites)
            draft_set_gres(draft, SBGEN_FIX_SAFE, item->name, NULL,
                           str_format(draft->arena, "this cluster has no GRES called %.*s",
                                      STR_ARG(item->name)));
    }
    if (request_asks_for_gpus(&draft->request))
        return;
    Counts counts = counts_stated(&draft->request);
    bool one_each = draft->layout == LAYOUT_TASK_PER_GPU && (counts.tasks || counts.tasks_per_node);
    bool by_node = draft->is_script || counts.tasks > 1 || counts.tasks_per_node > 1 ||
                   request_number(&draft->request, OPT_NODES, 1) > 1;
    OptionId option = by_node && !one_each ? OPT_GRES : OPT_GPUS_PER_TASK;
    if (draft->vram_mib)
        mend_missing_gpu(draft, option);
    else if (needs_gpus)
        draft_set_gpus(draft, SBGEN_FIX_UNSAFE, option, (Str){0}, 1,
                       STR("the template needs a GPU"));
}

static Str floor_reason(const Draft *draft)
{
    return str_format(draft->arena, "how this cluster is asked for GPUs with at least %s",
                      memory_print(draft->arena, draft->vram_mib).ptr);
}

static void ask_by_gres(Draft *draft, VramGres gres, Str reason)
{
    const Tres *written = vram_item(&draft->request, draft->policy);
    bool in_bytes = gres.bytes_per_unit == 1;
    if (written && vram_item_mib(written) == draft->vram_mib) {
        if (in_bytes && vram_item_lacks_unit(written))
            mend_vram_unit(draft, written);
        if (in_bytes || !written->has_suffix)
            return;
    }
    int64_t bytes = number_times(draft->vram_mib, BYTES_PER_MIB);
    Tres item = {.name = gres.name,
                 .has_suffix = in_bytes,
                 .count = number_divide_up(bytes, gres.bytes_per_unit)};
    draft_set_gres(draft, SBGEN_FIX_SAFE, item.name, &item, reason);
}

static void ask_by_features(Draft *draft, const StrList *features)
{
    Buf choice = buf_new(draft->arena);
    VEC_EACH (feature, *features)
        buf_format(&choice, "%s%.*s", choice.len ? "|" : "", STR_ARG(*feature));
    Str own = request_text(&draft->request, OPT_CONSTRAINT), value = buf_str(&choice);
    if (str_equal(own, value))
        return;
    if (own.len) {
        bool group_own = str_has(own, '|') && !str_has(own, '(') && !str_has(own, '[');
        bool group = features->count > 1;
        value = str_format(draft->arena, "%s%.*s%s&%s%s%s", group_own ? "(" : "", STR_ARG(own),
                           group_own ? ")" : "", group ? "(" : "", value.ptr, group ? ")" : "");
    }
    draft_set(draft, SBGEN_FIX_SAFE, OPT_CONSTRAINT, value, floor_reason(draft));
}

static void ask_by_type(Draft *draft, Str type)
{
    draft_set_gpu_type(draft, SBGEN_FIX_SAFE, type,
                       draft->vram_mib ? floor_reason(draft) : STR("this site wants a GPU type"));
}

/* With no cluster, only a profile's lists can tell another way than the best known one. */
static void ask_without_cluster(Draft *draft, Str type)
{
    const VramPolicy *site = draft->policy ? &draft->policy->vram : &(VramPolicy){0};
    const Tres *written = vram_item(&draft->request, draft->policy);
    bool unstated = site->ask_by == VRAM_ASK_UNSTATED && !site->gres.len;
    bool by_feature = site->ask_by == VRAM_ASK_FEATURE || (unstated && site->features.count);
    bool by_type = site->ask_by == VRAM_ASK_TYPE || (unstated && site->types.count);
    if (written || !(by_feature || by_type)) {
        Str name = written ? written->name : site->gres.len ? site->gres : STR("VramPerGpu");
        ask_by_gres(draft, (VramGres){name, 1},
                    site->gres.len
                        ? floor_reason(draft)
                        : STR("the usual way to ask for video memory where a cluster has "
                              "one; --site makes it your cluster's way"));
        return;
    }
    StrList enough = {0};
    const VramSize *smallest = NULL;
    VEC_EACH (size, *(by_feature ? &site->features : &site->types))
        if (size->mib >= draft->vram_mib &&
            (by_feature || !type.len || str_equal(type, size->name))) {
            VEC_PUSH(draft->arena, enough, size->name);
            smallest = smallest && smallest->mib <= size->mib ? smallest : size;
        }
    if (!smallest)
        draft_refuse(draft, "the site's profile lists no such GPU with %s of video memory",
                     memory_print(draft->arena, draft->vram_mib).ptr);
    if (by_feature)
        ask_by_features(draft, &enough);
    else
        ask_by_type(draft, smallest->name);
}

/* The GPUs that the job could be given as it stands. */
typedef struct {
    const Draft *draft;
    GpuPools pools;
    int64_t per_node; /* that the job needs at least */
} Offer;

static Offer offer_for(const Draft *draft, Str type)
{
    Offer offer = {.draft = draft, .per_node = draft_shape(draft).gpus_per_node.least};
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

static bool is_enough(const Offer *offer, const GpuPool *pool)
{
    return pool->vram.least >= offer->draft->vram_mib;
}

static int64_t useful_gpus(const Offer *offer, const GpuPool *pool)
{
    return pool->per_node >= offer->per_node ? pool->per_node * pool->nodes->count : 0;
}

/* Whether asking for the feature, or else the type, can only give GPUs that are large enough. */
static bool is_reliable(const Offer *offer, Str feature, Str type)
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
static Str feature_of(const Offer *offer, const GpuPool *pool)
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

/* Returns how many GPUs the features reach. */
static int64_t choose_features(const Offer *offer, StrList *features)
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

/* Slurm takes only one type: the smallest card with which the job runs, and of those the most
 * plentiful. Returns how many GPUs it reaches. */
static int64_t choose_type(const Offer *offer, Str *type)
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
        ask_by_type(&trial, pool->type);
        restate_for_site(&trial);
        bool runs =
            draft_runs(&trial) && (offer->draft->vram_mib || !gpu_card_is_slice(pool->type));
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

static size_t count_enough(const Offer *offer)
{
    size_t enough = 0;
    VEC_EACH (pool, offer->pools)
        enough += is_enough(offer, pool);
    return enough;
}

/* Returns the offer of the job's partitions, in which some GPU is large enough unless it is empty.
 */
static Offer checked_offer(const Draft *draft, Str type)
{
    Offer everywhere = {draft, gpu_pools(draft->arena, draft->cluster, draft->policy, NULL), 0};
    if (everywhere.pools.count && !count_enough(&everywhere))
        refuse_too_small(draft, &everywhere.pools, (Str){0}, STR("of this cluster"));
    Offer offer = offer_for(draft, type);
    if (offer.pools.count && !count_enough(&offer))
        refuse_too_small(
            draft, &offer.pools, type,
            str_format(draft->arena, "in %.*s", STR_ARG(draft_partition_names(draft))));
    return offer;
}

static void ask_by_name(Draft *draft, const Offer *offer, VramAsk way, bool must_name_type)
{
    Counts counts = counts_stated(&draft->request);
    bool all_will_do = count_enough(offer) == offer->pools.count;
    if (all_will_do && !must_name_type &&
        (counts.gpu_type.len || request_has(&draft->request, OPT_CONSTRAINT)))
        return;
    StrList features = {0};
    Str type = {0};
    bool may_use_features =
        way != VRAM_ASK_TYPE && !must_name_type && draft_accepts(draft, OPT_CONSTRAINT);
    int64_t by_features = may_use_features ? choose_features(offer, &features) : 0;
    int64_t by_type = counts.is_plain && !counts.gpu_type.len ? choose_type(offer, &type) : 0;
    if (features.count && (by_features >= by_type || (by_features && way == VRAM_ASK_FEATURE)))
        ask_by_features(draft, &features);
    else if (type.len)
        ask_by_type(draft, type);
    else if (!all_will_do)
        draft_refuse(
            draft,
            "%.*s has GPUs with %s of video memory, but no GRES, feature or type that "
            "tells them from the smaller ones; name their nodes with --nodelist in place of --vram",
            STR_ARG(draft_partition_names(draft)), memory_print(draft->arena, draft->vram_mib).ptr);
}

void ask_for_vram(Draft *draft)
{
    Counts counts = counts_stated(&draft->request);
    const GpuSyntax *syntax = policy_gpu_syntax(draft->policy, draft_partition_names(draft));
    bool must_name_type = counts.has_gpus && syntax && syntax->needs_type && !counts.gpu_type.len;
    if (!draft->vram_mib && !must_name_type)
        return;
    if (!draft->cluster) {
        if (draft->vram_mib)
            ask_without_cluster(draft, counts.gpu_type);
        return;
    }
    Offer offer = checked_offer(draft, counts.is_plain ? counts.gpu_type : (Str){0});
    VramAsk way = draft->policy ? draft->policy->vram.ask_by : VRAM_ASK_UNSTATED;
    VramGres gres = vram_gres_of_site(draft->cluster, draft->policy);
    bool by_gres = draft->vram_mib && gres.name.len && way <= VRAM_ASK_GRES;
    if (by_gres)
        ask_by_gres(draft, gres, floor_reason(draft));
    if (offer.pools.count && (!by_gres || must_name_type))
        ask_by_name(draft, &offer, way, must_name_type);
}
