/* A job put together from its header, the environment and the command line. */
#include "job/request.h"

#include "slurm/count.h"
#include "slurm/facts/options.h"

/* What each component of a heterogeneous job starts without. It inherits all else. */
static const OptionId per_component[] = {
    OPT_BB,
    OPT_CONSOLIDATE_SEGMENTS,
    OPT_CONSTRAINT,
    OPT_CONTIGUOUS,
    OPT_CORE_SPEC,
    OPT_CORES_PER_SOCKET,
    OPT_CPU_FREQ,
    OPT_CPUS_PER_GPU,
    OPT_CPUS_PER_TASK,
    OPT_DISTRIBUTION,
    OPT_EXCLUSIVE,
    OPT_EXTERNAL,
    OPT_EXTRA_NODE_INFO,
    OPT_GPU_BIND,
    OPT_GPU_FREQ,
    OPT_GPUS,
    OPT_GPUS_PER_NODE,
    OPT_GPUS_PER_SOCKET,
    OPT_GPUS_PER_TASK,
    OPT_GRES,
    OPT_GRES_FLAGS,
    OPT_HINT,
    OPT_LICENSES,
    OPT_MAIL_TYPE,
    OPT_MAIL_USER,
    OPT_MEM_BIND,
    OPT_MEM_PER_CPU,
    OPT_MEM_PER_GPU,
    OPT_MINCPUS,
    OPT_NETWORK,
    OPT_NODEFILE,
    OPT_NODELIST,
    OPT_NODES,
    OPT_NTASKS,
    OPT_NTASKS_PER_CORE,
    OPT_NTASKS_PER_GPU,
    OPT_NTASKS_PER_NODE,
    OPT_NTASKS_PER_SOCKET,
    OPT_NTASKS_PER_TRES,
    OPT_OVERCOMMIT,
    OPT_OVERSUBSCRIBE,
    OPT_PARTITION,
    OPT_POWER,
    OPT_RESOURCES,
    OPT_RESV_PORTS,
    OPT_SEGMENT,
    OPT_SOCKETS_PER_NODE,
    OPT_SPREAD_JOB,
    OPT_SPREAD_SEGMENTS,
    OPT_SWITCHES,
    OPT_THREAD_SPEC,
    OPT_THREADS_PER_CORE,
    OPT_TMP,
    OPT_TRES_BIND,
    OPT_TRES_PER_TASK,
    OPT_USE_MIN_NODES,
};

static const Option *option_of_variable(Str name, Release *release)
{
    if (str_is(name, "SLURM_CLUSTERS"))
        return option_get(OPT_CLUSTERS);
    if (str_is(name, "SLURM_HINT"))
        return option_get(OPT_HINT);
    if (!str_starts(name, "SBATCH_"))
        return NULL;
    OPTION_EACH (option)
        if (option->variable && str_is(name, option->variable)) {
            bool read = option->id == OPT_SEGMENT ? release_has(release, FACT_SEGMENT_HAS_VARIABLE)
                                                  : option_exists(option, TOOL_SBATCH, release);
            return read ? option : NULL;
        }
    return NULL;
}

static ArgumentList read_variables(Arena *arena, const Host *host, Release *release)
{
    ArgumentList variables = {0};
    if (!host || !host->environment)
        return variables;
    LIST_EACH (entry, host->environment) {
        Argument argument = {.has_value = true, .origin = ORIGIN_ENVIRONMENT};
        if ((*entry)[0] != 'S' || ((*entry)[1] != 'B' && (*entry)[1] != 'L') ||
            !str_cut(str_of(*entry), '=', &argument.name, &argument.value))
            continue;
        argument.option = option_of_variable(argument.name, release);
        if (argument.option)
            VEC_PUSH(arena, variables, argument);
    }
    return variables;
}

/* The variable of a flag sets it when empty, "yes" or a number but 0, and otherwise clears it. */
static bool clears_flag(const Argument *variable, Release *release)
{
    int64_t number;
    return variable->value.len && !str_is_nocase(variable->value, "yes") &&
           !(integer_parse(variable->value, &number) && number) &&
           option_arity(variable->option, TOOL_SBATCH, release) == TAKES_NOTHING;
}

static void apply_variables(Arena *arena, Request *request, ArgumentList variables,
                            Release *release)
{
    VEC_EACH (variable, variables) {
        if (clears_flag(variable, release))
            request->settings[variable->option->id] = NULL;
        else
            request_apply(arena, request, variable, release);
    }
}

static void apply_all(Arena *arena, Request *request, ArgumentList arguments, Release *release)
{
    VEC_EACH (argument, arguments)
        request_apply(arena, request, argument, release);
}

typedef VEC(size_t) Boundaries;

/* Reads the options, and returns where those of each component, between lone colons, end. */
static Boundaries read_command_line(Arena *arena, Job *job, const WordList *words, Release *release)
{
    Boundaries ends = {0};
    WordList rest = words ? *words : (WordList){0};
    while (rest.count) {
        size_t taken = arguments_read(arena, &job->command_line, &rest, TOOL_SBATCH,
                                      ORIGIN_COMMAND_LINE, release);
        VEC_PUSH(arena, ends, job->command_line.count);
        if (taken == rest.count || !str_is(rest.items[taken].text, ":"))
            break;
        rest.items += taken + 1;
        rest.count -= taken + 1;
    }
    return ends;
}

/* The last part of the command line also serves the components that follow it in the script. */
static ArgumentList command_line_part(const Job *job, Boundaries ends, size_t index)
{
    if (!job->command_line.count || !ends.count)
        return (ArgumentList){0};
    index = index < ends.count ? index : ends.count - 1;
    size_t start = index ? ends.items[index - 1] : 0;
    return (ArgumentList){job->command_line.items + start, ends.items[index] - start, 0};
}

static bool ignores_pbs(ArgumentList arguments, Release *release)
{
    VEC_EACH (argument, arguments)
        if (argument->option && argument->option->id == OPT_IGNORE_PBS)
            return !clears_flag(argument, release);
    return false;
}

const Job *job_read(Arena *arena, const Header *header, const Host *host,
                    const WordList *command_line, Release *release)
{
    Job *job = ARENA_NEW(arena, Job);
    ArgumentList variables = read_variables(arena, host, release);
    Boundaries ends = read_command_line(arena, job, command_line, release);
    size_t count = header->components.count > ends.count ? header->components.count : ends.count;
    job->requests.items = ARENA_ARRAY(arena, Request, count);
    job->requests.count = job->requests.capacity = count;

    for (size_t i = 0; i < count; i++) {
        Request *request = &job->requests.items[i];
        if (i > 0) {
            *request = request[-1];
            request->header.start = request->header.end;
            for (size_t j = 0; j < COUNT_OF(per_component); j++)
                request->settings[per_component[j]] = NULL;
        }
        if (i < header->components.count) {
            request->header = header->components.items[i].span;
            apply_all(arena, request, header->components.items[i].arguments, release);
        }
        /* sbatch has not yet read its command line, so --ignore-pbs there comes too late. */
        if (header->foreign.count && !request_has(request, OPT_IGNORE_PBS) &&
            !ignores_pbs(variables, release)) {
            job->reads_foreign = true;
            apply_all(arena, request, header->foreign, release);
        }
        apply_variables(arena, request, variables, release);
        apply_all(arena, request, command_line_part(job, ends, i), release);
    }
    return job;
}
