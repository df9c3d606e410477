/* Scripts that replace the CUDA_VISIBLE_DEVICES that Slurm set. */
#include "job/fit/node.h"
#include "lint/rule.h"

enum {
    GPUS_OF_WHOLE_NODE = 4 /* whoever takes this many is likely to have all of a node's */
};

static bool replaces_devices(const Assignment *assignment)
{
    return str_is(assignment->name, VISIBLE_DEVICES) && !assignment->unsets &&
           !(assignment->value.sources & FROM_VISIBLE_DEVICES);
}

/* Removes a line that holds nothing but the assignment. */
static void remove_line(Lint *lint, Finding *finding, const Assignment *assignment)
{
    if (assignment->command || assignment->block->parent)
        return;
    Span line = span_line(lint->text, assignment->span.start);
    Str before = str_trim(str_slice(lint->text, line.start, assignment->span.start));
    if (assignment->span.end > line.end || (before.len && !str_is(before, "export")) ||
        str_trim(str_slice(lint->text, assignment->span.end, line.end)).len)
        return;
    line.end += line.end < lint->text.len;
    finding_edit(finding, SBGEN_FIX_UNSAFE, line, STR(""));
}

/* Whether nvidia-smi is asked, in a substitution or pipe, how busy the GPUs are. */
static bool probes_load(const Command *command)
{
    static const char *const queries[] = {
        "compute-apps", "memory.free", "memory.used", "utilization", "Memory", "pmon", NULL};
    unsigned context = command->block->context;
    if (command->program != PROGRAM_NVIDIA_SMI || context & IN_BACKGROUND ||
        !(context & (IN_SUBSTITUTION | IN_PIPE_WRITER)))
        return false;
    for (size_t i = 1; i < command->word_count; i++)
        if (str_contains_any(command->words[i].text, queries))
            return true;
    return context & IN_CONDITION && command_has_word(command, "-i");
}

static void check_picked(Lint *lint, Workload *workload)
{
    const Body *body = workload->body;
    if (!body->seen[PROGRAM_NVIDIA_SMI] || request_has(workload->request, OPT_EXCLUSIVE))
        return;
    size_t probe = SIZE_MAX;
    VEC_EACH (command, body->commands)
        probe = probe == SIZE_MAX && probes_load(*command) ? (*command)->order : probe;
    VEC_EACH (each, body->assignments) {
        const Assignment *assignment = *each;
        if (assignment->order < probe || !replaces_devices(assignment) || assignment->value.known ||
            assignment->value.sources & (FROM_LOCALID | FROM_PROCID))
            continue;
        Finding *finding = lint_report(
            lint, assignment->span,
            "this replaces Slurm's GPUs with GPUs that look idle. They may belong to a job that has just started");
        finding_help(
            finding,
            "delete this line and the search before it. Slurm has already set " VISIBLE_DEVICES);
        remove_line(lint, finding, assignment);
    }
}

/* The assignment that reaches it, or NULL. srun and apptainer --env set the variable anew. */
static const Assignment *assignment_for(const Launch *launch)
{
    const Assignment *assignment =
        body_assignment(launch->workload->body, launch->command, VISIBLE_DEVICES);
    if (!assignment || !replaces_devices(assignment) || launch->entry->gpu == GPU_NEVER)
        return NULL;
    const Command *owner = assignment->command ? assignment->command : assignment->block->shell;
    Flag seen = launch_variable(launch, VISIBLE_DEVICES);
    bool is_set_anew =
        seen.word && !str_has(seen.text, HOLE) && !str_equal(seen.text, assignment->value.text);
    return is_set_anew || (launch->command->step && !(owner && owner->step)) ? NULL : assignment;
}

static bool all_see_same_devices(const Workload *workload)
{
    Flag previous = {0};
    VEC_EACH (launch, workload->launches) {
        if (launch->entry->gpu == GPU_NEVER)
            continue;
        Flag seen = launch_variable(launch, VISIBLE_DEVICES);
        if (!seen.word || (previous.word && !str_equal(seen.text, previous.text)))
            return false;
        previous = seen;
    }
    return true;
}

/* When the value is the variable of a loop over numbers, the largest of them; otherwise -1. */
static int64_t highest_in_loop(const Assignment *assignment)
{
    const Value *value = &assignment->value;
    if (!(value->sources & FROM_LOOP) || value->piece_count != 1)
        return -1;
    for (const Block *loop = assignment->block; loop; loop = loop->parent)
        if (loop->largest && loop->variable->span.start == value->pieces->span.start)
            return loop->largest;
    return -1;
}

