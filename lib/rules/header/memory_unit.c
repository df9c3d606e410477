/* Sizes of memory that are valid, but far from what they look like. */
#include <inttypes.h>

#include "base/number.h"
#include "job/step.h"
#include "lint/directive_edit.h"
#include "lint/rule.h"

/* The most MiB that is still too little to be meant. Small test jobs do ask for 100. */
static const struct {
    OptionId id;
    int64_t most;
} sizes[] = {{OPT_MEM, 99}, {OPT_MEM_PER_CPU, 49}, {OPT_MEM_PER_GPU, 256}};

enum {
    MOST_FOR_LARGE_JOB = 512,
    CPUS_OF_LARGE_JOB = 8,
    LARGE_NODE = 2048 * 1024, /* as those with eight GPUs are */
    LARGE_NODE_PER_CPU = 24 * 1024,
    MORE_THAN_MOST_NODES = 1536 * 1024,
    MORE_THAN_ANY_NODE = 32 * 1024 * 1024,
};

static bool is_large_job(const Request *request)
{
    return request_number(request, OPT_CPUS_PER_TASK, 1) >= CPUS_OF_LARGE_JOB ||
           request_number(request, OPT_GRES, 0) || request_number(request, OPT_GPUS, 0) ||
           request_number(request, OPT_GPUS_PER_NODE, 0) ||
           request_number(request, OPT_GPUS_PER_TASK, 0);
}

static bool has_unit(const Setting *size)
{
    Str text = size->argument->value;
    return is_letter(text.ptr[text.len - 1]);
}

/* The setting, if it is too small to be meant. */
static const Setting *tiny_size(const Request *request, size_t index)
{
    const Setting *size = request_known(request, sizes[index].id);
    int64_t most = sizes[index].id == OPT_MEM && is_large_job(request) ? MOST_FOR_LARGE_JOB
                                                                       : sizes[index].most;
    return size && size->number && size->number <= most && !has_unit(size) &&
                   !size->argument->translated
               ? size
               : NULL;
}

static bool tidies(const Command *command)
{
    return command_has_trait(command, TRAIT_REMOVES_FILES | TRAIT_MOVES_FILES);
}

/* Removing or moving files needs next to no memory. */
static bool only_tidies(const Body *body)
{
    return body && body->complete && !body_last(body, command_may_do_work) &&
           body_last(body, tidies);
}

static void check_sizes(Lint *lint, const Request *request)
{
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const Setting *size = tiny_size(request, i);
        Str comment = size ? directive_comment(lint->arena, lint->text, size->argument) : (Str){0};
        if (!size || str_contains(comment, "megabyte") || str_contains(comment, " mb"))
            continue;
        int number = (int)size->number;
        Finding *finding = lint_report_argument(
            lint, size->argument,
            "without a unit this is %d megabyte%s, so the job will run out of memory", number,
            plural(number));
        Str meant = str_format(lint->arena, "%dG", number);
        finding_help(finding, "write %s for gigabytes, or %dM if you mean megabytes",
                     directive_text(lint->arena, sizes[i].id, meant).ptr, number);
        directive_replace_value(finding, SBGEN_FIX_UNSAFE, size->argument, meant);
        if (only_tidies(lint_body(lint)))
            finding->severity = SBGEN_NOTE;
    }
}

static void check_missing_unit(Lint *lint)
{
    VEC_EACH (request, lint->job->requests)
        check_sizes(lint, request);
    const Body *body = lint_body(lint);
    if (body)
        VEC_EACH (sbatch, body->submissions)
            if ((*sbatch)->options.count)
                check_sizes(lint, step_request(lint->arena, *sbatch, lint->release));
}

const Rule memory_without_unit_rule = {
    .name = "memory-without-unit",
    .summary = "a small memory size has no unit, so it means megabytes",
    .explanation =
        "Slurm reads a number with no unit as megabytes. It accepts --mem=64. The job is then killed for lack of memory as soon as the program starts.\n\n"
        "If you do mean megabytes, write 64M. This is a note for a job that only removes or moves files.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_UNSAFE,
    .example = {.bad = "#SBATCH --mem=64\n", .good = "#SBATCH --mem=64G\n"},
    .check = check_missing_unit,
};

