/* Finding the command that a wrapper runs. */
#include "script/body/walker.h"

typedef struct {
    const char *subcommands; /* one of these must come first, if there are any */
    const char *with_value;  /* the options that take the next word, without their dashes */
    const char *with_pair;   /* and those that take two */
    unsigned operands;       /* words between the options and the command */
} Wrapper;

#define MPIRUN_OPTIONS                                                                             \
    "n np c N H host hosts hostfile machinefile f rankfile rf x wdir wd path prefix npernode ppn " \
    "npersocket perhost map-by bind-to rank-by cpu-set cpu-list cpus-per-proc cpus-per-rank "      \
    "output-filename output timeout bootstrap launcher iface envlist genvlist configfile app "     \
    "binding rmk stdin am tune d depth cpu-bind display"

static const Wrapper wrappers[PROGRAM_COUNT] = {
    [PROGRAM_APPTAINER] = {"exec run",
                           "B bind H home W workdir o overlay S scratch pwd cwd env env-file mount "
                           "app network hostname no-mount fusemount security",
                           NULL, 1},
    [PROGRAM_CONDA] = {"run", "n name p prefix cwd r root-prefix", NULL, 0},
    [PROGRAM_ENV] = {NULL, "u unset C chdir", NULL, 0},
    [PROGRAM_EXEC] = {NULL, "a", NULL, 0},
    [PROGRAM_NICE] = {NULL, "n c i o e s server-args", NULL, 0},
    [PROGRAM_NUMACTL] = {NULL, "N m C i p cpunodebind membind physcpubind interleave", NULL, 0},
    [PROGRAM_PROJECT_RUNNER] = {"run",
                                "e p with python project directory extra group environment "
                                "manifest-path env-file",
                                NULL, 0},
    [PROGRAM_SHIFTER] = {NULL, "i image V volume m module e env w workdir", NULL, 0},
    [PROGRAM_TASKSET] = {NULL, "", NULL, 1},
    [PROGRAM_TIME] = {NULL, "f format o output", NULL, 0},
    [PROGRAM_TIMEOUT] = {NULL, "s signal k kill-after", NULL, 1},
    [PROGRAM_MPIRUN] = {NULL, MPIRUN_OPTIONS, "mca gmca prtemca pmixmca genv env", 0},
    [PROGRAM_SITE_LAUNCHER] = {NULL, "n np N o d j cc a c g r b S hostfile", NULL, 0},
};

static bool is_listed(const char *list, Str name)
{
    for (Str rest = str_of(list), word; str_next_word(&rest, &word);)
        if (str_equal(word, name))
            return true;
    return false;
}

static size_t skip_options(const Command *command, size_t index, const Wrapper *wrapper)
{
    for (Str name = command_word(command, index); str_take(&name, "-");
         name = command_word(command, index)) {
        index++;
        if (str_take(&name, "-") && !name.len)
            break;
        /* -genv NAME=VALUE is one word where -genv NAME VALUE is two. */
        if (is_listed(wrapper->with_pair, name))
            index += str_has(command_word(command, index), '=') ? 1 : 2;
        else if (is_listed(wrapper->with_value, name))
            index++;
    }
    return index;
}

static size_t read_env_assignments(Walker *walker, Command *env, size_t index)
{
    for (Str name, value; str_cut(command_word(env, index), '=', &name, &value); index++) {
        const Value *word = &env->words[index];
        assign_for(walker, env,
                   assignment_new(walker, name, value_from(walker->arena, word, name.len + 1),
                                  word->span));
    }
    return index;
}

static size_t read_slurm_options(Walker *walker, Command *command, Tool tool)
{
    WordList words = {ARENA_ARRAY(walker->arena, Word, command->word_count), 0,
                      command->word_count};
    for (size_t i = 1; i < command->word_count; i++) {
        const Value *value = &command->words[i];
        words.items[words.count++] = (Word){value_known_start(value), value->span, !value->known};
    }
    size_t next = 1 + arguments_read(walker->arena, &command->options, &words, tool,
                                     ORIGIN_COMMAND_LINE, walker->release);
    VEC_EACH (argument, command->options)
        if (argument->span.end < argument->span.start) /* pieced together from two variables */
            argument->span = argument->name_span;
    command->operand = next;
    Str name = command_word(command, next);
    command->more_options = name.len && name.ptr[0] == HOLE && !str_has(name, '/');
    return next;
}

static size_t module_start(const Command *python)
{
    for (size_t i = 1; str_starts(command_word(python, i), "-"); i++) {
        Str option = command_word(python, i);
        if (option.len <= 3 && str_ends(option, "m"))
            return program_of_module(command_word(python, i + 1)) ? i + 1 : 0;
        i += str_is(option, "-W") || str_is(option, "-X");
    }
    return 0;
}

bool command_only_looks_up(const Command *command)
{
    return str_is(command_word(command, 0), "command") && command_has_word(command, "-v");
}

size_t wrapped_start(Walker *walker, Command *command)
{
    Program program = command->program;
    if (program == PROGRAM_SRUN)
        return read_slurm_options(walker, command, TOOL_SRUN);
    if (program == PROGRAM_SBATCH)
        read_slurm_options(walker, command, TOOL_SBATCH);
    if (program == PROGRAM_PYTHON)
        return module_start(command);
    const Wrapper *wrapper = &wrappers[program];
    if (!wrapper->with_value || command_only_looks_up(command))
        return 0;
    size_t index = skip_options(command, 1, wrapper);
    if (wrapper->subcommands) {
        if (!is_listed(wrapper->subcommands, command_word(command, index)))
            return 0;
        index = skip_options(command, index + 1, wrapper);
    }
    return program == PROGRAM_ENV ? read_env_assignments(walker, command, index)
                                  : index + wrapper->operands;
}

const Value *shell_text(const Command *command)
{
    bool has_c = false;
    size_t index = 1;
    for (Str option; str_starts(option = command_word(command, index), "-"); index++) {
        bool is_long = str_starts(option, "--");
        has_c |= !is_long && str_has(option, 'c');
        index += is_long ? str_ends(option, "file") : str_ends(option, "o");
    }
    if (index < command->word_count)
        return has_c ? &command->words[index] : NULL;
    const Redirect *input = redirect_of(&command->redirects, 0);
    return input && input->kind == REDIRECT_TEXT ? &input->target : NULL;
}
