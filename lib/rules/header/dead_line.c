#include "rules/header/dead_line.h"

#include "script/directive_word.h"

enum {
    LONGEST_LINE = 1000
};

const Argument *dead_line_option(Lint *lint, Str words)
{
    if (words.len > LONGEST_LINE || !str_starts(str_trim(words), "-"))
        return NULL;
    Header scratch = {0};
    WordList list = {0};
    ArgumentList arguments = {0};
    directive_split(lint->arena, &scratch, lint->text, span_of(lint->text, words), lint->release,
                    &list);
    if (arguments_read(lint->arena, &arguments, &list, TOOL_SBATCH, ORIGIN_DIRECTIVE,
                       lint->release) < list.count)
        return NULL;
    VEC_EACH (argument, arguments)
        if (argument->fault)
            return NULL;
    return arguments.items;
}

bool dead_line_is_redundant(const Lint *lint, const Argument *argument)
{
    const Setting *live =
        argument ? lint->job->requests.items[0].settings[argument->option->id] : NULL;
    return live && str_equal(live->argument->value, argument->value);
}
