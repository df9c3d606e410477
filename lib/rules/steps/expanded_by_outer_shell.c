#include "rules/steps/step.h"

/* Maps each name that another shell's text sets to the last such assignment. */
static Map inner_assignments(Arena *arena, const Body *body)
{
    Map names = {0};
    VEC_EACH (assignment, body->assignments)
        if ((*assignment)->block->shell && !(*assignment)->command)
            *map_slot(arena, &names, (*assignment)->name) = (void *)*assignment;
    return names;
}

enum {
    ECHO_LENGTH = 80 /* bytes before a variable that are searched for echo */
};

static bool is_echoed(Str text, const Use *use)
{
    size_t start = use->span.start;
    while (start > 0 && use->span.start - start < ECHO_LENGTH &&
           !str_has(STR("\n;&|("), text.ptr[start - 1]))
        start--;
    return str_starts(str_trim(str_slice(text, start, use->span.start + 1)), "echo ");
}

static void report(Lint *lint, const Use *use)
{
    Finding *finding = lint_report(
        lint, use->span,
        "the job's own shell expands %.*s before the new shell has set it, so this is empty",
        STR_ARG(use->name));
    finding_help(finding, "write \\$%.*s, or put the text in single quotes", STR_ARG(use->name));
    if (is_echoed(lint->text, use))
        finding->severity = SBGEN_NOTE;
}

static void check(Lint *lint)
{
    const Body *body = lint->body;
    if (!(body->contexts & IN_OTHER_SHELL))
        return;
    Map names = inner_assignments(lint->arena, body);
    const Use *worst = NULL;
    VEC_EACH (each, body->uses) {
        const Use *use = *each;
        const Assignment *inner = use->assignment || use->block->shell || !use->command
                                      ? NULL
                                      : map_get(&names, use->name);
        /* PATH=bin:$PATH may well extend the outer shell's value. */
        if (!inner || inner->block->shell != command_innermost(use->command) ||
            use->order > body->first_unseen_code || use->expansion != EXPAND_VALUE ||
            str_ends(use->name, "PATH") || use->span.start < inner->span.end)
            continue;
        if (!worst || (is_echoed(lint->text, worst) && !is_echoed(lint->text, use)))
            worst = use;
    }
    if (worst)
        report(lint, worst);
}

const Rule expanded_by_outer_shell_rule = {
    .name = "expanded-by-outer-shell",
    .summary = "a variable that a step's shell sets is expanded before that shell starts",
    .explanation =
        "In srun bash -c \"...\", the job's shell replaces every $name between the double quotes first. A variable that the text itself sets, or its loop counts with, has no value yet. This is a note when the value is only echoed.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "srun bash -c \"for part in a b; do ./solve $part; done\"\n",
                .good = "srun bash -c 'for part in a b; do ./solve $part; done'\n"},
    .check = check,
};
