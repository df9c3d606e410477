#include "lint/body.h"

/* In NAME=1,2,3 the item 2, which cannot be a variable's name; empty without one. */
static Str stray_item(Str list)
{
    if (str_has(list, '"') || str_has(list, '\''))
        return (Str){0};
    bool after_value = false;
    for (Str item; str_next_field(&list, ',', &item); after_value = str_has(item, '='))
        if (after_value && item.len && !str_has(item, '=') &&
            (is_digit(item.ptr[0]) || str_has(item, '.') || str_has(item, '/')))
            return item;
    return (Str){0};
}

#define SPLIT "--export splits at every comma, so the variable's value ends before %.*s"
#define CURE "export the variable before submitting, or join its items with another character"

static void check(Lint *lint)
{
    const Request *request = lint->job->requests.items;
    Str item = stray_item(request_text(request, OPT_EXPORT));
    if (item.len)
        finding_help(lint_report_argument(lint, request->settings[OPT_EXPORT]->argument, SPLIT,
                                          STR_ARG(item)),
                     CURE);
    if (!lint_body(lint))
        return;
    VEC_EACH (command, lint->body->commands) {
        const Argument *export =
            (*command)->options.count ? command_argument(*command, OPT_EXPORT) : NULL;
        item = export && !export->opaque ? stray_item(export->value) : (Str){0};
        if (item.len)
            finding_help(lint_report(lint, export->span, SPLIT, STR_ARG(item)), CURE);
    }
}

const Rule export_splits_value_rule = {
    .name = "export-splits-value",
    .summary = "a value in --export holds a comma, and is cut there",
    .explanation =
        "Commas separate the variables of --export. With SIZES=1,2,3 the job gets SIZES=1, and Slurm looks for variables called 2 and 3.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "#SBATCH --export=ALL,SIZES=1,2,3\n",
                .good = "#SBATCH --export=ALL,SIZES=1:2:3\n"},
    .check = check,
};
