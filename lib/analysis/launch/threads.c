/* The threads and local processes that a program is told to start. */
#include "analysis/launch/workload.h"

/* nproc counts the CPUs that it may use. With --all it counts the machine's, as these others do. */
static bool counts_machine(const Block *substitution)
{
    static const char *const signs[] = {"/proc/cpuinfo", "_NPROCESSORS_ONLN", "_NPROCESSORS_CONF",
                                        "lscpu", NULL};
    for (const Command *command = substitution->first; command; command = command->next) {
        for (size_t i = 0; i < command->word_count; i++)
            if (str_is_any(command->words[i].text, signs) ||
                (command_is(command, "nproc") && str_is(command->words[i].text, "--all")))
                return true;
        if (command == substitution->last)
            break;
    }
    return false;
}

/* Of a value that is only known when the job runs. Some count the CPUs of all tasks on a node. */
static int64_t count_at_run_time(const Launch *launch, Flag flag)
{
    const Piece *piece = value_piece_from(flag.word, FROM_ELSEWHERE | FROM_JOB_SIZE);
    if (piece && piece->substitution && counts_machine(piece->substitution))
        return THREADS_FOR_MACHINE;
    const Command *printer = piece ? piece->printer : NULL;
    const Use *use = flag_use(flag, FROM_ELSEWHERE | FROM_JOB_SIZE);
    bool counts_node =
        (printer && command_is(printer, "nproc") && !printer->step && !printer->mpi) ||
        (use &&
         (str_is(use->name, "SLURM_CPUS_ON_NODE") || str_is(use->name, "SLURM_JOB_CPUS_PER_NODE")));
    return counts_node ? number_times(launch->when_run.cpus, launch->when_run.per_node) : 0;
}

static int64_t count_of(const Launch *launch, Flag flag)
{
    if (str_is(flag.text, HOLE_TEXT))
        return count_at_run_time(launch, flag);
    for (const char *const *value = launch->entry->machine_values; value && *value; value++)
        if (str_is_nocase(flag.text, *value) || program_pattern_matches(str_of(*value), flag.text))
            return THREADS_FOR_MACHINE;
    const char *const *unlimited = launch->entry->unlimited_values;
    bool has_number = flag.text.len && (is_digit(*flag.text.ptr) || *flag.text.ptr == HOLE);
    if (unlimited && str_is_any(has_number ? flag.text : STR("none"), unlimited))
        return THREADS_WITHOUT_LIMIT;
    /* A range of CPU numbers. */
    Str first, last;
    int64_t from, to;
    if (str_cut(flag.text, '-', &first, &last) && str_to_number(first, &from) &&
        str_to_number(last, &to) && from <= to)
        return number_add(to - from, 1);
    return flag_count(flag);
}

/* OpenMP and the numerical libraries are no part of a chore, a workflow or a sequence tool. */
static bool may_use_openmp(const Launch *launch)
{
    return launch->kind != KIND_CHORE && launch->kind != KIND_WORKFLOW &&
           launch->entry->gpu != GPU_NEVER;
}

/* Its options are the user's own, or unknown to the catalogue. */
static bool has_unlisted_options(const Launch *launch)
{
    const ProgramEntry *entry = launch->entry;
    if (entry == any_program() || launch->trainer->kind || entry->flags[FLAG_CODE])
        return true;
    return launch->kind != KIND_WORKFLOW && launch->kind != KIND_LAUNCHER &&
           launch->kind != KIND_CHORE && !program_thread_option(entry).len &&
           !entry->default_threads;
}

static Flag threads_flag(const Launch *launch, bool is_unlisted)
{
    const ProgramEntry *entry = launch->entry, *any = any_program();
    const char *const *settings = launch->kind == KIND_SCRIPTED ? NULL : entry->thread_settings;
    Flag flag = entry == any ? (Flag){0}
                             : launch_told(launch, FLAG_THREADS, settings, entry->thread_variables);
    if (!flag.word && is_unlisted)
        flag = flag_find(launch->command, any->flags[FLAG_THREADS]);
    if (!flag.word && may_use_openmp(launch) && (is_unlisted || launch->kind == KIND_MPI))
        flag = launch_first_variable(launch, any->thread_variables);
    return flag;
}

