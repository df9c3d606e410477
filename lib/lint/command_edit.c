#include "lint/command_edit.h"

void flag_set_count(Finding *finding, Flag flag, int64_t count)
{
    if (flag.word && flag.word->literal)
        finding_edit(finding, SBGEN_FIX_UNSAFE,
                     (Span){flag.word->span.end - flag.text.len, flag.word->span.end},
                     str_of_number(finding->arena, count));
}

void command_add_srun(Finding *finding, const Command *command, const char *options)
{
    /* After `time` and the like, but before a container or `python -m`. */
    while (command->parent && command->parent->child == command &&
           command->parent->program != PROGRAM_TIME && command->parent->program != PROGRAM_EXEC)
        command = command->parent;
    size_t start = command->words->span.start;
    if (command->words->literal && !(command->block->context & IN_TEXT))
        finding_edit(finding, SBGEN_FIX_UNSAFE, (Span){start, start},
                     str_format(finding->arena, "srun %s", options));
}

void rename_variable(Finding *finding, const Use *first, Str replacement)
{
    size_t done = 0; /* text that is run twice gives the same place again */
    for (const Use *use = first; use; use = use->next) {
        Span span = use->name_span;
        if (span.start < done || !str_equal(span_text(finding->source->text, span), use->name))
            continue;
        if (!str_starts(replacement, "{") || (use->part && use->span.end == span.end))
            finding_edit(finding, SBGEN_FIX_UNSAFE, span, replacement);
        done = span.end;
    }
}
