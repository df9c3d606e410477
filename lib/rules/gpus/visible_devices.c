/* Scripts that replace the CUDA_VISIBLE_DEVICES that Slurm set. */
#include "rules/launchers/workload.h"

#define VISIBLE "CUDA_VISIBLE_DEVICES"

enum {
    ASSIGNMENTS_TRIED = 64 /* each is held against all work */
};

static bool replaces_devices(const Assignment *assignment)
{
    return str_is(assignment->name, VISIBLE) && !assignment->unsets &&
           !(assignment->value.sources & FROM_VISIBLE_DEVICES);
}

/* Removes a line that holds nothing but the assignment. */
static void remove_line(Lint *lint, Finding *finding, const Assignment *assignment)
{
    Span line = span_line(lint->text, assignment->span.start);
    Str before = str_trim(str_slice(lint->text, line.start, assignment->span.start));
    if (assignment->command || assignment->block->parent || assignment->span.end > line.end ||
        (before.len && !str_is(before, "export")) ||
        str_trim(str_slice(lint->text, assignment->span.end, line.end)).len)
        return;
    line.end += line.end < lint->text.len;
    finding_edit(finding, SBGEN_FIX_UNSAFE, line, STR(""));
}

/* Whether nvidia-smi was asked, in a substitution or pipe, how busy the cards are. */
static size_t first_probe(const Body *body)
{
    static const char *const marks[] = {"compute-apps", "memory.free", "memory.used", "utilization",
                                        "Memory",       "pmon",        NULL};
    VEC_EACH (each, body->commands) {
        const Command *command = *each;
        if (command->program != PROGRAM_NVIDIA_SMI || command->block->context & IN_BACKGROUND ||
            !(command->block->context & (IN_SUBSTITUTION | IN_PIPE_WRITER)))
            continue;
        if (command->block->context & IN_CONDITION && command_has_word(command, "-i"))
            return command->order;
        for (size_t i = 1; i < command->word_count; i++)
            if (str_contains_any(command->words[i].text, marks))
                return command->order;
    }
    return SIZE_MAX;
}

static const Assignment *picked_by_probe(const Body *body)
{
    size_t probe = body->seen[PROGRAM_NVIDIA_SMI] ? first_probe(body) : SIZE_MAX;
    for (size_t i = 0; probe != SIZE_MAX && i < body->assignments.count; i++) {
        const Assignment *assignment = body->assignments.items[i];
        if (assignment->order > probe && replaces_devices(assignment) && !assignment->value.known &&
            !(assignment->value.sources & (FROM_LOCALID | FROM_PROCID)))
            return assignment;
    }
    return NULL;
}

static void check_picked(Lint *lint)
{
    const Assignment *assignment = picked_by_probe(lint->body);
    if (!assignment || request_has(lint->workload->request, OPT_EXCLUSIVE))
        return;
    Finding *finding = lint_report(
        lint, assignment->span,
        "this replaces the GPUs that Slurm assigned with whichever look idle to nvidia-smi, which "
        "may be those of a job that has not begun to use them");
    finding_help(finding,
                 "delete this line and the search before it: Slurm has already set " VISIBLE);
    remove_line(lint, finding, assignment);
}

/* As by apptainer --env, with a value that owes nothing to the assignment. */
static bool is_set_anew(const Workload *workload, const Work *work, const Assignment *assignment)
{
    Flag seen = work->is_passed_variables ? work_variable(workload, work, VISIBLE) : (Flag){0};
    return seen.word && !str_has(seen.text, HOLE) && !str_equal(seen.text, assignment->value.text);
}

/* srun sets the variable afresh for its tasks. */
static bool reaches_work(const Workload *workload, const Assignment *assignment)
{
    const Command *owner = assignment->command ? assignment->command : assignment->block->shell;
    VEC_EACH (work, workload->work)
        if (work->application.gpu != GPU_NEVER &&
            (!work->command->step || (owner && owner->step)) &&
            body_assignment(workload->body, work->command, VISIBLE) == assignment &&
            !is_set_anew(workload, work, assignment))
            return true;
    return false;
}

static bool all_work_sees(const Workload *workload, Str devices)
{
    VEC_EACH (work, workload->work) {
        Flag seen = work_variable(workload, work, VISIBLE);
        if (work->application.gpu != GPU_NEVER && (!seen.word || !str_equal(seen.text, devices)))
            return false;
    }
    return true;
}

/* Keeping the GPUs from one program of several is common. */
static Finding *report_emptied(Lint *lint, const Assignment *assignment)
{
    if (assignment->block->parent || lint->body->steps.count || body_hides_code(lint->body) ||
        !all_work_sees(lint->workload, assignment->value.text) || is_reported(lint, "-without-gpu"))
        return NULL;
    Finding *finding =
        lint_report(lint, assignment->span,
                    "this hides the job's GPUs from all of its programs, so they stay idle");
    finding->severity = SBGEN_NOTE;
    return finding;
}

static Finding *report_constant(Lint *lint, const Assignment *assignment, int64_t gpus)
{
    int64_t length, highest;
    if (!flag_numbers(flag_of_assignment(assignment), &length, &highest))
        return NULL;
    Finding *finding;
    /* CUDA reads 0,1,2,3 as far as there are such cards. */
    bool counts_from_zero = highest == length - 1 && str_starts(assignment->value.text, "0");
    if (highest >= gpus && !counts_from_zero &&
        !(assignment->block->context & (IN_BRANCH | IN_FUNCTION)))
        return lint_report(
            lint, assignment->span,
            "this names GPU %" PRId64 ", but the job has %" PRId64 " on a node, "
            "numbered from 0: that card is hidden from it, or belongs to another job",
            highest, gpus);
    /* Sharing out the job's GPUs among commands is common, and works where they are confined. */
    if (gpus > 1 && length < gpus && (assignment->command || assignment->block->parent) &&
        !all_work_sees(lint->workload, assignment->value.text))
        return NULL;
    finding =
        lint_report(lint, assignment->span,
                    "this replaces the GPUs that Slurm assigned with fixed numbers, which %s",
                    length < gpus ? "leave some of the job's GPUs idle"
                                  : "are other jobs' cards on a cluster that does not hide them");
    finding->severity = SBGEN_NOTE;
    return finding;
}

