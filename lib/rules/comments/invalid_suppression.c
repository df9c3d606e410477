#include "lint/registry.h"
#include "lint/suppression.h"

static void check(Lint *lint)
{
    Suppressions found = suppressions_read(lint->arena, lint->text);
    VEC_EACH (span, found.malformed)
        finding_help(
            lint_report(lint, *span, "sbgen cannot read this comment, so it has no effect"),
            "write `# sbgen: ignore=RULE` or `# sbgen: ignore-file=RULE`");
    VEC_EACH (suppression, found.names) {
        Str name = suppression->name;
        if (is_rule_or_subject(name))
            continue;
        Finding *finding =
            lint_report(lint, span_of(lint->text, name),
                        "no rule is named `%.*s`, so this comment silences nothing", STR_ARG(name));
        Suggestion nearest = nearest_rule_or_subject(name);
        if (nearest.best.len == 0) {
            finding_help(finding, "`sbgen explain` lists the rules");
            continue;
        }
        finding_help(finding, "did you mean `%.*s`?", STR_ARG(nearest.best));
        if (!nearest.tied)
            finding_edit(finding, SBGEN_FIX_SAFE, finding->span, nearest.best);
    }
}

const Rule invalid_suppression_rule = {
    .name = "invalid-suppression",
    .summary = "a comment for sbgen names no rule, or cannot be read",
    .explanation = "`# sbgen: ignore=RULE` silences a rule on its line or, alone on a line, on the "
                   "next. `# sbgen: ignore-file=RULE` silences it in the whole file. With a "
                   "misspelt name or keyword the comment does nothing.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_SAFE,
    .example = {.bad = "# sbgen: ignore-file=gemoetry\n./simulate\n",
                .good = "# sbgen: ignore-file=geometry\n./simulate\n"},
    .check = check,
};
