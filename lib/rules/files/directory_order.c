/* A directory that is used before the script makes it, or after the script removes it. */
#include "analysis/paths.h"

#include "lint/rule.h"

enum {
    MOST_SEARCHES = 32 /* each reads all of the script's commands */
};

static Str directory_named(Lint *lint, const Value *word)
{
    Str path = path_with_names(lint->arena, word);
    path.len -= str_ends(path, "/");
    return str_has(path, HOLE) || str_has(path, '*') || str_starts(path, "-") || path.len < 2
               ? (Str){0}
               : path;
}

static bool lies_in(Lint *lint, const Value *word, Str directory, bool may_be_itself)
{
    Str path = path_with_names(lint->arena, word), rest = str_from(path, directory.len);
    return str_equal(str_slice(path, 0, directory.len), directory) &&
           (rest.len ? *rest.ptr == '/' : may_be_itself);
}

/* The word with which a command needs the directory to exist, or NULL. */
static const Value *need_of(Lint *lint, const Command *command, Str directory)
{
    const Value *output = command_output_file(command), *first = command->words + 1;
    if (output && lies_in(lint, output, directory, false))
        return output;
    while (first < command_last_word(command) && str_starts(first->text, "-"))
        first++;
    bool reads =
        command->word_count > 1 &&
        (command->program == PROGRAM_CD || command_is(command, "cp") || command_is(command, "mv"));
    return reads && lies_in(lint, first, directory, true) ? first : NULL;
}

static bool may_change(Lint *lint, const Command *command, Str directory)
{
    return (command->program == PROGRAM_CD && !str_starts(directory, "/") &&
            !str_starts(directory, "$")) ||
           command->program == PROGRAM_MKDIR || command->program == PROGRAM_TAR ||
           command->program == PROGRAM_FUNCTION || command->program == PROGRAM_SOURCE ||
           command_is(command, "ln") ||
           (command->program != PROGRAM_ECHO && !command_output_file(command) &&
            lies_in(lint, command_last_word(command), directory, true));
}

static void check_made(Lint *lint, const Command *mkdir, Str directory)
{
    const Value *need = NULL;
    for (const Command *each = command_previous(lint->body, mkdir); each;
         each = command_previous(lint->body, each)) {
        const Value *word = each->block->parent || each->program == PROGRAM_COPY
                                ? NULL
                                : need_of(lint, each, directory);
        if (word)
            need = word;
        else if (need ? each->program == PROGRAM_MKDIR
                      : each->program != PROGRAM_MKDIR && may_change(lint, each, directory))
            return;
    }
    if (need && (need->known || mkdir->order < lint->body->first_unseen_code))
        finding_help(
            lint_report(
                lint, need->span,
                "the script makes %.*s only further down. If it does not exist yet, this fails",
                STR_ARG(directory)),
            "move the mkdir above this line");
}

static void check_removed(Lint *lint, const Command *rm, Str directory)
{
    for (const Command *each = rm->next; each; each = each->next) {
        const Value *need = each->block->parent ? NULL : need_of(lint, each, directory);
        if (need) {
            Finding *finding =
                lint_report(lint, need->span, "the script has removed %.*s by now, so this fails",
                            STR_ARG(directory));
            finding_help(finding, "move the rm below this line, or make the directory again");
            finding->severity = SBGEN_WARNING;
        }
        if (need || command_may_do_work(each) || may_change(lint, each, directory))
            return;
    }
}

static void check(Lint *lint, const Body *body)
{
    int searches = 0;
    VEC_EACH (each, body->commands) {
        const Command *command = *each;
        bool removes =
            command_has_trait(command, TRAIT_REMOVES_FILES) && command_has_letter(command, 'r');
        if ((!removes && command->program != PROGRAM_MKDIR) || command->block->parent ||
            command->parent || searches++ > MOST_SEARCHES)
            continue;
        Str directory = directory_named(lint, command_last_word(command));
        if (directory.len)
            (removes ? check_removed : check_made)(lint, command, directory);
    }
}

const Rule directory_out_of_order_rule = {
    .name = "directory-out-of-order",
    .summary = "a directory is used above its mkdir, or below its rm",
    .explanation =
        "The shell runs a script from the top. A cd or a > fails if its directory is not there. After a failed >, the program does not run at all.\n\nThis is a note for a late mkdir, because an earlier job may have left the directory. It is a warning after rm.",
    .severity = SBGEN_NOTE,
    .example = {.bad = "./solve > results/out.txt\nmkdir -p results\n",
                .good = "mkdir -p results\n./solve > results/out.txt\n"},
    .check_body = check,
};
