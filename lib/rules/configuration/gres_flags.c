/* The Flags of gres.conf, which choose the variables that tell a job its GPUs. */
#include "rules/configuration/files.h"

#define ONE_NODE "GresTypes=gpu\nNodeName=g1 Gres=gpu:2\n--- gres.conf\n"

enum {
    SETS_NOTHING = 1,
    SETS_CUDA = 2,
};

/* A bit for each such flag on the line. */
static unsigned variables_of(Item flags)
{
    static const char *const names[] = {"no_gpu_env", "nvidia_gpu_env", "amd_gpu_env",
                                        "intel_gpu_env", "opencl_env"};
    unsigned variables = 0;
    for (unsigned i = 0; i < COUNT_OF(names); i++)
        variables |= (unsigned)item_has(flags, names[i]) << i;
    return variables;
}

static void check_conflict(Lint *lint)
{
    VEC_EACH (view, lint->slurm_files->gres_views) {
        unsigned earlier = 0;
        VEC_EACH (gres, view->lines) {
            Item flags = line_item((*gres)->line, "Flags");
            unsigned own = variables_of(flags);
            if (!own || !item_has((*gres)->name, "gpu"))
                continue;
            bool contradicts_itself = (own & SETS_NOTHING) && own != SETS_NOTHING;
            if (contradicts_itself || (earlier && own != earlier))
                finding_help(report_item(lint, flags, "%s; slurmd will not start on %s",
                                         contradicts_itself
                                             ? "no_gpu_env excludes the other flags"
                                             : "an earlier line gives the GPUs other flags",
                                         hosts_text(lint->arena, &view->hosts)),
                             "give all GPUs of a node the same flags");
            earlier = earlier ? earlier : own;
        }
    }
}

const Rule gres_flags_conflict_rule = {
    .name = "gres-flags-conflict",
    .summary = "the Flags of a node's GPUs contradict each other",
    .explanation = "Flags such as nvidia_gpu_env choose the variables for the whole node, even if "
                   "it has cards of two makers.",
    .severity = SBGEN_ERROR,
    .example = {.bad = ONE_NODE "Name=gpu File=/dev/nvidia[0-1] Flags=no_gpu_env,nvidia_gpu_env\n",
                .good = ONE_NODE "Name=gpu File=/dev/nvidia[0-1] Flags=nvidia_gpu_env\n"},
    .check = check_conflict,
};

static void check_variable(Lint *lint)
{
    VEC_EACH (gres, lint->slurm_files->gres_lines) {
        Item flags = line_item(gres->line, "Flags");
        unsigned variables = variables_of(flags);
        if (!item_has(gres->name, "gpu") || !str_starts(item_text(gres->file), "/dev/nvidia") ||
            (!item_has(flags, "CountOnly") && (!variables || (variables & SETS_CUDA))))
            continue;
        Finding *finding = report_item(
            lint, flags, "with these flags, jobs on NVIDIA's cards get no CUDA_VISIBLE_DEVICES");
        finding_help(finding, "write `Flags=nvidia_gpu_env`, or leave Flags out");
        if (variables == SETS_NOTHING)
            finding->severity = SBGEN_NOTE;
    }
}

const Rule gpu_variable_unset_rule = {
    .name = "gpu-variable-unset",
    .summary = "Flags keep CUDA_VISIBLE_DEVICES from being set",
    .explanation = "CountOnly loads no plugin for the GPUs, and another maker's flag sets only "
                   "that maker's variable. With no_gpu_env, which says so, this is a note.",
    .severity = SBGEN_WARNING,
    .example = {.bad = ONE_NODE "Name=gpu File=/dev/nvidia[0-1] Flags=amd_gpu_env\n",
                .good = ONE_NODE "Name=gpu File=/dev/nvidia[0-1] Flags=nvidia_gpu_env\n"},
    .check = check_variable,
};
