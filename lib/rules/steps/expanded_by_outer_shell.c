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

static void check(Lint *lint)
{
    const Body *body = lint->body;
    if (!(body->contexts & IN_OTHER_SHELL))
        return;
    Map names = inner_assignments(lint->arena, body);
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
        Finding *finding = lint_report(
            lint, use->span,
            "the job's own shell expands %.*s before the new shell has set it, so this is empty",
            STR_ARG(use->name));
        finding_help(finding, "write \\$%.*s, or put the text in single quotes",
                     STR_ARG(use->name));
        return;
    }
}

const Rule expanded_by_outer_shell_rule = {
    .name = "expanded-by-outer-shell",
    .summary = "a variable that a step's shell sets is expanded before that shell starts",
    .explanation =
        "In srun bash -c \"...\", the job's shell replaces every $name between the double quotes first. A variable that the text itself sets, or its loop counts with, has no value yet.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "srun bash -c \"for part in a b; do ./solve $part; done\"\n",
                .good = "srun bash -c 'for part in a b; do ./solve $part; done'\n"},
    .check = check,
};
