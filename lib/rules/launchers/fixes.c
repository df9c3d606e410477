/* The edits that several rules offer. */
#include "lint/directive_edit.h"
#include "rules/launchers/workload.h"

void fix_flag_count(Finding *finding, Flag flag, int64_t count)
{
    Span span;
    if (flag_value_span(flag, &span))
        finding_edit(finding, SBGEN_FIX_UNSAFE, span,
                     str_format(finding->arena, "%" PRId64, count));
}

void fix_add_srun(Finding *finding, const Command *command, const char *options)
{
    /* After `time` and the like, but before a container or `python -m`. */
    while (command->parent && command->parent->child == command &&
           command->parent->program != PROGRAM_TIME && command->parent->program != PROGRAM_EXEC)
        command = command->parent;
    size_t start = command->words->span.start;
    if (command->words->literal && !(command->block->context & IN_TEXT))
        finding_edit(finding, SBGEN_FIX_UNSAFE, (Span){start, start},
                     str_format(finding->arena, "srun %s", options));
}

bool fix_header_count(Lint *lint, Finding *finding, sbgen_fix_safety safety, OptionId id,
                      int64_t count)
{
    return directive_set(finding, safety, lint->workload->request, id,
                         str_format(lint->arena, "%" PRId64, count));
}

void fix_tasks_per_node(Lint *lint, Finding *finding, int64_t tasks)
{
    static const OptionId rivals[] = {OPT_GPUS_PER_TASK, OPT_TRES_PER_TASK, OPT_NTASKS_PER_GPU};
    static const OptionId changed[] = {OPT_NTASKS, OPT_NTASKS_PER_NODE, OPT_CPUS_PER_TASK};
    const Request *request = lint->workload->request;
    const Shape *shape = lint->workload->shape;
    for (size_t i = 0; i < COUNT_OF(rivals); i++)
        if (request_has(request, rivals[i]))
            return;
    for (size_t i = 0; i < COUNT_OF(changed); i++)
        if (request_has(request, changed[i]) &&
            !directive_can_edit(request->settings[changed[i]]->argument))
            return;
    if (!range_is_exact(shape->nodes) ||
        (!request_has(request, OPT_NODES) && shape->nodes.most > 1))
        return;
    VEC_EACH (step, lint->body->steps)
        if (command_is_work(command_innermost(*step)) && step_has_own_layout(*step))
            return;
    if (request_has(request, OPT_NTASKS))
        fix_header_count(lint, finding, SBGEN_FIX_UNSAFE, OPT_NTASKS,
                         number_times(tasks, shape->nodes.most));
    fix_header_count(lint, finding, SBGEN_FIX_UNSAFE, OPT_NTASKS_PER_NODE, tasks);
    int64_t cpus = number_divide_up(shape->tasks.most, shape->nodes.most);
    cpus = number_max(number_times(cpus, shape->cpus_per_task.most) / tasks, 1);
    if (cpus != shape->cpus_per_task.most && !request_has(request, OPT_CPUS_PER_GPU))
        fix_header_count(lint, finding, SBGEN_FIX_UNSAFE, OPT_CPUS_PER_TASK, cpus);
}
