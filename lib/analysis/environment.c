#include "analysis/environment.h"

static bool is_library(Analysis *analysis, Str module)
{
    Str name = str_lower(analysis->arena, str_slice(module, 0, str_index(module, '/')));
    const ProgramName *known = program_find_plain(analysis->programs, ENVIRONMENT_MODULE, name);
    return known && known->entry->toolchain & USES_BUILD_TOOLS;
}

bool module_is_python(Str module)
{
    static const char *const names[] = {"python", "anaconda", "miniconda", "miniforge", NULL};
    LIST_EACH (name, names)
        if (module_is_named(module, *name))
            return true;
    return false;
}

bool module_is_named(Str module, const char *name)
{
    return module.len && to_lower(*module.ptr) == to_lower(*name) &&
           str_take_nocase(&module, name) &&
           (!module.len || *module.ptr == '/' || is_digit(*module.ptr));
}

static unsigned module_setups(Analysis *analysis, const Command *module)
{
    static const char *const queries[] = {"purge", "reset", "list", "unload", "avail", NULL};
    bool loads = command_is(module, "ml"); /* which needs no verb */
    unsigned setups = 0;
    for (size_t i = 1; i < module->word_count; i++) {
        Str word = module->words[i].text;
        if (str_is_any(word, queries))
            break;
        if (str_is(word, "load") || str_is(word, "add"))
            loads = true;
        else if (!str_starts(word, "-"))
            setups |=
                (loads ? SETUP_MODULE : 0) |
                (is_library(analysis, word) ? 0 : SETUP_UNKNOWN_MODULE) |
                (module_is_python(word) || module_is_named(word, "R") ? 0 : SETUP_BEYOND_LANGUAGE);
    }
    return setups;
}

unsigned analysis_setups_of(Analysis *analysis, const Command *command)
{
    Str verb = command_word(command, 1);
    bool activates = str_is(verb, "activate") || str_ends(verb, "/activate");
    switch (command->program) {
    case PROGRAM_MODULE:
        return module_setups(analysis, command);
    case PROGRAM_CONDA:
        return activates ? SETUP_ACTIVATION : 0;
    case PROGRAM_SOURCE:
    case PROGRAM_EVAL:
        return str_is(verb, "deactivate") ? 0
                                          : SETUP_SOURCE | (activates ? SETUP_ACTIVATION : 0) |
                                                (command->sets_up_software ? SETUP_SOFTWARE : 0);
    case PROGRAM_UNKNOWN:
        return command->parent || str_has(command->words->text, '/') ||
                       command_has_word(command, "--version")
                   ? 0
                   : SETUP_FUNCTION;
    default:
        return command->program == PROGRAM_FUNCTION || command_is(command, "alias") ? SETUP_FUNCTION
                                                                                    : 0;
    }
}

static void apply(Environment *environment, Analysis *analysis, const Command *command)
{
    if (command->program == PROGRAM_MODULE &&
        (command_has_word(command, "purge") || command_has_word(command, "reset")))
        environment->setups &= ~(unsigned)SETUP_MODULE;
    unsigned setups = analysis_setups_of(analysis, command);
    environment->setups |= setups;
    environment->shell_setups |= setups;
    if (command->program == PROGRAM_CD)
        environment->cd = command;
}

/* A shell that is running, and its state. */
typedef struct {
    const Block *block;
    Environment environment;
} Process;

static const Environment *follow(Analysis *analysis)
{
    Arena *arena = analysis->arena;
    const Body *body = analysis_body(analysis);
    Environment *before = ARENA_ARRAY(arena, Environment, body->commands.count);
    VEC(Process) running = {0};
    VEC_EACH (each, body->commands) {
        const Block *block = block_process((*each)->block);
        while (running.count && !block_holds(VEC_LAST(running)->block, block))
            running.count--;
        if (!running.count || VEC_LAST(running)->block != block) {
            Process process = running.count ? *VEC_LAST(running) : (Process){block, {0}};
            if (process.block->shell != block->shell)
                process.environment.shell_setups = 0;
            VEC_PUSH(arena, running, (Process){block, process.environment});
        }
        before[(*each)->index] = VEC_LAST(running)->environment;
        apply(&VEC_LAST(running)->environment, analysis, *each);
    }
    return before;
}

const Environment *analysis_environment(Analysis *analysis, const Command *command)
{
    if (!analysis->environments)
        analysis->environments = follow(analysis);
    return &analysis->environments[command->index];
}

const ProgramEntry *analysis_setting(Analysis *analysis, Str name)
{
    const ProgramName *row = program_find_plain(analysis->programs, ENVIRONMENT_SETTING, name);
    return row ? row->entry : NULL;
}

static Str without_dot_and_slash(Str path)
{
    str_take(&path, "./");
    return str_ends(path, "/") ? str_slice(path, 0, path.len - 1) : path;
}

bool analysis_makes_directory(Analysis *analysis, Str path)
{
    const Body *body = analysis_body(analysis);
    path = without_dot_and_slash(path);
    for (const Command *command = body ? body->root->first : NULL; command;
         command = command->next) {
        for (size_t i = 1; command->program == PROGRAM_MKDIR && i < command->word_count; i++) {
            Str made = without_dot_and_slash(command->words[i].text);
            if (str_equal(str_slice(made, 0, path.len), path) &&
                (made.len == path.len || made.ptr[path.len] == '/'))
                return true;
        }
    }
    return false;
}