/* The size looks like the whole job's. */
static void check_per_cpu(Lint *lint, const Request *request)
{
    const Setting *size = lint->cluster ? NULL : request_known(request, OPT_MEM_PER_CPU);
    if (!size)
        return;
    bool has_one_node = request_number(request, OPT_NODES, 0) == 1;
    int64_t tasks = request_number(request, OPT_NTASKS_PER_NODE,
                                   has_one_node ? request_number(request, OPT_NTASKS, 1) : 1);
    int64_t cpus = number_times(request_number(request, OPT_CPUS_PER_TASK, 1), tasks);
    int64_t total = number_times(size->number, cpus);
    bool suits_large_node = total < LARGE_NODE && total < number_times(cpus, LARGE_NODE_PER_CPU);
    if (cpus < 2 || total < MORE_THAN_MOST_NODES || suits_large_node)
        return;
    Finding *finding =
        lint_report_argument(lint, size->argument,
                             "this counts for each of %" PRId64 " CPUs, which makes %" PRId64
                             "G on one node. Few nodes have that much",
                             cpus, total / 1024);
    finding_help(finding, "for the memory of a whole node, write --mem");
    finding->severity = SBGEN_NOTE;
}

static void check_scale(Lint *lint, const Request *request)
{
    check_per_cpu(lint, request);
    const Setting *size = request_known(request, OPT_MEM);
    if (!size || !size->number || size->argument->translated)
        return;
    bool huge = !has_unit(size) && size->number > MORE_THAN_ANY_NODE && !lint->cluster;
    bool in_kilobytes = str_has(size->argument->value, 'K') || str_has(size->argument->value, 'k');
    if (!huge && !(has_unit(size) && size->number <= sizes[0].most &&
                   (in_kilobytes || is_large_job(request))))
        return;
    Finding *finding = lint_report_argument(
        lint, size->argument,
        huge ? "without a unit this is %" PRId64 " megabyte%s, which is more than any node has"
             : "this is %" PRId64 " megabyte%s, so the job will run out of memory",
        size->number, plural(size->number));
    finding_help(finding, "give the size in gigabytes, as in --mem=16G");
}

const Rule memory_wrong_scale_rule = {
    .name = "memory-wrong-scale",
    .summary = "a size of memory is far too small or too large",
    .explanation =
        "Slurm reads a number with no unit as megabytes. So a size in bytes is more than any node has. With M in place of G, the job starts, and is killed as soon as its program loads.\n\nThis is a note for a --mem-per-cpu that comes to 1.5T or more on a node of an unknown cluster.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "#SBATCH --mem=8000000000\n", .good = "#SBATCH --mem=8G\n"},
    .check_request = check_scale,
};

static void check_zero(Lint *lint, const Request *request)
{
    const Setting *size = request_known(request, OPT_MEM);
    if (!size || size->number || !has_unit(size) || request_has(request, OPT_EXCLUSIVE))
        return;
    Finding *finding = lint_report_argument(
        lint, size->argument, "zero means all of a node's memory. No other job can use that node");
    finding_help(
        finding,
        "give the size that the job needs, such as --mem=512M. Write --mem=0 if you mean all");
}

const Rule memory_zero_with_unit_rule = {
    .name = "memory-zero-with-unit",
    .summary = "--mem=0G asks for all of a node's memory",
    .explanation =
        "--mem=0 asks for all memory of each node. A zero with a unit usually comes from a program that rounded a small size down. The job then waits for an empty node, and holds all of its memory.",
    .severity = SBGEN_NOTE,
    .example = {.bad = "#SBATCH --mem=0G\n", .good = "#SBATCH --mem=768M\n"},
    .check_request = check_zero,
};