/* As in $((RANDOM % 4)) and $((SLURM_JOB_ID % 4)). */
static bool is_drawn(const Lint *lint, const Value *value)
{
    Str text = span_text(lint->text, value->span);
    return str_starts(text, "$((") &&
           (value->sources == FROM_JOB_ID || str_contains(text, "RANDOM"));
}

/* N, when the value is the variable of a loop from 0 to N - 1; otherwise 0. */
static int64_t cards_looped_over(Lint *lint, const Assignment *assignment)
{
    const Value *value = &assignment->value;
    if (value->sources != FROM_LOOP || value->piece_count != 1)
        return 0;
    Span variable = value->pieces->span;
    const Block *loop = block_nearest(assignment->block, IN_LOOP);
    while (loop && loop->span.start > variable.start)
        loop = block_nearest(loop->parent, IN_LOOP);
    if (!loop || !loop->rounds ||
        !str_is(str_trim(str_slice(lint->text, loop->span.start, variable.start)), "for"))
        return 0;
    Str items = str_slice(lint->text, variable.end, span_line(lint->text, variable.end).end);
    Str last = str_format(lint->arena, "%" PRId64, loop->rounds - 1);
    return str_contains(str_slice(items, 0, str_index(items, ';')), last.ptr) ? loop->rounds : 0;
}

static Finding *report_overwritten(Lint *lint, const Assignment *assignment, int64_t gpus)
{
    Flag value = flag_of_assignment(assignment);
    const Use *use = flag_use(value, FROM_JOB_GPUS);
    if (use)
        return lint_report(lint, assignment->span,
                           "%.*s holds the node's own numbers for the cards, while CUDA numbers a "
                           "confined job's from 0, so the program may find no GPU",
                           STR_ARG(use->name));
    if (assignment->value.sources == FROM_ARRAY_TASK ||
        (assignment->value.sources & FROM_ARRAY_TASK && gpus == 1 &&
         !(assignment->value.sources & FROM_ELSEWHERE)))
        return lint_report(
            lint, assignment->span,
            "each task of an array is a job with its own GPUs, so a number made from "
            "its index names a card that it was not given");
    if (gpus == 1 && is_drawn(lint, &assignment->value))
        return lint_report(
            lint, assignment->span,
            "the job has one GPU, which is number 0, so a number that changes from run to run names a card that it was not given");
    if (!value.text.len || str_is(value.text, "-1"))
        return report_emptied(lint, assignment);
    int64_t cards = cards_looped_over(lint, assignment);
    if (cards > gpus)
        return lint_report(lint, assignment->span,
                           "the loop hands out %" PRId64 " GPUs, but the job has %" PRId64
                           " on a node: the others are hidden from it, or belong to other jobs",
                           cards, gpus);
    return report_constant(lint, assignment, gpus);
}

static void check_overwritten(Lint *lint)
{
    const Workload *workload = lint->workload;
    int64_t gpus = workload->shape->gpus_per_node.most;
    if (!gpus || request_has(workload->request, OPT_EXCLUSIVE))
        return;
    size_t tried = 0;
    VEC_EACH (each, lint->body->assignments) {
        if (!replaces_devices(*each) || ++tried > ASSIGNMENTS_TRIED ||
            !reaches_work(workload, *each))
            continue;
        Finding *finding = report_overwritten(lint, *each, gpus);
        if (finding) {
            finding_help(finding, "leave " VISIBLE " as Slurm set it");
            remove_line(lint, finding, *each);
            return;
        }
    }
}

#define ONE_GPU "#SBATCH --gpus-per-node=1\n"

const Rule gpus_picked_by_nvidia_smi_rule = {
    .name = "gpus-picked-by-nvidia-smi",
    .summary = "the script picks GPUs that look idle, in place of those that Slurm gave it",
    .explanation =
        "Old cryoSPARC lanes, and scripts from workstations, ask nvidia-smi for idle "
        "cards. Where Slurm confines jobs to their GPUs this gains nothing. Elsewhere two "
        "jobs that start together pick the same card, and one runs out of memory. This is a note, since a script does not show which kind its cluster is.",
    .severity = SBGEN_NOTE,
    .fix = SBGEN_FIX_UNSAFE,
    .example = {.bad = ONE_GPU "export " VISIBLE "=$(nvidia-smi --query-gpu=memory.used,index "
                               "--format=csv,noheader | sort -n | head -n 1 | cut -d, -f2)\n"
                               "python train.py\n",
                .good = ONE_GPU "python train.py\n"},
    .check = check_picked,
};

const Rule visible_devices_overwritten_rule = {
    .name = "visible-devices-overwritten",
    .summary = "the script replaces Slurm's " VISIBLE,
    .explanation =
        "Slurm sets " VISIBLE " to the job's GPUs. Most clusters also hide the other "
        "cards and number the job's from 0, so a higher number finds no device. On the "
        "rest, any fixed number may be another job's card.\n\n"
        "Fixed numbers that stay within the job's count draw a note, as does emptying the variable for all of the job's programs. Unsetting it draws nothing.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_UNSAFE,
    .example = {.bad = ONE_GPU "export " VISIBLE "=2\npython train.py\n",
                .good = ONE_GPU "python train.py\n"},
    .check = check_overwritten,
};
