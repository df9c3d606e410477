#include "render/output/lint_output.h"

/* No faults of what is written: the user can make a directory, or fill in a value, afterwards. */
static const char *const settled_later[] = {"missing-log-folder", "placeholder-in-command", NULL};

FindingList lint_output_file(Arena *arena, Context context, Linter *lint, Source file)
{
    Source *source = ARENA_COPY(arena, Source, file);
    context.command_line = (WordList){0};
    Report report = {.arena = arena};
    report_add(&report, &context, lint(arena, &context, source));
    VEC_EACH (finding, report.files.items->findings)
        if (str_is_any(str_of((*finding)->rule->name), settled_later))
            (*finding)->severity = SBGEN_NOTE;
    return report.files.items->findings;
}

FindingList lint_output_script(Arena *arena, Context context, Str script)
{
    /* With no path, it is not taken for a file on the disk. */
    return lint_output_file(arena, context, lint_script, (Source){"", script});
}

Str finding_sentence(const Finding *finding)
{
    return str_format(finding->arena, "%.*s%s%.*s", STR_ARG(finding->message),
                      finding->help.len ? "; " : "", STR_ARG(finding->help));
}

Str finding_sentence_with_rule(const Finding *finding)
{
    return str_format(finding->arena, "%s [%s]", finding_sentence(finding).ptr,
                      finding->rule->name);
}
