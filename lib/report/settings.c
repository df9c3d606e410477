#include "report/settings.h"

#include "base/data/yaml.h"

#include "base/data/json.h"
#include "base/memory/map.h"
#include "cluster/snapshot/snapshot.h"
#include "report/table.h"

typedef struct {
    Arena *arena;
    ConfigEntries rows; /* a value that is not set is empty */
} SettingRows;

static void add(SettingRows *settings, const char *key, Str value, Str source)
{
    VEC_PUSH(settings->arena, settings->rows, (ConfigEntry){str_of(key), value, source});
}

static void add_single(SettingRows *settings, const char *key, const ConfigEntry *entry,
                       const char *usual)
{
    bool is_set = entry->source.len > 0;
    add(settings, key, is_set ? entry->value : str_of(usual),
        is_set ? entry->source : STR("default"));
}

static void add_list(SettingRows *settings, const char *key, const ConfigEntries *entries)
{
    VEC_EACH (entry, *entries)
        add(settings, key, entry->value.len ? entry->value : entry->key, entry->source);
}

/* With `last_wins`, an entry that a later one replaces is left out. */
static void add_map(SettingRows *settings, const char *key, const ConfigEntries *entries,
                    bool last_wins)
{
    Map latest = {0};
    VEC_EACH (entry, *entries)
        *map_slot(settings->arena, &latest, entry->key) = entry;
    VEC_EACH (entry, *entries)
        if (!last_wins || map_get(&latest, entry->key) == entry)
            add(settings, str_format(settings->arena, "%s.%.*s", key, STR_ARG(entry->key)).ptr,
                entry->value, entry->source);
}

static void add_programs(SettingRows *settings, const YamlNode *entries)
{
    for (size_t i = 0; entries && i < entries->children.count; i++) {
        YamlTexts names =
            yaml_texts(settings->arena, yaml_child(entries->children.items[i], "names"));
        VEC_EACH (name, names)
            add(settings, "programs", str_of(name->text), yaml_place(settings->arena, name->node));
    }
}

static void add_site(SettingRows *settings, const Context *context, bool release_is_named)
{
    const Site *site = context->site;
    Str named_by = context->named_site ? STR("--site") : site->config.profile.source;
    Str found_by = site->slurm_conf_source ? str_of(site->slurm_conf_source)
                   : site->profile         ? str_of(site->profile)
                                           : named_by;
    add(settings, "profile", str_of(site->profile), site->profile ? named_by : STR("default"));
    add(settings, "slurm_conf", str_of(site->slurm_conf),
        site->slurm_conf ? found_by
        : site->cluster && !(site->snapshot && site->snapshot->needs_profile)
            ? STR("the profile has the nodes")
            : STR("none found"));
    add(settings, "slurm_version",
        context->release ? release_name(settings->arena, context->release) : (Str){0},
        release_is_named   ? STR("--slurm-version")
        : context->release ? str_of(site->release_source)
                           : STR("unknown: every release is tried"));
}

static void add_snapshot(SettingRows *settings, const Site *site)
{
    Arena *arena = settings->arena;
    if (!site->snapshot) {
        add(settings, "snapshot", (Str){0}, str_of(site->why_no_snapshot));
        return;
    }
    for (Daemon daemon = 0; daemon < DAEMON_COUNT; daemon++) {
        const SnapshotPart *part = &site->snapshot->parts[daemon];
        if (part->is_wanted)
            add(settings, "snapshot", str_of(part->path),
                str_format(arena, "%s, %s", daemon == DAEMON_CONTROLLER ? "scontrol" : "sacctmgr",
                           part->path ? snapshot_age(arena, part).ptr : "no answer yet"));
    }
}

static ConfigEntries list_settings(Arena *arena, const Context *context)
{
    const Config *config = &context->site->config;
    SettingRows settings = {.arena = arena};
    add_site(&settings, context, context->release != context->site->release);
    add_snapshot(&settings, context->site);
    add_single(&settings, "offline", &config->offline, "false");
    add_single(&settings, "fail_on", &config->fail_on, "warning");
    add_single(&settings, "sbatch", &config->sbatch, NULL);
    add_single(&settings, "submit_log", &config->submit_log, NULL);
    add_single(&settings, "submit_mode", &config->submit_mode, "stop");
    add_single(&settings, "submit_restate", &config->submit_restate, "false");
    add_list(&settings, "select", &config->select);
    add_list(&settings, "ignore", &config->ignore);
    add_map(&settings, "severities", &config->severities, true);
    add_map(&settings, "path_ignores", &config->path_ignores, false);
    add_map(&settings, "defaults", &config->defaults, true);
    add_list(&settings, "templates", &config->templates);
    add_list(&settings, "messages", &config->messages);
    VEC_EACH (added, config->programs)
        add_programs(&settings, added->entries);
    return settings.rows;
}

void settings_paint(const Painter *painter, const Context *context)
{
    Buf *out = painter->out;
    ConfigEntries rows = list_settings(out->arena, context);
    Table table = table_new(out->arena, WORDS("SETTING", "VALUE", "FROM"));
    VEC_EACH (row, rows) {
        table_add(&table, row->key);
        table_add(&table, row->value);
        table_add(&table, row->source);
    }
    table_paint(painter, &table);
    const StrList *files = &context->site->config.files;
    buf_puts(out, files->count ? "\nFiles read (a later one overrides an earlier one):\n"
                               : "\nNo file was read.\n");
    VEC_EACH (file, *files) {
        buf_puts(out, "  ");
        buf_printable(out, *file);
        buf_char(out, '\n');
    }
}

void settings_write_json(Buf *out, const Context *context)
{
    Arena *arena = out->arena;
    json_t *root = json_document(arena);
    json_t *files = json_put(arena, root, "files", json_array());
    VEC_EACH (file, context->site->config.files)
        json_push(arena, files, json_text(*file));
    json_t *settings = json_put(arena, root, "settings", json_array());
    ConfigEntries rows = list_settings(arena, context);
    VEC_EACH (row, rows)
        json_push(arena, settings,
                  json_pack("{sososo}", "key", json_text(row->key), "value",
                            json_text_or_null(row->value), "source", json_text(row->source)));
    json_write_line(out, root, JSON_INDENT(2) | JSON_ENSURE_ASCII);
}
