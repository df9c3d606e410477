#include "lint/directive_edit.h"
#include "lint/rule.h"

/* Not gpumem, ngpu or tpu: sites have resources of such names. */
static bool is_typo_for_gpu(Str name)
{
    static const char *const typos[] = {"gpus", "GPU", "GPUs", "GPUS", "Gpu", "gup", NULL};
    return str_is_any(name, typos);
}

/* As in --gpus=gpu:2, after the model of --gres. */
static void check_type(Lint *lint, const Request *request, OptionId id)
{
    const Setting *gpus = lint->cluster ? NULL : request_known(request, id);
    Str count = gpus ? gpus->argument->value : (Str){0};
    if (!gpus || !str_take(&count, "gpu:"))
        return;
    Finding *finding = lint_report_argument(
        lint, gpus->argument,
        "here gpu: names a type of GPU. The job is rejected, unless this site has a type of that name");
    finding_help(finding, "write %s", directive_text(lint->arena, id, count).ptr);
    directive_replace_value(finding, SBGEN_FIX_UNSAFE, gpus->argument, count);
}

static void check(Lint *lint, const Request *request)
{
    check_type(lint, request, OPT_GPUS);
    check_type(lint, request, OPT_GPUS_PER_NODE);
    check_type(lint, request, OPT_GPUS_PER_TASK);
    /* A known cluster says for itself which names it has. */
    const Setting *gres = lint->cluster ? NULL : request_known(request, OPT_GRES);
    if (!gres)
        return;
    static const char *const types[] = {"a100", "a40", "h100", "h200", "l40s",
                                        "p100", "t4",  "v100", NULL};
    Str text = gres->argument->value;
    for (Str rest = text, item, name, count; str_next_field(&rest, ',', &item);) {
        str_cut(item, ':', &name, &count);
        bool is_type = str_is_any(str_lower(lint->arena, name), types);
        if (!is_type && !is_typo_for_gpu(name))
            continue;
        Span place = span_of(text, name);
        Str meant = str_format(lint->arena, "%.*sgpu%s%.*s",
                               STR_ARG(str_slice(text, 0, place.start)), is_type ? ":" : "",
                               STR_ARG(str_from(text, is_type ? place.start : place.end)));
        Finding *finding = lint_report_argument(
            lint, gres->argument,
            "Slurm's name for GPUs is gpu. The job is rejected, unless this site defines %.*s",
            STR_ARG(name));
        finding_help(finding, "write %s", directive_text(lint->arena, OPT_GRES, meant).ptr);
        directive_replace_value(finding, SBGEN_FIX_UNSAFE, gres->argument, meant);
    }
}

const Rule misspelt_gpu_gres_rule = {
    .name = "misspelt-gpu-gres",
    .summary = "--gres calls GPUs something other than gpu, or --gpus has gpu: as its type",
    .explanation =
        "The option is --gpus, but the resource in --gres is gpu, with no s and no capitals. With another name, sbatch stops with \"Invalid generic resource (gres) specification\".",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_UNSAFE,
    .example = {.bad = "#SBATCH --gres=gpus:1\n", .good = "#SBATCH --gres=gpu:1\n"},
    .check_request = check,
};
