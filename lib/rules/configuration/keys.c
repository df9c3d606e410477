#include "rules/configuration/keys.h"

Section section_opened_by(Str first_key)
{
    static const struct {
        const char *key;
        Section section;
    } openers[] = {
        {"NodeName", SECTION_NODE},          {"PartitionName", SECTION_PARTITION},
        {"NodeSet", SECTION_NODE_SET},       {"DownNodes", SECTION_DOWN_NODES},
        {"FrontendName", SECTION_UNCHECKED}, {"PowerAction", SECTION_UNCHECKED},
    };
    for (size_t i = 0; i < COUNT_OF(openers); i++)
        if (str_is_nocase(first_key, openers[i].key))
            return openers[i].section;
    return SECTION_SETTING;
}

const Key *key_find(Section section, Str name)
{
    for (const Key *key = key_tables[section]; key->name.len; key++)
        if (key->name.len == name.len && str_equal_nocase(key->name, name))
            return key;
    return NULL;
}

Suggestion key_nearest(Section section, Str name)
{
    Suggestion suggestion = suggestion_for(name);
    for (const Key *key = key_tables[section]; key->name.len; key++)
        suggestion_consider(&suggestion, key->name);
    return suggestion;
}
