#include "sbgen/cluster.h"

#include "api/cluster.h"
#include "api/text.h"
#include "cluster/scontrol/import.h"
#include "report/cluster.h"
#include "report/settings.h"

const Cluster *api_require_cluster(Arena *arena, const Context *context)
{
    const Site *site = context->site;
    if (site->malformed)
        arena_fail(arena, SBGEN_ERROR_INPUT, "%s; `sbgen cluster check` says more",
                   site->malformed);
    if (!site->cluster)
        arena_fail(arena, SBGEN_ERROR_USAGE, "%s",
                   site->notice ? site->notice
                                : "no cluster is known; name a slurm.conf, its directory, or a "
                                  "profile that has nodes");
    return site->cluster;
}

static Str make_cluster(Arena *arena, const void *argument)
{
    const FormatCall *call = argument;
    const Context *context = call->handle;
    api_require_cluster(arena, context);
    Buf out = buf_new(arena);
    Painter painter = painter_new(&out, call->format, context->columns);
    if (call->format == SBGEN_FORMAT_JSON)
        cluster_write_json(&out, context);
    else
        cluster_paint(&painter, context);
    return buf_str(&out);
}

sbgen_status sbgen_cluster_show(sbgen_text *output, const sbgen_context *context,
                                sbgen_format format, sbgen_error *error)
{
    return api_make_text(output, make_cluster, &(FormatCall){context, format}, error);
}

static Str make_settings(Arena *arena, const void *argument)
{
    const FormatCall *call = argument;
    const Context *context = call->handle;
    Buf out = buf_new(arena);
    Painter painter = painter_new(&out, call->format, context->columns);
    if (call->format == SBGEN_FORMAT_JSON)
        settings_write_json(&out, context);
    else
        settings_paint(&painter, context);
    return buf_str(&out);
}

sbgen_status sbgen_config_show(sbgen_text *output, const sbgen_context *context,
                               sbgen_format format, sbgen_error *error)
{
    return api_make_text(output, make_settings, &(FormatCall){context, format}, error);
}

typedef struct {
    sbgen_options options;
    const char *const *paths;
} ImportCall;

static Str make_profile(Arena *arena, const void *argument)
{
    const ImportCall *call = argument;
    Host host = context_host(arena, &call->options);
    StrList paths = str_list_of(arena, call->paths);
    if (!paths.count && call->options.site)
        VEC_PUSH(arena, paths, str_of(call->options.site));
    if (!paths.count) {
        Config config = config_load(arena, &host, NULL);
        host = config_host(&config, &host);
    }
    const sbgen_options only_release = {.version = SBGEN_OPTIONS_VERSION,
                                        .slurm_version = call->options.slurm_version,
                                        .isolated = true};
    return cluster_import(arena, &host, &paths, context_load(arena, &only_release)->release,
                          call->options.all_users);
}

sbgen_status sbgen_cluster_import(sbgen_text *profile, const sbgen_options *options,
                                  const char *const *paths, sbgen_error *error)
{
    ImportCall call = {options_copy(options), paths};
    return api_make_text(profile, make_profile, &call, error);
}
