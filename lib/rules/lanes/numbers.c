/* Numbers in a lane's directives that are wrong for some jobs. */
#include "job/option_groups.h"
#include "render/jinja/decimal.h"
#include "rules/lanes/shared.h"

static bool is_memory(OptionId id)
{
    return options_have(memory_options, id);
}

static bool is_cpu_count(OptionId id)
{
    return id == OPT_CPUS_PER_TASK || id == OPT_NTASKS || id == OPT_NTASKS_PER_NODE;
}

static bool takes_whole_numbers(OptionId id)
{
    return is_memory(id) || is_cpu_count(id) || id == OPT_TIME || id == OPT_TMP || id == OPT_GRES ||
           id == OPT_GPUS || id == OPT_GPUS_PER_NODE || id == OPT_GPUS_PER_TASK ||
           id == OPT_NODES || id == OPT_CPUS_PER_GPU || id == OPT_MINCPUS;
}

static Finding *check_float(Lint *lint, const LaneJob *job, const Argument *argument, Span place)
{
    const JinjaPiece *tag = lane_tag_within(job, argument->value_span);
    Decimal number;
    if (!tag || !takes_whole_numbers(argument->option->id) || job->kind == SAMPLE_TINY ||
        !decimal_parse(lint->arena, span_text(job->output.text, tag->output), &number) ||
        !str_has(span_text(job->output.text, tag->output), '.'))
        return NULL;
    Str expression = lane_expression(lint, job, argument);
    bool bare = !str_has(expression, ' ') && !str_has(expression, '*') &&
                !str_has(expression, '/') && !str_has(expression, '+') && !str_has(expression, '-');
    Finding *finding = lint_report(
        lint, place,
        "for %.*s this is `%.*s`. sbatch refuses it, because it reads only whole numbers",
        STR_ARG(job->description), STR_ARG(span_text(job->output.text, argument->span)));
    finding_help(finding, "write `{{ %s%.*s%s|round(0, 'ceil')|int }}`", bare ? "" : "(",
                 STR_ARG(expression), bare ? "" : ")");
    return finding;
}

static void check_floats(Lint *lint)
{
    lane_check_options(lint, check_float);
}

const Rule lane_number_is_float_rule = {
    .name = "lane-number-is-float",
    .summary = "a lane prints a float where sbatch needs a whole number",
    .explanation =
        "cryoSPARC's ram_gb is a float. So is the result of `/`, of |round, and of any sum with a float in it. Jinja prints 24.0, and sbatch refuses --mem=24.0G.\n\nOnly |int removes the point. It applies before `*`, so put a product in parentheses first.",
    .severity = SBGEN_ERROR,
    .verdict = SBGEN_VERDICT_REJECTED,
    .example = CRYOSPARC_EXAMPLE("#SBATCH --mem={{ ram_gb }}G\n",
                                 "#SBATCH --mem={{ (ram_gb * 1024)|int }}M\n"),
    .supersedes = SUPERSEDES({"invalid-size", SAME_PLACE}, {"invalid-count", SAME_PLACE},
                             {"invalid-time", SAME_PLACE}, {"invalid-gres", SAME_PLACE}),
    .check = check_floats,
};

static Finding *check_zero(Lint *lint, const LaneJob *job, const Argument *argument, Span place)
{
    OptionId id = argument->option->id;
    const JinjaPiece *tag = lane_tag_within(job, argument->value_span);
    Str value = argument->value;
    int64_t number;
    if (!tag || !(is_memory(id) || is_cpu_count(id)) || !str_take_number(&value, &number) ||
        number != 0 || str_starts(value, ".") || lane_is_unknown(job, argument->span))
        return NULL;
    Finding *finding = lint_report(
        lint, place, "for %.*s this is `%.*s`. %s", STR_ARG(job->description),
        STR_ARG(span_text(job->output.text, argument->span)),
        is_memory(id)
            ? "That means all of a node's memory. The job waits for an empty node, and blocks it"
            : "sbatch refuses a count of zero");
    if (job->kind == SAMPLE_TINY) {
        finding->severity = SBGEN_NOTE;
        finding_help(finding,
                     "|int rounds down. Count in MiB, as in `--mem={{ (ram_gb * 1024)|int }}M`");
        return finding;
    }
    const char *least = "num_cpu";
    if (is_memory(id)) {
        finding->severity = SBGEN_WARNING;
        least = str_starts_nocase(value, "g") ? "ram_gb|int" : "(ram_gb * 1024)|int";
    }
    finding_help(finding, "ask for at least what the job needs: `{{ [%.*s, %s]|max }}`",
                 STR_ARG(lane_expression(lint, job, argument)), least);
    return finding;
}

static void check_zeros(Lint *lint)
{
    lane_check_options(lint, check_zero);
}

const Rule lane_request_is_zero_rule = {
    .name = "lane-request-is-zero",
    .summary = "a lane asks for no CPUs or no memory for some jobs",
    .explanation =
        "Import and utility jobs have num_gpu 0. CPUs or memory that are a multiple of it are then 0 too. sbatch refuses a CPU count of 0, and --mem=0 asks for all of the node's memory.",
    .severity = SBGEN_ERROR,
    .verdict = SBGEN_VERDICT_REJECTED,
    .example = CRYOSPARC_EXAMPLE("#SBATCH --cpus-per-task={{ num_gpu * 8 }}\n",
                                 "#SBATCH --cpus-per-task={{ [num_gpu * 8, num_cpu]|max }}\n"),
    .supersedes = SUPERSEDES({"invalid-count", SAME_PLACE}, {"memory-zero-with-unit", SAME_PLACE},
                             {"threads-as-tasks", SAME_PLACE}),
    .check = check_zeros,
};
