#include "submit/site_errors.h"

#include "base/number.h"
#include "lint/registry.h"
#include "lint/selection.h"
#include "lint/suppression.h"

typedef struct {
    sbgen_options options;
    const Context *users;
    Context *context;
} SiteLoading;

/* A large cluster is not read twice. */
static bool has_same_profile(const Context *users, const Config *config)
{
    return users && !users->named_site &&
           str_equal(users->site->config.profile.value, config->profile.value);
}

static void load(Arena *arena, void *argument)
{
    SiteLoading *loading = argument;
    Host host = context_host(arena, &loading->options);
    Config config = config_load_site(arena, &host);
    if (!config.profile.value.len && !config.severities.count)
        return;
    Context *context = ARENA_NEW(arena, Context);
    if (has_same_profile(loading->users, &config)) {
        Site *site = ARENA_COPY(arena, Site, *loading->users->site);
        site->config = config;
        *context = *loading->users;
        context->site = site;
        context->selection = selection_load(arena, &site->config, &loading->options);
    } else {
        context = context_load_configured(arena, &loading->options, &host, config);
    }
    loading->context = context->site->policy || config.severities.count ? context : NULL;
}

Context *site_context_load(Arena *arena, const sbgen_options *options, const Context *users)
{
    SiteLoading loading = {*options, users, NULL};
    loading.options.site = loading.options.slurm_version = NULL;
    loading.options.select = loading.options.ignore = NULL;
    arena_attempt(arena, load, &loading, NULL);
    return loading.context;
}

bool is_policy_error(const Finding *finding)
{
    return finding->severity == SBGEN_ERROR &&
           subject_of(finding->rule) == subject_named(STR("policy"));
}

/* A comment in the script can silence a rule that may be wrong, but not the policy. */
static FindingList site_errors(Arena *arena, const Context *context, const Source *source)
{
    FileReport file = lint_script(arena, context, source);
    selection_apply(arena, context->selection, &file);
    FindingList errors = {0};
    VEC_EACH (finding, file.findings)
        if (is_policy_error(*finding))
            VEC_PUSH(arena, errors, *finding);
    suppressions_apply(arena, &file);
    VEC_EACH (finding, file.findings)
        if ((*finding)->severity == SBGEN_ERROR && (*finding)->severity_is_configured &&
            !is_policy_error(*finding))
            VEC_PUSH(arena, errors, *finding);
    return errors;
}

static int compare_places(const void *left, const void *right)
{
    const Finding *const *a = left, *const *b = right;
    return compare_sizes((*a)->span.start, (*b)->span.start);
}

void site_errors_add(Arena *arena, const Context *site_context, FileReport *file)
{
    FindingList findings = site_errors(arena, site_context, file->source);
    if (!findings.count)
        return;
    sbgen_verdict verdict = findings_verdict(&findings);
    file->verdict = verdict > file->verdict ? verdict : file->verdict;
    Map rules = {0};
    VEC_EACH (finding, findings) {
        (*finding)->is_required_by_site = true;
        map_add(arena, &rules, str_of((*finding)->rule->name));
    }
    VEC_EACH (finding, file->findings)
        if (!map_get(&rules, str_of((*finding)->rule->name)))
            VEC_PUSH(arena, findings, *finding);
    VEC_SORT(findings, compare_places);
    file->findings = findings;
}
