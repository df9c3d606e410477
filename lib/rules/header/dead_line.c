#include "rules/header/dead_line.h"

#include "script/directive_word.h"

enum {
    LONGEST_LINE = 1000
};

ArgumentList dead_line_options(Lint *lint, Str words)
{
    if (words.len > LONGEST_LINE || !str_starts(str_trim(words), "-"))
        return (ArgumentList){0};
    Header scratch = {0};
    WordList list = {0};
    ArgumentList arguments = {0};
    directive_split(lint->arena, &scratch, lint->text, span_of(lint->text, words), lint->release,
                    &list);
    if (arguments_read(lint->arena, &arguments, &list, TOOL_SBATCH, ORIGIN_DIRECTIVE,
                       lint->release) < list.count)
        return (ArgumentList){0};
    VEC_EACH (argument, arguments)
        if (argument->fault)
            return (ArgumentList){0};
    return arguments;
}

Addition dead_line_addition(const Lint *lint, const ArgumentList *options)
{
    Addition addition = options->count ? ADDS_NOTHING : ADDS_OPTION;
    VEC_EACH (argument, *options) {
        const Setting *live = lint->job->requests.items[0].settings[argument->option->id];
        if (!live)
            return ADDS_OPTION;
        if (!str_equal(live->argument->value, argument->value))
            addition = ADDS_OTHER_VALUE;
    }
    return addition;
}
