#include "rules/layout/layout.h"

#include "job/fit/node.h"
#include "job/vram.h"
#include "lint/change_edit.h"

Draft layout_draft(Lint *lint, const Request *request)
{
    const Fit *fit = lint_fit(lint, request);
    Release *release = ARENA_NEW(lint->arena, Release);
    *release = *lint->release;
    return (Draft){
        .arena = lint->arena,
        .release = release,
        .cluster = fit && fit->placed ? lint->cluster : NULL,
        .policy = lint->context->site->policy,
        .request = *request,
        .is_script = true,
    };
}

void layout_offer(Finding *finding, const Request *request, const Draft *draft, const char *purpose,
                  const char *otherwise)
{
    ChangeList changes = draft_changes(draft);
    if (!changes.count) {
        finding_help(finding, "%s", otherwise);
        return;
    }
    finding_help(finding, "%s%s", changes_advice(finding->arena, &changes).ptr, purpose);
    finding_edit_changes(finding, request, &changes);
}

static bool is_about_gpu_count(ObstacleKind kind)
{
    return kind == OBSTACLE_GRES_COUNT || kind == OBSTACLE_TOTAL_GRES ||
           kind == OBSTACLE_STEP_GPUS || kind == OBSTACLE_NEEDS_CONS_TRES ||
           kind == OBSTACLE_UNPLACEABLE;
}

/* Whole nodes come with all of their GPUs, so only a node that has too few needs another. */
static bool every_node_suffices(const Fit *fit, int64_t gpus)
{
    VEC_EACH (class, fit->classes)
        if (node_gpus(*class) < gpus)
            return false;
    return fit->allocation.nodes == 1;
}

bool layout_may_exceed(Lint *lint, const Request *request, int64_t nodes)
{
    if (!lint_shape(lint, request)->known)
        return false;
    const Fit *fit = lint_fit(lint, request);
    if (fit)
        VEC_EACH (obstacle, fit->obstacles)
            if (is_about_gpu_count(obstacle->kind) &&
                (!fit->placed || lint_verdict(lint) != SBGEN_VERDICT_OK))
                return false;
    if (!fit || !fit->placed)
        return !request_has(request, OPT_EXCLUSIVE);
    if (fit->allocation.whole_nodes &&
        every_node_suffices(fit, request_number(request, OPT_GPUS, 0)))
        return false;
    int64_t candidates = 0;
    VEC_EACH (class, fit->classes)
        candidates += (*class)->count;
    return (candidates > nodes && fit->partition->max_nodes > nodes) ||
           str_has(request_text(request, OPT_PARTITION), ',');
}

const Tres *layout_vram_item(const Lint *lint, const Request *request)
{
    const Policy *policy = lint->context->site->policy;
    const Tres *item = vram_item(request, policy);
    return item && (!lint->cluster ||
                    str_equal(item->name, vram_gres_of_site(lint->cluster, policy).name))
               ? item
               : NULL;
}
