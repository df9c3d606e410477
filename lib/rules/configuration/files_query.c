/* What the rules ask of the files, and how they report on them. */
#include "base/number.h"
#include "rules/configuration/files.h"
#include "slurm/facts/controller.h"

enum {
    HOSTS_SHOWN_BYTES = 80,
    FINDINGS_COMPARED = 64,
};

static Item item_in(const Map *map, const char *key)
{
    const Item *item = map_get(map, str_of(key));
    return item ? *item : (Item){0};
}

Item files_setting(const SlurmFiles *files, const char *key)
{
    return item_in(&files->settings, key);
}

Item files_cgroup(const SlurmFiles *files, const char *key)
{
    return item_in(&files->cgroups, key);
}

Item line_item(const ConfLine *line, const char *key)
{
    return (Item){.line = line, .entry = conf_entry(line, key)};
}

Item definition_item(const Definition *definition, const char *key)
{
    Item own = line_item(definition->name.line, key);
    VEC_EACH (item, definition->defaults)
        if (!own.entry && str_is_nocase(item->entry->key, key))
            return *item;
    return own;
}

Item partition_item(const SlurmFiles *files, const PartitionDefinition *partition, const char *key)
{
    Item own = definition_item(&partition->definition, key);
    return own.entry ? own : files_setting(files, key);
}

bool item_is_yes(Item item)
{
    return item_has(item, "yes") || item_has(item, "true") || item_has(item, "up") ||
           item_has(item, "1");
}

int64_t item_number(Item item, int64_t otherwise)
{
    int64_t number;
    return str_to_number(item_text(item), &number) ? number : otherwise;
}

static Str without_plugin_kind(Str word)
{
    return str_from(word, str_index(word, '/') + 1);
}

bool item_has(Item item, const char *word)
{
    for (Str rest = item_text(item), each; str_next_field(&rest, ',', &each);)
        if (str_is_nocase(each, word) || str_is_nocase(without_plugin_kind(each), word))
            return true;
    return false;
}

Map item_words(Arena *arena, Item item)
{
    Map words = {0};
    Str rest = item.entry ? str_lower(arena, item_text(item)) : (Str){0};
    for (Str each; str_next_field(&rest, ',', &each);) {
        map_add(arena, &words, each);
        map_add(arena, &words, without_plugin_kind(each));
    }
    return words;
}

bool words_have(Arena *arena, const Map *words, Str word)
{
    return map_get(words, str_lower(arena, word)) != NULL;
}

Hostlist hosts_in(Arena *arena, Str text)
{
    Hostlist hosts = {0};
    if (hostlist_parse(arena, &hosts, text))
        return (Hostlist){0};
    hostlist_sort(&hosts);
    return hosts;
}

const char *hosts_text(Arena *arena, const Hostlist *hosts)
{
    Hostlist shown = *hosts;
    shown.count = shown.count < HOSTS_SHOWN_BYTES ? shown.count : HOSTS_SHOWN_BYTES;
    Str text = hostlist_format(arena, &shown);
    return str_format(arena, "%.*s%s", STR_ARG(str_slice(text, 0, HOSTS_SHOWN_BYTES)),
                      text.len > HOSTS_SHOWN_BYTES ? "..." : "")
        .ptr;
}

Item sharing_item(const PartitionDefinition *partition)
{
    Item sharing = definition_item(&partition->definition, "OverSubscribe");
    return sharing.entry ? sharing : definition_item(&partition->definition, "Shared");
}

Item exclusive_item(const PartitionDefinition *partition)
{
    Item sharing = sharing_item(partition),
         exclusive = definition_item(&partition->definition, "Exclusive");
    return item_has(sharing, "EXCLUSIVE") ? sharing
           : item_has(exclusive, "NODE")  ? exclusive
                                          : (Item){0};
}

int64_t gres_total(const NodeGresList *list, Str name)
{
    int64_t total = 0;
    VEC_EACH (gres, *list)
        if (str_equal(gres->name, name))
            total = number_add(total, gres->count);
    return total;
}

int64_t most_gpus(const PartitionDefinition *partition)
{
    int64_t most = 0;
    VEC_EACH (node, partition->nodes)
        most = number_max(most, gres_total(&(*node)->hardware.gres, STR("gpu")));
    return most;
}

bool uses_database(const SlurmFiles *files)
{
    Item storage = files_setting(files, "AccountingStorageType");
    return storage.entry && !item_has(storage, "none") && !item_has(storage, "filetxt");
}

bool gives_whole_nodes(Lint *lint)
{
    Item select = files_setting(lint->slurm_files, "SelectType");
    return select.entry ? item_has(select, "linear")
                        : !release_has(lint->release, FACT_CONS_TRES_IS_DEFAULT);
}

bool tracks_memory(Lint *lint)
{
    Item parameters = files_setting(lint->slurm_files, "SelectTypeParameters");
    if (!parameters.entry)
        return !gives_whole_nodes(lint);
    return str_contains(str_lower(lint->arena, item_text(parameters)), "_memory");
}

static bool is_repeat(const FindingList *findings, const Finding *finding)
{
    for (size_t back = 2; back <= findings->count && back <= FINDINGS_COMPARED; back++) {
        const Finding *earlier = findings->items[findings->count - back];
        if (earlier->rule == finding->rule && earlier->source == finding->source &&
            earlier->span.start == finding->span.start)
            return true;
    }
    return false;
}

static size_t source_index(const SlurmFiles *files, const ConfFile *file)
{
    size_t index = 0;
    while (strcmp(files->sources.items[index]->path, file->path) != 0)
        index++;
    return index;
}

const char *place_text(const Lint *lint, const ConfFile *file, Span span)
{
    const LineStarts *starts = &lint->slurm_files->lines[source_index(lint->slurm_files, file)];
    return str_format(lint->arena, "%s:%zu", file->path, line_starts_find(starts, span.start)).ptr;
}

Finding *report_span(Lint *lint, const ConfFile *file, Span span, Str message)
{
    lint->source = lint->slurm_files->sources.items[source_index(lint->slurm_files, file)];
    lint->text = lint->source->text;
    Finding *finding = lint_report(lint, span, "%.*s", STR_ARG(message));
    lint->findings.count -= is_repeat(&lint->findings, finding);
    return finding;
}

Finding *report_item(Lint *lint, Item item, const char *format, ...)
{
    Buf message = buf_new(lint->arena);
    va_list arguments;
    va_start(arguments, format);
    buf_vformat(&message, format, arguments);
    va_end(arguments);
    Span span = {item.entry->key_span.start, item.entry->value_span.end};
    return report_span(lint, item.line->file, span, buf_str(&message));
}
