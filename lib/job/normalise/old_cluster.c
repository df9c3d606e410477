/* A script's request, freed of the names of the cluster that it was written for. */
#include "job/normalise/counts.h"
#include "job/normalise/steps.h"
#include "job/vram.h"
#include "slurm/values/constraint.h"
#include "slurm/values/memory.h"

/* What the script's own GPU types and features say of the card that it needs. */
typedef struct {
    Str name;
    VramRange vram;
} Wanted;

static bool is_scripts(const Draft *draft, OptionId id)
{
    const Setting *setting = request_known(&draft->request, id);
    return setting && setting->argument->origin == ORIGIN_DIRECTIVE;
}

/* Of alternatives, the smallest was enough; of requirements, the surest counts. */
static void want(Wanted *wanted, Str name, VramRange vram, bool alternative)
{
    if (!vram.most)
        return;
    bool is_surer = vram.least == vram.most && wanted->vram.least < wanted->vram.most;
    if (!wanted->vram.most || (alternative ? vram.least < wanted->vram.least
                                           : vram.least > wanted->vram.least || is_surer))
        *wanted = (Wanted){name, vram};
}

static VramRange feature_range(Str feature)
{
    int64_t mib = gpu_feature_vram(feature);
    return mib ? (VramRange){mib, mib} : gpu_card_vram(feature);
}

/* Keeps each of the &-joined parts that this cluster can make sense of. */
static void migrate_constraint(Draft *draft, Wanted *wanted)
{
    Str text = request_text(&draft->request, OPT_CONSTRAINT);
    Constraint constraint = {0};
    if (!is_scripts(draft, OPT_CONSTRAINT) ||
        constraint_parse(draft->arena, text, draft->release, &constraint))
        return;
    bool has_gpus = request_asks_for_gpus(&draft->request), only_and = true, only_or = true;
    StrList lost = {0}, kept = {0};
    VEC_EACH (term, constraint)
        VEC_EACH (feature, term->features) {
            bool first = !lost.count && !kept.count;
            only_and &= !feature->alternative && !term->count && !term->bracketed;
            only_or &= (first || feature->alternative) && !term->count;
            if (has_gpus)
                want(wanted, feature->name, feature_range(feature->name), feature->alternative);
            StrList *list = cluster_has_feature(draft->cluster, feature->name) ? &kept : &lost;
            VEC_PUSH(draft->arena, *list, feature->name);
        }
    if (!lost.count) {
        *wanted = (Wanted){0};
        return;
    }
    Buf why = buf_new(draft->arena), value = buf_new(draft->arena);
    buf_puts(&why, "no node of this cluster has the feature ");
    buf_join(&why, &lost, "or");
    VEC_EACH (name, kept)
        if ((only_and || only_or) && !feature_range(*name).most)
            buf_format(&value, "%s%.*s", !value.len ? "" : only_and ? "&" : "|", STR_ARG(*name));
    if (value.len)
        draft_set(draft, SBGEN_FIX_UNSAFE, OPT_CONSTRAINT, buf_str(&value), buf_str(&why));
    else
        draft_remove(draft, SBGEN_FIX_UNSAFE, OPT_CONSTRAINT, buf_str(&why));
}

/* The cluster's smallest card of the wanted model that is surely as large; or NULL. */
static const GpuPool *same_card(const GpuPools *pools, Str name, VramRange vram)
{
    const GpuPool *best = NULL;
    VEC_EACH (pool, *pools)
        if (gpu_card_same_model(pool->type, name) && pool->vram.least >= vram.most &&
            (!best || pool->vram.least < best->vram.least))
            best = pool;
    return best;
}

static void migrate_gpu_type(Draft *draft, Wanted *wanted)
{
    Counts counts = counts_stated(&draft->request);
    GpuPools pools = gpu_pools(draft->arena, draft->cluster, draft->policy, NULL);
    bool stays = !counts.gpu_type.len || !counts.is_plain;
    LIST_EACH (id, gpu_options)
        stays |= request_number(&draft->request, *id, 0) && !is_scripts(draft, *id);
    VEC_EACH (pool, pools)
        stays |= str_equal(pool->type, counts.gpu_type);
    if (stays)
        return;

    VramRange vram = feature_range(counts.gpu_type);
    if (!vram.most && !wanted->vram.most)
        wanted->name = counts.gpu_type;
    want(wanted, counts.gpu_type, vram, false);
    const GpuPool *same = draft->vram_mib ? NULL : same_card(&pools, counts.gpu_type, wanted->vram);
    draft_set_gpu_type(
        draft, same ? SBGEN_FIX_SAFE : SBGEN_FIX_UNSAFE, same ? same->type : (Str){0},
        str_format(draft->arena,
                   same ? "this cluster's name for the %.*s" : "this cluster has no GPU type %.*s",
                   STR_ARG(counts.gpu_type)));
    if (same)
        *wanted = (Wanted){0};
}

