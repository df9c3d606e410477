#include "cluster/option_name.h"

const Option *option_as_typed(Arena *arena, Str name)
{
    const Option *option;
    if (name.len == 2 && name.ptr[0] == '-') {
        option = option_lettered(name.ptr[1]);
    } else {
        str_take(&name, "--");
        Buf dashed = buf_new(arena);
        for (size_t i = 0; i < name.len; i++)
            buf_add(&dashed, name.ptr[i] == '_' ? STR("-") : str_slice(name, i, i + 1));
        option = option_named(buf_str(&dashed));
    }
    return option && (option->tools & TOOL_SBATCH) ? option : NULL;
}

void option_fail_unknown(Arena *arena, const YamlNode *node, Str name)
{
    StrList known = {0};
    OPTION_EACH (option)
        if (option->tools & TOOL_SBATCH)
            VEC_PUSH(arena, known, option->name);
    str_take(&name, "--");
    yaml_fail_unknown(arena, node, "sbatch option", name, &known);
}
