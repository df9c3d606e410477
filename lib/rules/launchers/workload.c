#include "rules/launchers/workload.h"

#include "base/file.h"
#include "lint/resolved.h"

enum {
    /* Programs times bytes of script, as a check of one may read all of it. The rules leave a
     * larger script alone. */
    WORK_LIMIT = 32 * 1024 * 1024
};

static bool passes_variables(const Command *wrapper)
{
    switch (wrapper->program) {
    case PROGRAM_SRUN:
        return command_argument(wrapper, OPT_EXPORT) != NULL;
    case PROGRAM_MPIRUN:
        return flag_find(wrapper, "-x -genv -env").word != NULL;
    case PROGRAM_APPTAINER:
        return flag_find(wrapper, "--env").word != NULL;
    default:
        return false;
    }
}

static Workload *workload_read(Lint *lint, const Body *body)
{
    Workload *workload = ARENA_NEW(lint->arena, Workload);
    workload->body = body;
    workload->request = lint->job->requests.items;
    workload->shape = lint_shape(lint, workload->request);
    size_t count = 0;
    VEC_EACH (each, body->commands)
        count += command_is_work(*each);
    if (!workload->shape->known || count > WORK_LIMIT / (lint->text.len + 1))
        return workload;
    workload->work.items = ARENA_ARRAY(lint->arena, Work, count + 1);
    workload->work.capacity = count;
    VEC_EACH (assignment, body->assignments)
        workload->sets_threads |= str_ends((*assignment)->name, "_NUM_THREADS");
    CommandList compilers = {0};
    VEC_EACH (each, body->commands) {
        const Command *command = *each;
        workload->sets_threads |= command->child && passes_variables(command);
        if (!command_is_work(command))
            continue;
        Work *work = &workload->work.items[workload->work.count++];
        *work = (Work){command, application_of(command, &compilers), trainer_read(body, command),
                       start_of(lint, command), false};
        if (application_compiles(command, &work->application))
            VEC_PUSH(lint->arena, compilers, command);
    }
    return workload;
}

bool workload_prepare(Lint *lint)
{
    const Body *body = lint->job->requests.count == 1 ? lint_job_body(lint) : NULL;
    if (body && !lint->workload)
        lint->workload = workload_read(lint, body);
    return body && lint->workload->work.items;
}

void workload_check(Lint *lint, Finding *(*check)(Lint *lint, Work *work))
{
    VEC_EACH (work, lint->workload->work)
        if (!work->explained && check(lint, work))
            return;
}

/* Such as the command line that a Python driver or xargs is handed. */
static bool mentions_launcher(const Value *value)
{
    return value->sources & FROM_NODE_LIST || str_contains(value->text, "srun") ||
           str_contains(value->text, "mpirun") || str_contains(value->text, "mpiexec");
}

static bool work_stays_home(const Work *work)
{
    const Command *command = work->command;
    /* A single rank may spawn more. */
    if (command->mpi)
        return false;
    if (command->step) {
        bool one_of_many = command->block->context & (IN_BACKGROUND | IN_FUNCTION);
        if (one_of_many || work->start.copies != 1)
            return false;
    }
    if (command->program == PROGRAM_PARALLEL)
        return !flag_find(command, "-S --sshlogin --slf --sshloginfile").word;
    if (trainer_is_per_node(&work->trainer))
        return true;
    return !program_is_launcher(command->program);
}

static bool is_about_nodes(Str word)
{
    return str_is(word, "scoop") || str_is(word, "--distributed") || str_is(word, "slurm") ||
           (str_starts(word, "-") && (str_contains(word, "nodes") || str_contains(word, "host") ||
                                      str_contains(word, "slurm"))) ||
           str_ends(word, "=slurm") || str_contains(word, "launcher=");
}

static bool work_hands_over(const Work *work)
{
    const Command *command = work->command;
    bool runs_its_words =
        command->program == PROGRAM_PARALLEL || str_is(work->application.name, "xargs");
    for (size_t i = 1; i < command->word_count; i++) {
        Str word = command->words[i].text;
        if (mentions_launcher(&command->words[i]) ||
            (work->application.kind != APP_ONE_PROCESS && is_about_nodes(word)) ||
            (runs_its_words && word.len == 1 && word.ptr[0] == HOLE &&
             !str_starts(command->words[i - 1].text, "-")))
            return true;
    }
    return false;
}

