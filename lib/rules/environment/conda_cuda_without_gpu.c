#include "job/shape.h"
#include "lint/body.h"
#include "lint/resolved.h"

static bool names_cuda_build(Str package)
{
    return !str_starts(package, "-") && !str_has(package, '/') &&
           (str_contains(package, "=cuda") || str_contains(package, "*cuda") ||
            str_is(package, "pytorch-gpu") || str_is(package, "tensorflow-gpu") ||
            str_is(package, "cupy") || str_starts(package, "pytorch-cuda") ||
            str_starts(package, "cuda-version") || str_starts(package, "cudatoolkit") ||
            str_starts(package, "cuda-toolkit"));
}

static void check_conda_cuda(Lint *lint)
{
    const Body *body = lint_job_body(lint);
    const Request *job = lint->job->requests.items;
    if (!body || !body->seen[PROGRAM_CONDA] || request_has(job, OPT_EXCLUSIVE))
        return;
    VEC_EACH (each, body->commands) {
        const Command *conda = *each;
        if (conda->program != PROGRAM_CONDA ||
            !(command_has_word(conda, "install") || command_has_word(conda, "create")) ||
            body_assignment(body, conda, "CONDA_OVERRIDE_CUDA") || !lint_shape(lint, job)->known ||
            lint_shape(lint, job)->gpus.most)
            continue;
        for (size_t i = 2; i < command_own_words(conda); i++) {
            if (!names_cuda_build(conda->words[i].text))
                continue;
            finding_help(
                lint_report(
                    lint, conda->words[i].span,
                    "this job has no GPU, so conda sees no CUDA driver and may refuse, or pick CPU builds"),
                "put CONDA_OVERRIDE_CUDA=12.4 (the GPU nodes' CUDA version) before the command, or ask for a GPU");
            return;
        }
    }
}

const Rule conda_cuda_without_gpu_rule = {
    .name = "conda-cuda-without-gpu",
    .summary = "conda installs CUDA packages in a job that has no GPU",
    .explanation =
        "conda chooses between CPU and CUDA builds by the driver that it finds. On a node with no GPU there is none, unless CONDA_OVERRIDE_CUDA names a version.",
    .severity = SBGEN_NOTE,
    .example = {.bad = "#SBATCH --mem=8G\nconda install -y pytorch-gpu\n",
                .good =
                    "#SBATCH --mem=8G\nCONDA_OVERRIDE_CUDA=12.4 conda install -y pytorch-gpu\n"},
    .check = check_conda_cuda,
};
