#include "cluster/profile/option_name.h"

const Option *option_in_yaml(Arena *arena, const YamlNode *node, Str name)
{
    const Option *found;
    if (name.len == 2 && name.ptr[0] == '-') {
        found = option_lettered(name.ptr[1]);
    } else {
        str_take(&name, "--");
        found = option_named(str_replace_char(arena, name, '_', '-'));
    }
    if (found && (found->tools & TOOL_SBATCH))
        return found;

    StrList known = {0};
    OPTION_EACH (option)
        if (option->tools & TOOL_SBATCH)
            VEC_PUSH(arena, known, option->name);
    yaml_fail_unknown(arena, node, "sbatch option", name, &known);
}
