#include "script/body/application.h"

#include "base/file.h"
#include "base/name_table.h"

enum {
    COMPILERS_SEARCHED = 16 /* the latest ones, for the one that built a program */
};

/* As in hello_mpi and mpi_solver.x, but not compile, run_mpi.sh or solve_no_mpi. */
static bool is_named_for_mpi(Str name)
{
    size_t at = str_find(name, "mpi");
    bool is_binary = !str_has(name, '.') || str_ends(name, ".x") || str_ends(name, ".exe") ||
                     str_ends(name, ".out");
    return at < name.len && (!at || !is_letter(name.ptr[at - 1])) &&
           (at + 3 == name.len || !is_letter(name.ptr[at + 3])) && is_binary &&
           !str_starts(name, "mpi-") && !str_contains(name, "run") && !str_contains(name, "no_mpi");
}

static Application built_by(const Command *compiler, Str name)
{
    Str tool = path_base(compiler->words->text);
    if (str_starts(tool, "mpi"))
        return (Application){.name = name, .kind = APP_MPI};
    if (str_is(tool, "nvcc"))
        return (Application){.name = name, .gpu = GPU_ALWAYS};
    return (Application){.name = name};
}

bool application_compiles(const Command *command, const Application *application)
{
    return application->kind == APP_CHORE && command_has_word(command, "-o");
}

Application application_of(const Command *command, const CommandList *compilers)
{
    Str name = path_base(command->words->text);
    if (command->program == PROGRAM_PYTHON)
        return (Application){name, command_has_word(command, "mpi4py") ? APP_MPI : APP_SCRIPTED,
                             GPU_MAYBE, "--n_jobs", false};
    if (command->program == PROGRAM_PARALLEL)
        return (Application){name, APP_SCRIPTED, GPU_MAYBE, "-j --jobs -P", false};
    if (command->program != PROGRAM_UNKNOWN || str_has(name, HOLE))
        return (Application){.name = name};
    const Application *known =
        name_table_find(applications, application_count, sizeof *known, name);
    if (known) {
        Application application = *known;
        /* Of GROMACS's many tools, only mdrun does the job's work. */
        Str tool = command_word(command, 1);
        if (str_starts(name, "gmx") && !command_has_word(command, "mdrun"))
            application.kind = str_has(tool, HOLE) ? APP_UNKNOWN : APP_CHORE;
        return application;
    }
    for (size_t i = compilers->count; i-- && compilers->count - i <= COMPILERS_SEARCHED;)
        if (str_equal(path_base(flag_find(compilers->items[i], "-o").text), name))
            return built_by(compilers->items[i], name);
    return (Application){.name = name, .kind = is_named_for_mpi(name) ? APP_MPI : APP_UNKNOWN};
}

Flag application_threads(const Command *command, const Application *application)
{
    Flag flag = flag_find(command, application->thread_flags);
    return flag.word ? flag : flag_find(command, "--threads --nthreads --n_threads --num_threads");
}

static bool names_gpu(Str text)
{
    return str_is(text, "cuda") || str_is(text, "gpu") || str_starts(text, "cuda:");
}

const Value *application_gpu_word(const Command *command, const Application *application)
{
    if (application->gpu != GPU_MAYBE)
        return application->gpu == GPU_ALWAYS ? command->words : NULL;
    for (size_t i = 1; i < command->word_count; i++) {
        Str name, value;
        if (!str_cut(command->words[i].text, '=', &name, &value))
            value = command_word(command, i + 1);
        if (names_gpu(value) &&
            flag_is_named(name, "*device *accelerator -x -nb -pme -sf --nproc_per_node"))
            return &command->words[i];

        if (str_is(name, "--gpu") && str_starts(application->name, "relion"))
            return &command->words[i];
        if (str_is(name, "--multi_gpu") && command->program == PROGRAM_ACCELERATE)
            return &command->words[i];
    }
    return NULL;
}
