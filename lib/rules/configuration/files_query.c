/* What the rules ask of the files. */
#include "cluster/field.h"
#include "rules/configuration/files.h"
#include "slurm/facts/controller.h"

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
    bool is_yes;
    return field_parse_flag(item_text(item), &is_yes) && is_yes;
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

HostSets hosts_of_node_lines(Arena *arena, const SlurmFiles *files)
{
    HostSets sets = {0};
    VEC_EACH (node, files->nodes)
        VEC_PUSH(arena, sets, node->definition.hosts);
    return sets;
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
    if (item_has(sharing, "EXCLUSIVE"))
        return sharing;
    return item_has(exclusive, "NODE") || item_has(exclusive, "TOPO") ? exclusive : (Item){0};
}

int64_t most_gpus(const PartitionDefinition *partition)
{
    int64_t most = 0;
    VEC_EACH (node, partition->nodes)
        most = number_max(most, node_gpus(&(*node)->hardware));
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