/* A value that may name a GPU beyond the job's; otherwise NULL. */
static Finding *report_missing(Lint *lint, const Assignment *assignment, int64_t gpus)
{
    Flag value = flag_of_assignment(assignment);
    unsigned sources = assignment->value.sources;
    const Use *use = flag_use(value, FROM_JOB_GPUS);
    if (use)
        return lint_report(lint, assignment->span,
                           "%.*s holds the node's numbers for the GPUs, but CUDA numbers the job's "
                           "GPUs from 0. The program may find no GPU",
                           STR_ARG(use->name));
    if (sources == FROM_ARRAY_TASK ||
        (gpus == 1 && sources & FROM_ARRAY_TASK && !(sources & FROM_ELSEWHERE)))
        return lint_report(lint, assignment->span,
                           "each task of an array is a job with its own GPUs, numbered from 0. A "
                           "number made from its index names a GPU that it does not have");
    if (gpus == 1 && (sources == FROM_JOB_ID || sources & FROM_RANDOM))
        return lint_report(
            lint, assignment->span,
            "this number changes from run to run, but the job's only GPU is number 0");
    int64_t length = 0, highest = highest_in_loop(assignment);
    /* CUDA reads 0,1,2,3 as far as there are such GPUs. */
    if (highest < 0 && (!flag_numbers(value, &length, &highest) ||
                        (highest == length - 1 && str_starts(value.text, "0")) ||
                        assignment->block->context & (IN_BRANCH | IN_FUNCTION)))
        return NULL;
    return highest < gpus
               ? NULL
               : lint_report(
                     lint, assignment->span,
                     "this %s GPU %" PRId64 ", but the job has %" PRId64
                     " on a node, numbered from 0. That GPU is hidden, or belongs to another job",
                     length ? "names" : "goes up to", highest, gpus);
}

/* Then its GPUs have the same numbers, whether or not the cluster hides others. */
static bool has_all_gpus_of_nodes(const Workload *workload)
{
    int64_t gpus = workload->shape->gpus_per_node.least;
    const Fit *fit = workload_fit(workload);
    if (!fit)
        return gpus >= GPUS_OF_WHOLE_NODE;
    VEC_EACH (class, fit->classes)
        if (node_gpus(*class) > gpus)
            return false;
    return true;
}

static const char MAY_BE_TAKEN[] =
    "this replaces Slurm's GPUs with fixed numbers. On a cluster that does not hide GPUs, they may belong to other jobs";

/* What is wrong with an empty value or fixed numbers, or NULL. Keeping the GPUs from one program of
 * several is common, and so is sharing them out. */
static const char *doubt_about(const Workload *workload, const Assignment *assignment,
                               bool is_for_all)
{
    Flag value = flag_of_assignment(assignment);
    int64_t gpus = workload->shape->gpus_per_node.most, length, highest;
    if (!value.text.len || str_is(value.text, "-1"))
        return is_for_all && !assignment->block->parent && !workload->body->steps.count
                   ? "this hides the job's GPUs from all of its programs. They stay idle"
                   : NULL;
    if (!flag_numbers(value, &length, &highest))
        return NULL;
    if (length >= gpus)
        return has_all_gpus_of_nodes(workload) ? NULL : MAY_BE_TAKEN;
    return is_for_all || !(assignment->command || assignment->block->parent)
               ? "this replaces Slurm's GPUs with fixed numbers. Some of the job's GPUs stay idle"
               : NULL;
}

static void check_overwritten(Lint *lint, Workload *workload)
{
    int64_t gpus = workload->shape->gpus_per_node.most;
    if (!gpus || request_has(workload->request, OPT_EXCLUSIVE))
        return;
    bool is_for_all = all_see_same_devices(workload);
    const Assignment *previous = NULL;
    VEC_EACH (launch, workload->launches) {
        const Assignment *assignment = assignment_for(launch);
        if (!assignment || assignment == previous)
            continue;
        previous = assignment;
        Finding *finding = report_missing(lint, assignment, gpus);
        const char *doubt = finding ? NULL : doubt_about(workload, assignment, is_for_all);
        if (doubt) {
            finding = lint_report(lint, assignment->span, "%s", doubt);
            finding->severity = SBGEN_NOTE;
            finding->is_opt_in = doubt == MAY_BE_TAKEN;
        }
        if (finding) {
            finding_help(finding, "do not change " VISIBLE_DEVICES);
            remove_line(lint, finding, assignment);
        }
    }
}

#define ONE_GPU "#SBATCH --gpus-per-node=1\n"

const Rule gpus_picked_by_nvidia_smi_rule = {
    .name = "gpus-picked-by-nvidia-smi",
    .summary = "the script picks GPUs that look idle, instead of those that Slurm gave it",
    .explanation =
        "Old cryoSPARC lanes, and scripts from workstations, ask nvidia-smi for idle GPUs. Where Slurm hides other jobs' GPUs, this gains nothing. Elsewhere, two jobs that start together pick the same GPU, and one runs out of memory.",
    .severity = SBGEN_NOTE,
    .fix = SBGEN_FIX_UNSAFE,
    .example = {.bad =
                    ONE_GPU "export " VISIBLE_DEVICES "=$(nvidia-smi --query-gpu=memory.used,index "
                            "--format=csv,noheader | sort -n | head -n 1 | cut -d, -f2)\n"
                            "python train.py\n",
                .good = ONE_GPU "python train.py\n"},
    .check_workload = check_picked,
};

const Rule visible_devices_overwritten_rule = {
    .name = "visible-devices-overwritten",
    .summary = "the script replaces Slurm's " VISIBLE_DEVICES,
    .explanation =
        "Slurm sets " VISIBLE_DEVICES
        " to the job's GPUs. Most clusters hide the other GPUs, and number the job's from 0. There, a higher number finds no GPU. On other clusters, a fixed number may be another job's GPU.\n\n"
        "This is a note for numbers below the job's count of GPUs, and for an empty value that all programs get. Numbers that cover all of the job's GPUs do no harm on most clusters, and are reported only when you select the rule.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_UNSAFE,
    .example = {.bad = ONE_GPU "export " VISIBLE_DEVICES "=2\npython train.py\n",
                .good = ONE_GPU "python train.py\n"},
    .check_workload = check_overwritten,
};
