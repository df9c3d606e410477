#include "rules/configuration/running_match.h"

Matches match_records(Arena *arena, const SlurmFiles *files, const ConfLines *records)
{

    Matches matches = {0};
    if (!records->count)
        return matches;
    HostSets sets = hosts_of_node_lines(arena, files);
    VEC_EACH (record, *records)
        VEC_PUSH(arena, sets,
                 conf_line_is(record, "NodeName") ? hosts_in(arena, conf_line_name(record))
                                                  : (Hostlist){0});
    HostGroups groups = hostlist_groups(arena, sets.items, sets.count);
    VEC_EACH (group, groups) {
        Match match = {.hosts = group->hosts};
        VEC_EACH (member, group->members) {
            if (*member < files->nodes.count)
                match.node = &files->nodes.items[*member];
            else
                VEC_PUSH(arena, match.records, records->items[*member - files->nodes.count]);
        }
        if (match.records.count)
            VEC_PUSH(arena, matches, match);
    }
    return matches;
}

Item running_item(const Match *match, const char *key)
{
    VEC_EACH (record, match->records)
        if (conf_entry(record, key))
            return line_item(record, key);
    return (Item){0};
}