/* Nodes, a QOS and a reservation belong to one cluster. */
static void drop_local_names(Draft *draft)
{
    if (is_scripts(draft, OPT_RESERVATION))
        draft_remove(draft, SBGEN_FIX_UNSAFE, OPT_RESERVATION,
                     STR("a reservation belongs to one cluster"));
    if (is_scripts(draft, OPT_CLUSTERS) &&
        !str_equal(request_text(&draft->request, OPT_CLUSTERS), draft->cluster->name))
        draft_remove(draft, SBGEN_FIX_UNSAFE, OPT_CLUSTERS, STR("it names another cluster"));
    static const OptionId local[] = {OPT_NODELIST, OPT_EXCLUDE, OPT_QOS, OPT_ACCOUNT, OPT_NONE};
    LIST_EACH (id, local) {
        if (!is_scripts(draft, *id))
            continue;
        Draft alone = *draft;
        alone.request = (Request){0};
        alone.request.settings[*id] = draft->request.settings[*id];
        Fit fit = draft_fit(&alone);
        VEC_EACH (obstacle, fit.obstacles)
            if (obstacle->kind == OBSTACLE_UNKNOWN_ACCOUNT && *id == OPT_ACCOUNT)
                draft_remove(draft, SBGEN_FIX_UNSAFE, *id,
                             STR("you have no such account here. Check which account should pay"));
            else if (obstacle->option == *id && (obstacle->kind == OBSTACLE_UNKNOWN_NODE ||
                                                 obstacle->kind == OBSTACLE_UNKNOWN_QOS))
                draft_remove(draft, SBGEN_FIX_UNSAFE, *id,
                             str_format(draft->arena, "this cluster has no %s %.*s",
                                        *id == OPT_QOS ? "QOS" : "node", STR_ARG(obstacle->name)));
    }
}

/* A job can do without a claim on the node's disk; without any other GRES, it may not work. */
static void drop_disk_gres(Draft *draft)
{
    static const char *const local_disks[] = {
        "lscratch", "scratch", "localscratch", "localtmp", "tmp", "tmpfs",
        "tmpspace", "nvme",    "ssd",          "disk",     NULL};
    if (!is_scripts(draft, OPT_GRES))
        return;
    TresList items = request_known(&draft->request, OPT_GRES)->tres;
    VEC_EACH (item, items)
        if (str_is_any(item->name, local_disks) &&
            !str_list_has(&draft->cluster->gres_types, item->name))
            draft_set_gres(
                draft, SBGEN_FIX_UNSAFE, item->name, NULL,
                str_format(
                    draft->arena,
                    "this cluster has no GRES called %.*s. Check where its jobs keep temporary files",
                    STR_ARG(item->name)));
}

static bool has_card_of(const Draft *draft, int64_t vram_mib)
{
    GpuPools pools = gpu_pools(draft->arena, draft->cluster, draft->policy, NULL);
    VEC_EACH (pool, pools)
        if (pool->vram.least >= vram_mib)
            return true;
    return false;
}

void forget_old_cluster(Draft *draft)
{
    Wanted wanted = {0};
    drop_local_names(draft);
    drop_disk_gres(draft);
    migrate_constraint(draft, &wanted);
    migrate_gpu_type(draft, &wanted);
    if (draft->vram_mib || vram_item(&draft->request, NULL) || !wanted.name.len)
        return;
    /* A card of several sizes is surely matched only by the largest of them. */
    draft->vram_mib = wanted.vram.most;
    if (!wanted.vram.most)
        draft_refuse(
            draft,
            "the script asks for the GPU `%.*s`. This cluster has none, and its video memory is not known. Say what the job needs with --vram",
            STR_ARG(wanted.name));
    if (wanted.vram.least < wanted.vram.most && !has_card_of(draft, wanted.vram.most))
        draft_refuse(
            draft,
            "the script asks for the GPU `%.*s`. This cluster has none, and such cards have %s to %s of video memory. Say what the job needs with --vram",
            STR_ARG(wanted.name), memory_print(draft->arena, wanted.vram.least).ptr,
            memory_print(draft->arena, wanted.vram.most).ptr);
}
