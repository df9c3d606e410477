/* Numbers in a lane's directives that are wrong for some jobs. */
#include "render/jinja/decimal.h"
#include "rules/lanes/shared.h"

static bool is_memory(OptionId id)
{
    return id == OPT_MEM || id == OPT_MEM_PER_CPU || id == OPT_MEM_PER_GPU;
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

static void check_float(Lint *lint, const LaneJob *job, const Argument *argument, Span place)
{
    const JinjaPiece *tag = lane_tag_within(job, argument->value_span);
    Decimal number;
    if (!tag || !takes_whole_numbers(argument->option->id) || job->kind == SAMPLE_TINY ||
        !decimal_parse(lint->arena, span_text(job->output.text, tag->output), &number) ||
        !str_has(span_text(job->output.text, tag->output), '.'))
        return;
    Str expression = lane_expression(lint, job, argument);
    bool bare = !str_has(expression, ' ') && !str_has(expression, '*') &&
                !str_has(expression, '/') && !str_has(expression, '+') && !str_has(expression, '-');
    finding_help(lint_report(lint, place,
                             "for %.*s this is `%.*s`, which sbatch refuses: it reads only whole "
                             "numbers, and Jinja prints a float with its point",
                             STR_ARG(job->description),
                             STR_ARG(span_text(job->output.text, argument->span))),
                 "write `{{ %s%.*s%s|round(0, 'ceil')|int }}`", bare ? "" : "(",
                 STR_ARG(expression), bare ? "" : ")");
}

static void check_floats(Lint *lint)
{
    lane_check_options(lint, check_float);
}

const Rule lane_number_is_float_rule = {
    .name = "lane-number-is-float",
    .summary = "a lane prints a float where sbatch needs a whole number",
    .explanation =
        "cryoSPARC's ram_gb is a float, and so is the result of `/`, of |round and of any sum that "
        "a float is part of. Jinja prints 24.0, and sbatch refuses --mem=24.0G. Only |int takes "
        "the point away, and it binds more tightly than `*`, so a product needs parentheses.",
    .severity = SBGEN_ERROR,
    .verdict = SBGEN_VERDICT_REJECTED,
    .example = CRYOSPARC_EXAMPLE("#SBATCH --mem={{ ram_gb }}G\n",
                                 "#SBATCH --mem={{ (ram_gb * 1024)|int }}M\n"),
    .check = check_floats,
};

static void check_zero(Lint *lint, const LaneJob *job, const Argument *argument, Span place)
{
    OptionId id = argument->option->id;
    const JinjaPiece *tag = lane_tag_within(job, argument->value_span);
    Str value = argument->value;
    int64_t number;
    if (!tag || !(is_memory(id) || is_cpu_count(id)) || !str_take_number(&value, &number) ||
        number != 0 || str_starts(value, ".") || lane_is_unknown(job, argument->span))
        return;
    Finding *finding = lint_report(
        lint, place, "for %.*s this is `%.*s`: %s", STR_ARG(job->description),
        STR_ARG(span_text(job->output.text, argument->span)),
        is_memory(id) ? "Slurm takes that for all of the node's memory, so the job waits for an "
                        "empty node and keeps it to itself"
                      : "sbatch refuses a count of zero");
    if (job->kind == SAMPLE_TINY) {
        finding->severity = SBGEN_NOTE;
        finding_help(finding,
                     "|int rounds down; count in MiB, as in `--mem={{ (ram_gb * 1024)|int }}M`");
        return;
    }
    const char *least = "num_cpu";
    if (is_memory(id)) {
        finding->severity = SBGEN_WARNING;
        least = str_starts_nocase(value, "g") ? "ram_gb|int" : "(ram_gb * 1024)|int";
    }
    finding_help(finding, "ask for at least what the job needs: `{{ [%.*s, %s]|max }}`",
                 STR_ARG(lane_expression(lint, job, argument)), least);
}

static void check_zeros(Lint *lint)
{
    lane_check_options(lint, check_zero);
}

const Rule lane_request_is_zero_rule = {
    .name = "lane-request-is-zero",
    .summary = "a lane asks for no CPUs or no memory for some jobs",
    .explanation =
        "Import and utility jobs have num_gpu 0, so CPUs or memory that are worked out from it are "
        "0 too. sbatch refuses a CPU count of 0, and --mem=0 asks for all of the node's memory.",
    .severity = SBGEN_ERROR,
    .verdict = SBGEN_VERDICT_REJECTED,
    .example = CRYOSPARC_EXAMPLE("#SBATCH --cpus-per-task={{ num_gpu * 8 }}\n",
                                 "#SBATCH --cpus-per-task={{ [num_gpu * 8, num_cpu]|max }}\n"),
    .check = check_zeros,
};
