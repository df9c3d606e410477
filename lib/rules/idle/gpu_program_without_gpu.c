#include "job/normalise/counts.h"
#include "lint/directive_edit.h"
#include "lint/resolved.h"
#include "rules/launchers/workload.h"

enum {
    CPUS_OF_WHOLE_NODE = 64 /* whoever takes this many on a node is likely to have all of it */
};

/* A site that hands out whole nodes, with their GPUs, has its users count nodes, and CPUs only to
 * fill them. */
static bool counts_whole_nodes(const Workload *workload)
{
    const Shape *shape = workload->shape;
    return request_has(workload->request, OPT_NODES) &&
           (!request_has(workload->request, OPT_CPUS_PER_TASK) ||
            number_times(shape->tasks_per_node.least, shape->cpus_per_task.least) >=
                CPUS_OF_WHOLE_NODE);
}

/* It may reach another job's GPUs, or be run from a login node and get its own. */
static bool step_may_have_gpus(const Command *step)
{
    static const OptionId options[] = {OPT_GRES, OPT_GPUS, OPT_GPUS_PER_NODE, OPT_GPUS_PER_TASK,
                                       OPT_TRES_PER_TASK};
    for (size_t i = 0; i < COUNT_OF(options); i++)
        if (command_argument(step, options[i]))
            return true;
    return step->more_options;
}

/* Whoever gives the script its arguments writes an sbatch line, which may ask for the GPU. */
static bool parses_arguments(const Body *body)
{
    VEC_EACH (command, body->commands)
        if (str_is((*command)->words->text, "shift") || str_is((*command)->words->text, "getopts"))
            return true;
    return false;
}

/* The cluster adds a GPU, or a finding has said that there is none. */
static bool is_explained(Lint *lint)
{
    const Fit *fit = lint_fit(lint, lint->workload->request);
    return (fit && fit->placed && fit->allocation.gpus) || is_reported(lint, "-without-gpu");
}

static bool partition_says(Lint *lint, const char *kind)
{
    Str partition = request_text(lint->workload->request, OPT_PARTITION);
    return partition.len && str_contains(str_lower(lint->arena, partition), kind);
}

/* Workers can train on CPUs, but whoever picks GPU nodes or sets up CUDA does not mean them to. */
static bool trains_on_gpus(Lint *lint, const Work *work)
{
    static const char *const on_cpus[] = {"gloo", "--cpu", "_cpu", "no_cuda", "no-cuda", NULL};
    static const char *const on_gpus[] = {"NCCL_", "nccl", NULL};
    if (!work->trainer->kind || work_is_told_cpu(work) || partition_says(lint, "cpu"))
        return false;
    for (size_t i = 1; i < work->command->word_count; i++)
        if (str_contains_any(work->command->words[i].text, on_cpus))
            return false;
    return partition_says(lint, "gpu") || str_contains_any(lint->text, on_gpus);
}

/* Lightning, and often a lone worker, make do with a CPU. A script that is given arguments has an
 * sbatch line, which may ask for the GPUs. */
static bool training_surely_fails(Lint *lint, const Trainer *trainer)
{
    return trainer_is_launcher(trainer) && flag_count(trainer->workers) > 1 &&
           partition_says(lint, "gpu") &&
           (lint->context->is_submitting || !body_first_use(lint->body, STR("1")));
}

static Finding *check_work(Lint *lint, Work *work)
{
    const Command *command = work->command;
    const Value *word = work_gpu_word(work);
    if (!word && work->trainer->kind == TRAINER_DEEPSPEED && !work->trainer->nodes.word)
        word = command->words;
    bool is_inferred = !word && trains_on_gpus(lint, work);
    if (is_inferred)
        word = command->words;
    if (!word || !work->start.copies || (command->step && step_may_have_gpus(command->step)) ||
        is_explained(lint))
        return NULL;
    const Request *request = lint->workload->request;
    const Fit *fit = lint_fit(lint, request);
    Finding *finding =
        lint_report(lint, word->span,
                    "this needs a GPU, but the job asks for none, and Slurm hides or "
                    "withholds the GPUs that a job did not ask for");
    finding_help(finding, "add --gpus-per-node=%" PRId64 "; a GPU partition alone gives none",
                 number_max(trainer_workers(work->trainer), 1));
    if ((!workload_gets_only_its_share(lint) &&
         (counts_whole_nodes(lint->workload) || (fit && fit->placed))) ||
        (is_inferred && !training_surely_fails(lint, work->trainer)) ||
        flag_is_named(str_slice(word->text, 0, str_index(word->text, '=')), GPU_SWITCHES) ||
        (parses_arguments(lint->body) && !lint->context->is_submitting))
        finding->severity = SBGEN_NOTE;
    else if (!work->trainer->kind && !request_has(request, OPT_GRES) &&
             !request_has(request, OPT_GPUS_PER_NODE) && !request_has(request, OPT_GPUS))
        directive_add(finding, SBGEN_FIX_UNSAFE, request, OPT_GPUS_PER_NODE, STR("1"));
    return finding;
}

