#include "rules/steps/course.h"

enum {
    LAST_COMMANDS = 16,  /* among which a function's call is looked for */
    FIRST_COMMANDS = 32, /* of a function, among which an early return is looked for */
    MOST_GUARDS = 16,
    TEST_LENGTH = 16, /* bytes after a variable that are searched for a comparison */
};

bool block_is_in_choice(const Block *block)
{
    for (; block && block->context & IN_BRANCH; block = block->parent)
        if (block->kind & IN_BRANCH && !block->follows_preparation)
            return true;
    return false;
}

static bool is_plainly_called(const Body *body, const Block *function)
{
    size_t count = body->commands.count;
    for (size_t i = count > LAST_COMMANDS ? count - LAST_COMMANDS : 0; i < count; i++) {
        const Command *call = body->commands.items[i];
        if (call->program == PROGRAM_FUNCTION && !call->parent && !call->prefix &&
            !(call->block->context & (IN_FUNCTION | IN_CONDITION)) &&
            !block_is_in_choice(call->block) &&
            map_get(&body->functions, call->words->text) == function)
            return true;
    }
    return false;
}

/* As in `[ -n "$PBS_JOBID" ] || return`, but not `cd data || return`. */
static bool may_return_early(const Body *body, const Block *function)
{
    const Command *const *commands = body->commands.items;
    size_t at;
    BISECT(at, body->commands.count, commands[at]->statement.start < function->span.start);
    for (size_t i = at; i < body->commands.count && i < at + FIRST_COMMANDS &&
                        block_holds(function, commands[i]->block);
         i++)
        if (str_is(commands[i]->words->text, "return") && commands[i]->block->context & IN_BRANCH &&
            !str_is(command_word(commands[i], 1), "1") &&
            (i == at || commands[i - 1]->program != PROGRAM_CD))
            return true;
    return false;
}

bool block_may_be_skipped(const Body *body, const Block *block)
{
    const Block *function = block_nearest(block, IN_FUNCTION);
    /* A function is read where it is defined, which is before any file that is sourced for it. */
    return block_is_in_choice(block) ||
           (function && (body->last_unseen_code || !is_plainly_called(body, function) ||
                         may_return_early(body, function)));
}

const Block *block_left_by(const Command *command)
{
    Str name = command->words->text;
    unsigned kinds = IN_SUBSHELL | IN_SUBSTITUTION | IN_OTHER_SHELL | IN_FUNCTION;
    if (command->program == PROGRAM_BUILTIN && (str_is(name, "break") || str_is(name, "continue")))
        kinds |= IN_LOOP;
    else if (command->program != PROGRAM_EXIT &&
             !(command->program == PROGRAM_EXEC && command->child) &&
             !(command->program == PROGRAM_BUILTIN && str_is(name, "return")))
        return NULL;
    const Block *block = command->block;
    while (block->parent && !(block->kind & kinds))
        block = block->parent;
    return block;
}

bool command_has_fallback(const Lint *lint, const Command *command, const Command *next)
{
    return next->block->kind & IN_BRANCH && next->program == command->program &&
           command->statement.end < next->statement.start &&
           str_is(str_trim(str_slice(lint->text, command->statement.end, next->statement.start)),
                  "||");
}

static bool is_tested(const Use *use)
{
    return use->command ? use->command->program == PROGRAM_TEST : !use->assigned_to.len;
}

static bool holds_size(const Use *use)
{
    static const char *const marks[] = {"TASKS", "NODES", "NPROCS", "CPUS", "GPUS", "MEM", NULL};
    return use->assignment ? use->assignment->value.sources & FROM_HEADER
                           : str_starts(use->name, "SLURM_") && str_contains_any(use->name, marks);
}

static bool picks_task(Str text, const Use *use)
{
    if (use->assignment
            ? !(use->assignment->value.sources & (FROM_ARRAY_TASK | FROM_PROCID))
            : !str_is(use->name, "SLURM_ARRAY_TASK_ID") && !str_is(use->name, "SLURM_PROCID"))
        return false;
    static const char *const comparisons[] = {"-eq", "-ne", "=", "!=", "in", "-gt 0", "> 0", NULL};
    Str rest = str_slice(text, use->span.end, use->span.end + TEST_LENGTH);
    str_take(&rest, "\"");
    LIST_EACH (comparison, comparisons)
        if (str_starts(str_trim(rest), *comparison))
            return true;
    return false;
}

/* The block in which the test that holds `block` is a statement. */
static const Block *outside_test(const Block *block)
{
    while (block->kind & (IN_CONDITION | IN_SUBSTITUTION | IN_PIPE_READER | IN_PIPE_WRITER))
        block = block->parent;
    return block;
}

static bool follows_from(const Use *test, const Command *command)
{
    const Block *level = outside_test(test->block), *block = outside_test(command->block);
    return command == test->command || (block != level && block_holds(level, block));
}

CommandList guards_find(Lint *lint, GuardTopic topic)
{
    const Body *body = lint->body;
    CommandList guards = {0};
    size_t next = 0;
    VEC_EACH (each, body->uses) {
        const Use *use = *each;
        if (!is_tested(use) ||
            !(topic == GUARD_SIZE ? holds_size(use) : picks_task(lint->text, use)))
            continue;
        for (; next < body->commands.count && guards.count < MOST_GUARDS; next++) {
            const Command *command = body->commands.items[next];
            if (command->order < use->order)
                continue;
            if (!follows_from(use, command))
                break;
            if (command->block->context & IN_BRANCH && block_left_by(command))
                VEC_PUSH(lint->arena, guards, command);
        }
    }
    return guards;
}

bool guards_cover(const CommandList *guards, const Command *command)
{
    VEC_EACH (guard, *guards)
        if ((*guard)->order < command->order && block_holds(block_left_by(*guard), command->block))
            return true;
    return false;
}
