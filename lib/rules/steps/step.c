#include "rules/steps/step.h"

#include "base/number.h"
#include "job/step.h"
#include "lint/resolved.h"
#include "rules/steps/sweep.h"

enum {
    MOST_SWEEPS = 8 /* steps whose loop is searched */
};

/* srun reads these, so a script that changes them has steps that the header does not explain. */
static bool overrides_job(const Body *body)
{
    static const Str names[] = {
        STR_INIT("SLURM_JOB_ID"),        STR_INIT("SLURM_NTASKS"),
        STR_INIT("SLURM_NNODES"),        STR_INIT("SLURM_JOB_NUM_NODES"),
        STR_INIT("SLURM_CPUS_PER_TASK"), STR_INIT("SLURM_OVERCOMMIT"),
        STR_INIT("SLURM_MEM_PER_NODE"),
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (body_assigns(body, names[i]))
            return true;
    return false;
}

static bool is_understood(const Command *command, const Request *own)
{
    static const OptionId counts[] = {OPT_NODES, OPT_NTASKS, OPT_NTASKS_PER_NODE,
                                      OPT_CPUS_PER_TASK};
    VEC_EACH (argument, command->options)
        if (!argument->option && argument->opaque && !argument->has_value)
            return false;
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        if (request_has(own, counts[i]) && request_number(own, counts[i], 0) < 1)
            return false;
    return !step_joins_other_job(command) && !request_has(own, OPT_HET_GROUP) &&
           !request_has(own, OPT_NTASKS_PER_GPU);
}

static int64_t tasks_of(const Step *step)
{
    int64_t nodes = request_number(step->own, OPT_NODES, step->shape->nodes.least);
    int64_t per_node = request_number(step->own, OPT_NTASKS_PER_NODE,
                                      request_number(step->job, OPT_NTASKS_PER_NODE, 1));
    bool counts_by_node =
        request_has(step->own, OPT_NODES) || !request_has(step->job, OPT_NTASKS_PER_NODE);
    if (request_has(step->own, OPT_NTASKS))
        return request_number(step->own, OPT_NTASKS, 1);
    if (!request_has(step->job, OPT_NTASKS) && !request_has(step->job, OPT_NTASKS_PER_GPU) &&
        counts_by_node)
        return number_times(nodes, per_node);
    /* The inherited task count wins, except that a smaller step may be given as tasks per node. */
    int64_t inherited = step->shape->tasks.least;
    return request_has(step->own, OPT_NTASKS_PER_NODE)
               ? number_min(inherited, number_times(nodes, per_node))
               : inherited;
}

bool step_resolve(Lint *lint, const Command *command, Step *step)
{
    const Body *body = lint_job_body(lint);
    if (!body || lint->job->requests.count != 1 || command->step || command->more_options ||
        overrides_job(body))
        return false;
    step->command = command;
    step->job = lint->job->requests.items;
    step->own = step_request(lint->arena, command, lint->release);
    step->shape = lint_shape(lint, step->job);
    if (!step->shape->known || !is_understood(command, step->own))
        return false;
    step->tasks = tasks_of(step);
    step->nodes = number_min(request_number(step->own, OPT_NODES, 0), step->tasks);
    return true;
}

/* Then the script is run on a login node, and its few directives are left over. */
static bool asks_for_own_job(const Step *step)
{
    return request_has(step->own, OPT_TIME) && request_has(step->own, OPT_JOB_NAME) &&
           !request_has(step->job, OPT_NODES) && !request_has(step->job, OPT_NTASKS) &&
           !request_names_memory(step->job);
}

void steps_check_size(Lint *lint, bool (*concerns)(const Command *step),
                      Finding *(*check)(Lint *lint, const Step *step))
{
    CommandList guards = {0};
    bool may_have_guards = lint->body->contexts & IN_BRANCH &&
                           (lint->body->seen[PROGRAM_EXIT] || lint->body->seen[PROGRAM_BUILTIN] ||
                            lint->body->seen[PROGRAM_EXEC]);
    int sweeps = 0;
    VEC_EACH (command, lint->body->steps) {
        if (!concerns(*command) || block_may_be_skipped(lint->body, (*command)->block))
            continue;
        bool may_sweep = (*command)->block->context & IN_LOOP && sweeps++ < MOST_SWEEPS;
        Step step;
        if (!step_resolve(lint, may_sweep ? step_in_largest_round(lint, *command) : *command,
                          &step) ||
            asks_for_own_job(&step))
            continue;
        if (may_have_guards)
            guards = guards_find(lint, GUARD_SIZE);
        may_have_guards = false;
        if (guards_cover(&guards, *command) || (command < VEC_LAST(lint->body->steps) &&
                                                command_has_fallback(lint, *command, command[1])))
            continue;
        Finding *finding = check(lint, &step);
        if (finding) {
            only_if_run(finding, *command);
            return;
        }
    }
}

bool step_has_unknown_option(const Command *step)
{
    VEC_EACH (argument, step->options)
        if (!argument->option)
            return true;
    return step->more_options;
}

bool step_exceeds_nodes(const Step *step)
{
    return step->nodes > step->shape->nodes.most;
}

Span step_option_span(const Command *step, OptionId id)
{
    const Argument *argument = command_argument(step, id);
    return argument ? argument->span : step->words->span;
}

Finding *only_if_run(Finding *finding, const Command *command)
{
    if (finding->severity == SBGEN_ERROR &&
        (!command_is_certain(command) || command->program == PROGRAM_SBATCH))
        finding->severity = SBGEN_WARNING;
    return finding;
}

void step_add_options(Finding *finding, sbgen_fix_safety safety, const Command *step, Str options)
{
    size_t end = step->words->span.end;
    if (step->words->literal && !(step->block->context & IN_TEXT))
        finding_edit(finding, safety, (Span){end, end}, options);
}

/* As in __NODES__, !TBG_nodes, NTASKS or {n}: a tool fills it in before the script is submitted. */
static bool may_be_placeholder(Str value)
{
    for (size_t i = 0; i < value.len; i++)
        if (str_has(STR("_!{%@"), value.ptr[i]))
            return true;
    return value.len && value.ptr[0] >= 'A' && value.ptr[0] <= 'Z';
}

bool argument_is_malformed(Lint *lint, const Argument *argument)
{
    if (!argument->option || !argument->has_value || argument->opaque ||
        may_be_placeholder(argument->value))
        return false;
    Request request = {0};
    request_apply(lint->arena, &request, argument, lint->release);
    return request_has(&request, argument->option->id) &&
           !request_known(&request, argument->option->id);
}

const char *refusal_consequence(const Command *command)
{
    return command->program == PROGRAM_SRUN ? "the step cannot start" : "nothing is submitted";
}

bool command_looks_like_helper(const Lint *lint, const Command *command)
{
    static const char *const marks[] = {"serve",  "monitor", "watch",      "daemon", "worker",
                                        "master", "schedul", "controller", "engine", "start",
                                        "listen", "port",    "host",       "usage",  "stat",
                                        "agent",  "poll",    "backup",     NULL};
    if (str_has(command->words->text, HOLE) ||
        (command->step && (command_argument(command->step, OPT_OVERLAP) ||
                           command_argument(command->step, OPT_OVERCOMMIT))))
        return true;
    Str line = str_lower(lint->arena, span_text(lint->text, command->span));
    LIST_EACH (mark, marks)
        if (str_contains(line, *mark))
            return true;
    return false;
}

bool commands_look_alike(const Command *a, const Command *b)
{
    return str_equal(a->words->text, b->words->text) || (a->step && b->step);
}
