#include "render/command/command.h"

#include "base/system/file.h"
#include "base/text/buf.h"

/* The header is still to be made, so none of Slurm's variables is known. */
static bool no_variable(const void *data, Str name, int64_t *number)
{
    (void)data;
    (void)name;
    *number = 0;
    return false;
}

static bool is_simple(const ShellTree *tree)
{
    const ShellNode *node = tree->commands;
    return !tree->has_error && node && !node->next && node->kind == NODE_SIMPLE &&
           !node->background && (!node->assignments || node->declares);
}

JobCommand job_command_of_text(Arena *arena, const JobBody *body, Str text)
{
    text = str_trim(text);
    const ShellTree *tree = shell_parse(arena, text, 0);
    JobCommand command = {
        .text = text,
        .body = body_read(arena, tree, (JobVariables){.value = no_variable}, body->release,
                          body->programs),
        .compound = text.len && (!is_simple(tree) || tree->commands->span.end < text.len),
    };
    VEC_EACH (each, command.body->commands)
        if (!command.compound && !(*each)->parent)
            command.first = *each;
    return command;
}

JobCommand job_command_of_words(Arena *arena, const JobBody *body, const StrList *words)
{
    Buf text = buf_new(arena);
    VEC_EACH (word, *words) {
        buf_puts(&text, word == words->items ? "" : " ");
        buf_shell_word(&text, *word);
    }
    Str name, value, quoted = buf_str(&text);
    if (words->count > 1 && str_cut(words->items[0], '=', &name, &value) && is_variable_name(name))
        quoted = str_format(arena, "env %s", quoted.ptr);
    else if (words->count && !is_simple(shell_parse(arena, quoted, 0)))
        quoted = str_format(arena, "''%s", quoted.ptr); /* so a keyword is a program's name */
    return job_command_of_text(arena, body, quoted);
}

JobCommand job_command_read(Arena *arena, const JobBody *body)
{
    return body->command.count ? job_command_of_words(arena, body, &body->command)
                               : job_command_of_text(arena, body, body->shell_command);
}

const Command *job_command_launcher(const JobCommand *command)
{
    const Command *launcher = command->first;
    while (launcher && !program_is_launcher(launcher->program))
        launcher = launcher->child;
    return launcher;
}

static bool starts_tasks(const Command *command)
{
    return command->program == PROGRAM_SRUN || command->program == PROGRAM_MPIRUN ||
           command->program == PROGRAM_SITE_LAUNCHER;
}

const Command *job_command_task_launcher(const JobCommand *command)
{
    VEC_EACH (each, command->body->commands)
        if (starts_tasks(*each))
            return *each;
    return NULL;
}

bool job_command_runs(const JobCommand *command, ProgramKind kind)
{
    bool found = false;
    VEC_EACH (each, command->body->commands)
        found |= command_kind(*each) == kind;
    return found && !job_command_task_launcher(command);
}

/* How many of the command's words are those of `launcher`; 0 unless they all are. */
static size_t launcher_words(const Body *body, const Command *command, Str launcher)
{
    Str name = {0}, second = {0}, rest = launcher;
    str_next_word(&rest, &name);
    str_next_word(&rest, &second);
    const ProgramEntry *declared = program_find(body->programs, name, second)->entry;
    if (declared->kind == KIND_LAUNCHER && declared->role != PROGRAM_SITE_LAUNCHER &&
        declared->role == command->program)
        return command->subcommand + 1;
    size_t at = 0;
    for (Str word; str_next_word(&launcher, &word); at++)
        if (!str_equal(path_base(command_word(command, at)), word) &&
            (at || !str_is(word, "python") || command->program != PROGRAM_PYTHON))
            return 0;
    return at;
}

/* Whether it only prepares the surroundings of what it runs, as `uv run` does, and can follow srun.
 */
static bool is_plain_wrapper(const Command *command)
{
    return command->program == PROGRAM_PYTHON ||
           (command->entry->kind == KIND_WRAPPER && command->program != PROGRAM_EXEC &&
            command->program != PROGRAM_TIME);
}

LauncherPlace job_command_find_launcher(const JobCommand *command, const StrList *launchers)
{
    for (const Command *inner = command->first; inner;
         inner = is_plain_wrapper(inner) ? inner->child : NULL)
        VEC_EACH (launcher, *launchers) {
            size_t words = launcher_words(command->body, inner, *launcher);
            if (words)
                return (LauncherPlace){inner, words};
        }
    return (LauncherPlace){0};
}