/* As in -t $THREADS, where only the variable's name says what the option counts. */
static Flag named_by_variable(const Launch *launch)
{
    static const char *const names[] = {"threads", "nthreads", "n_threads", "num_threads", "ncpu",
                                        "ncpus",   "n_cpus",   "num_cpus",  "cpus",        "cores",
                                        "ncores",  "n_cores",  "num_cores", NULL};
    const Command *command = launch->command;
    /* Beside a count for OpenMP, it is likely to be the same threads. */
    if (!launch->workload || launch->trainer->kind || command->mpi || command->step ||
        flag_count(launch_variable(launch, "OMP_NUM_THREADS")) > 1)
        return (Flag){0};
    VEC_EACH (option, command->option_words) {
        Flag flag = option->name.len == strlen("-t") ? flag_at(command, option) : (Flag){0};
        Str name = flag.word && flag_count(flag) && flag.word->piece_count == 1
                       ? span_text(launch->workload->analysis->text, flag.word->span)
                       : (Str){0};
        str_take(&name, "\"");
        if (!str_take(&name, "${") && !str_take(&name, "$"))
            continue;
        name = str_slice(name, 0, str_name_length(name));
        if (str_which_nocase(name, names) >= 0)
            return flag;
    }
    return (Flag){0};
}

/* Code's settings start workers, as parpool(8) does. */
static Flag processes_flag(const Launch *launch, bool is_unlisted, bool *is_guess)
{
    const ProgramEntry *entry = launch->entry;
    const char *const *settings = launch->kind == KIND_SCRIPTED ? entry->thread_settings : NULL;
    Flag flag =
        entry == any_program() ? (Flag){0} : launch_told(launch, FLAG_PROCESSES, settings, NULL);
    if (flag.word || !is_unlisted)
        return flag;
    flag = flag_find(launch->command, any_program()->flags[FLAG_PROCESSES]);
    flag = flag.word ? flag : named_by_variable(launch);
    *is_guess = flag.word && flag.index >= launch->trainer->options_end;
    return *is_guess ? flag : (Flag){0};
}

/* The threads of `count` processes, which `flag` asks for, that each have these. */
static Threads in_processes(const Launch *launch, Threads each, Flag flag, int64_t count)
{
    Threads all = {.count = count,
                   .processes = number_max(count, 1),
                   .flag = flag,
                   .may_fill = each.count < 1 && (each.count || each.flag.word),
                   .is_guess = each.is_guess};
    if (count == THREADS_FOR_ALL_CPUS && each.count > 1)
        all.count = launch->when_run.cpus;
    if (all.count > 0 && each.count > 1) {
        all.count = number_times(all.count, each.count);
        all.factor = each.flag;
    }
    bool is_each_decisive = each.flag.word && (each.count <= 0 || count == 1);
    if (is_each_decisive && (count == 1 || each.count == THREADS_FOR_MACHINE))
        return each;
    if (!all.flag.word && all.factor.word) {
        all.flag = all.factor;
        all.factor = (Flag){0};
    }
    return all;
}

/* xargs and parallel. */
static Threads of_farm(const Launch *launch)
{
    const Launch *farmed = launch->farmed;
    const Command *command = launch->command;
    Flag jobs = flag_before(command, launch->farmed_start, launch->entry->flags[FLAG_THREADS]);
    Threads each = farmed && farmed->threads.flag.word ? farmed->threads : (Threads){0};
    return in_processes(launch, each, jobs,
                        jobs.word ? count_of(launch, jobs) : launch->entry->default_threads);
}

Threads threads_read(const Launch *launch)
{
    const ProgramEntry *entry = launch->entry;
    if (entry->traits & TRAIT_RUNS_COMMANDS)
        return of_farm(launch);
    Threads each = {.processes = 1,
                    .flag = flag_find(launch->command, entry->flags[FLAG_ALL_THREADS])};
    bool is_total = each.flag.word, is_unlisted = has_unlisted_options(launch);
    each.flag = is_total ? each.flag : threads_flag(launch, is_unlisted);
    each.count = each.flag.word ? count_of(launch, each.flag) : entry->default_threads;
    Flag processes = is_total ? (Flag){0} : processes_flag(launch, is_unlisted, &each.is_guess);
    if (processes.word) {
        int64_t count = count_of(launch, processes);
        /* The workers that feed a GPU have one thread each, whatever their parent has. */
        bool are_alternatives = (each.is_guess || processes.word == launch->input.items) &&
                                (!launch->workload || launch->workload->shape->gpus.most);
        if (!are_alternatives || each.count <= count)
            each =
                in_processes(launch, are_alternatives ? (Threads){.is_guess = each.is_guess} : each,
                             processes, count);
    }
    const Trainer *trainer = launch->trainer;
    if (trainer_is_launcher(trainer) && trainer->workers_per_node > 1 && each.count > 1) {
        each = in_processes(launch, each, trainer->workers, trainer->workers_per_node);
        each.is_guess = true;
    }
    return each;
}