static bool loads_cuda(const Command *module)
{
    if (!str_is(module->words->text, "ml") && !command_has_word(module, "load") &&
        !command_has_word(module, "add"))
        return false;
    for (size_t i = 1; i < module->word_count; i++)
        if (str_starts(module->words[i].text, "cuda") || str_starts(module->words[i].text, "CUDA"))
            return true;
    return false;
}

/* A job that only builds needs CUDA's module, but no GPU. */
static bool looks_for_gpu(const Lint *lint, const Command *command)
{
    static const char *const programs[] = {"vllm", "ollama", "dorado", "colabfold_batch", NULL};
    switch (command->program) {
    case PROGRAM_NVIDIA_SMI:
        return true;
    case PROGRAM_APPTAINER:
        return command_has_word(command, "--nv");
    case PROGRAM_MODULE:
        return loads_cuda(command) && lint->body->seen[PROGRAM_PYTHON] &&
               !lint->body->seen[PROGRAM_PIP];
    default:
        return str_is_any(command->words->text, programs);
    }
}

/* These signs are often there from habit, but seldom in a partition for GPUs by chance. */
static void check_partition(Lint *lint)
{
    if (!partition_says(lint, "gpu") || !workload_gets_only_its_share(lint) || is_explained(lint))
        return;
    VEC_EACH (each, lint->body->commands) {
        const Command *command = *each;
        if (!looks_for_gpu(lint, command) || !command_is_certain(command) ||
            (command->step && step_may_have_gpus(command->step)))
            continue;
        Finding *finding = lint_report(
            lint, command->words->span,
            "this looks for a GPU, but the job asks for none, and a partition of GPU nodes gives none by itself");
        finding_help(finding, "add --gpus-per-node=1");
        finding->severity = SBGEN_NOTE;
        return;
    }
}

static Finding *check_step(Lint *lint, Work *work)
{
    const Command *step = work->command->step;
    const Argument *gres = step ? command_argument(step, OPT_GRES) : NULL;
    if (!gres || !(str_is_nocase(gres->value, "none") || str_is(gres->value, "gpu:0")) ||
        command_argument(step, OPT_GPUS) || command_argument(step, OPT_GPUS_PER_TASK) ||
        command_argument(step, OPT_GPUS_PER_NODE) || !work_gpu_word(work))
        return NULL;
    Finding *finding =
        lint_report(lint, gres->span, "this keeps the job's GPUs from a step that needs one");
    finding_help(finding, "remove the option");
    return finding;
}

static Finding *check_emptied(Lint *lint, Work *work)
{
    Flag visible = work->command->step
                       ? (Flag){0}
                       : work_variable(lint->workload, work, "CUDA_VISIBLE_DEVICES");
    if (!visible.word || (visible.text.len && !str_is(visible.text, "-1")) || !work_gpu_word(work))
        return NULL;
    Finding *finding =
        lint_report(lint, visible.span,
                    "this hides all of the job's GPUs from a program that is told to use one");
    finding_help(finding, "leave CUDA_VISIBLE_DEVICES as Slurm set it");
    return finding;
}

static void check(Lint *lint)
{
    const Request *request = lint->workload->request;
    const Setting *gres = request->settings[OPT_GRES];
    /* Where a feature picks the GPU nodes, they come whole. */
    if (!request_asks_for_gpus(request) && (!gres || (gres->known && !gres->tres.count)) &&
        !request_has(request, OPT_EXCLUSIVE) &&
        !str_contains(request_text(request, OPT_CONSTRAINT), "gpu")) {
        workload_check(lint, WORK_ANY, check_work);
        check_partition(lint);
    } else if (request_number(request, OPT_GRES, 0) && lint->body->steps.count) {
        workload_check(lint, WORK_ANY, check_step);
    }
    if (request_asks_for_gpus(request) && body_assigns(lint->body, STR("CUDA_VISIBLE_DEVICES")))
        workload_check(lint, WORK_ANY, check_emptied);
}

const Rule gpu_program_without_gpu_rule = {
    .name = "gpu-program-without-gpu",
    .summary = "a program is told to use a GPU in a job that asks for none",
    .explanation =
        "A job gets a GPU only by asking for one, even on a node that has some. The "
        "program stops with \"no CUDA-capable device\", falls back to the CPU, or takes "
        "a GPU that belongs to another job. Distributed training counts in a GPU partition or beside NCCL's settings, unless it is told to use CPUs.\n\n"
        "This is a note where the site may hand out whole nodes, for switches such as --cuda, for nvidia-smi or a CUDA module in a GPU partition, and in a script that parses arguments, whose sbatch line may ask for the GPU. Training that names no device is a note too, unless a launcher such as torchrun starts several workers in a GPU partition.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_UNSAFE,
    .example =
        {.bad = "#SBATCH --ntasks=1\npython train.py --device cuda\n",
         .good = "#SBATCH --ntasks=1\n#SBATCH --gpus-per-node=1\npython train.py --device cuda\n"},
    .check = check,
};