bool workload_stays_home(const Workload *workload)
{
    VEC_EACH (work, workload->work)
        if (!work_stays_home(work))
            return false;
    if (body_hides_code(workload->body) || workload->body->seen[PROGRAM_SBATCH])
        return false;
    VEC_EACH (work, workload->work)
        if (!work->trainer.kind && work_hands_over(work))
            return false;
    VEC_EACH (assignment, workload->body->assignments) {
        const Value *value = &(*assignment)->value;
        if (!(value->sources & FROM_NODE_LIST) && mentions_launcher(value))
            return false;
    }
    return true;
}

Work *workload_sole(const Workload *workload)
{
    Work *sole = NULL;
    VEC_EACH (work, workload->work) {
        if (work->application.kind == APP_CHORE)
            continue;
        if (sole || work->command->block->context & IN_BACKGROUND)
            return NULL;
        sole = work;
    }
    return sole && !sole->explained && !body_hides_code(workload->body) ? sole : NULL;
}

bool workload_gets_only_its_share(Lint *lint)
{
    const Request *request = lint->workload->request;
    if (request_has(request, OPT_EXCLUSIVE) || request_number(request, OPT_MEM, 1) == 0)
        return false;
    const Fit *fit = lint_fit(lint, request);
    if (fit && fit->placed)
        return !fit->allocation.whole_nodes;
    /* Where nodes are handed out whole, people count only nodes, and do not ask for memory. */
    if (request_has(request, OPT_NODES) && !request_has(request, OPT_NTASKS) &&
        !request_has(request, OPT_NTASKS_PER_NODE) && !request_has(request, OPT_CPUS_PER_TASK))
        return false;
    return !request_names_site(request) || request_names_memory(request);
}

/* As in mpirun -x NAME=VALUE, srun --export=ALL,NAME=VALUE and apptainer --env NAME=VALUE. */
static Flag passed_by(const Command *wrapper, const char *name)
{
    for (size_t i = command_own_words(wrapper); i-- > 1;) {
        const Value *word = &wrapper->words[i];
        Str rest = word->text, item;
        if (!str_take(&rest, "--export="))
            str_take(&rest, "--env=");
        while (str_next_field(&rest, ',', &item)) {
            Str value = item;
            if (!str_take(&value, name) || !str_take(&value, "="))
                continue;
            /* Only mpirun takes the commas for a part of the value. */
            if (wrapper->program == PROGRAM_MPIRUN)
                value = str_from(word->text, (size_t)(value.ptr - word->text.ptr));
            return (Flag){str_of(name), value, word, word->span};
        }
    }
    return (Flag){0};
}

Flag work_variable(const Workload *workload, const Work *work, const char *name)
{
    const Assignment *assignment = body_assignment(workload->body, work->command, name);
    for (const Command *wrapper = work->command->parent; wrapper; wrapper = wrapper->parent) {
        Flag passed = passes_variables(wrapper) ? passed_by(wrapper, name) : (Flag){0};
        if (passed.word && !(assignment && assignment->order > wrapper->order))
            return passed;
    }
    bool reaches = assignment && block_holds(assignment->block, work->command->block) &&
                   (assignment->command || body_exports(workload->body, assignment->name));
    return flag_of_assignment(reaches ? assignment : NULL);
}

Flag work_threads(const Workload *workload, const Work *work)
{
    static const char *const names[] = {"OMP_NUM_THREADS",      "MKL_NUM_THREADS",
                                        "OPENBLAS_NUM_THREADS", "JULIA_NUM_THREADS",
                                        "NUMBA_NUM_THREADS",    NULL};
    Flag flag = application_threads(work->command, &work->application);
    if (flag.word || work->application.kind == APP_CHORE || work->application.gpu == GPU_NEVER)
        return flag;
    for (size_t i = 0; workload->sets_threads && names[i] && !flag.word; i++)
        flag = work_variable(workload, work, names[i]);
    return flag;
}

Flag work_world_size(const Workload *workload, const Work *work)
{
    if (work->trainer.kind || work->command->program != PROGRAM_PYTHON || !work->start.copies ||
        !workload->shape->gpus.most || request_has(workload->request, OPT_ARRAY))
        return (Flag){0};
    Flag size = flag_find(work->command, "--world_size");
    return size.word ? size : work_variable(workload, work, "WORLD_SIZE");
}

bool work_knows_its_rank(const Work *work)
{
    const Command *command = work->command;
    for (const Command *wrapper = command; wrapper != command->step && wrapper != command->mpi;
         wrapper = wrapper->parent)
        if (wrapper->has_text && (str_contains(wrapper->words[wrapper->word_count - 1].text, "$") ||
                                  wrapper->redirects.count))
            return true;
    return false;
}

Str work_starter(const Work *work)
{
    return work->command->mpi ? path_base(work->command->mpi->words->text) : STR("srun");
}
