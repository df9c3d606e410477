#include "analysis/control_flow.h"
#include "job/normalise/counts.h"
#include "lint/directive_edit.h"
#include "lint/rule.h"

enum {
    CPUS_OF_WHOLE_NODE = 64 /* whoever takes this many on a node is likely to have all of it */
};

/* A site that hands out whole nodes, with their GPUs, has its users count nodes, and CPUs only to
 * fill them. */
static bool may_get_nodes_gpus(const Workload *workload)
{
    const Shape *shape = workload->shape;
    bool counts_nodes = request_has(workload->request, OPT_NODES) &&
                        (!request_has(workload->request, OPT_CPUS_PER_TASK) ||
                         number_times(shape->tasks_per_node.least, shape->cpus_per_task.least) >=
                             CPUS_OF_WHOLE_NODE);
    return workload_may_get_whole_nodes(workload) && (counts_nodes || workload_fit(workload));
}

/* Its srun may reach another job's GPUs, or be run from a login node and get its own. */
static bool step_names_gpus(const Command *step)
{
    return step &&
           (step->more_options || command_argument(step, OPT_GPUS) ||
            command_argument(step, OPT_GPUS_PER_NODE) ||
            command_argument(step, OPT_GPUS_PER_TASK) || command_argument(step, OPT_TRES_PER_TASK));
}

static bool may_have_own_gpus(const Command *step)
{
    return step_names_gpus(step) || (step && command_argument(step, OPT_GRES));
}

static bool partition_says(const Workload *workload, const char *word)
{
    return str_contains(
        str_lower(workload->analysis->arena, request_text(workload->request, OPT_PARTITION)), word);
}

/* Workers can train on CPUs, but whoever picks GPU nodes or sets NCCL up does not mean them to. */
static bool trains_on_gpus(const Launch *launch)
{
    return launch->trainer->kind && !launch_avoids_gpus(launch) &&
           !partition_says(launch->workload, "cpu") &&
           (partition_says(launch->workload, "gpu") || launch_toolchain(launch) & USES_NCCL);
}

/* Whether it was reported. */
static bool check_request(Lint *lint, const Launch *launch)
{
    const Workload *workload = launch->workload;
    const Request *request = workload->request;
    const Command *command = launch->command;
    const Trainer *trainer = launch->trainer;
    if (!launch->processes.count || may_have_own_gpus(command->step))
        return false;
    Flag flag = launch_gpu_request(launch);
    bool is_told = flag.word || (command->program == PROGRAM_DEEPSPEED &&
                                 trainer_is_per_node(trainer) && !trainer->nodes.word);
    bool is_usual = launch->entry->gpu == GPU_USUALLY && !launch_avoids_gpus(launch);
    if (!is_told && !is_usual && !trains_on_gpus(launch))
        return false;
    Finding *finding = lint_report(
        lint, flag.word ? flag.span : command->words->span,
        "this needs a GPU, but the job asks for none. Slurm gives a job only the GPUs that it asks for");
    finding_help(finding, "add --gpus-per-node=%" PRId64 ". A GPU partition alone gives none",
                 number_max(number_max(trainer->workers_per_node, launch_gpus(launch).count), 1));
    /* Lightning, and often a lone worker, make do with a CPU. A script that is given arguments has
     * an sbatch line, which may ask for the GPUs. */
    bool may_be_asked_later =
        !workload->analysis->is_submitting &&
        (workload->reads_arguments || (!is_told && body_first_use(workload->body, STR("1"))));
    bool needs_gpus =
        is_told
            ? !flag_is_named(flag.name, any_program()->flags[FLAG_GPU_SWITCH])
            : (is_usual || (trainer_is_launcher(trainer) && flag_count(trainer->workers) > 1)) &&
                  partition_says(workload, "gpu");
    if (!needs_gpus || may_be_asked_later || may_get_nodes_gpus(workload))
        finding->severity = SBGEN_NOTE;
    else if (!trainer->kind && !request_has(request, OPT_GRES) &&
             !request_has(request, OPT_GPUS_PER_NODE) && !request_has(request, OPT_GPUS))
        directive_add(finding, SBGEN_FIX_UNSAFE, request, OPT_GPUS_PER_NODE, STR("1"));
    return true;
}

/* A job that only builds needs CUDA's module, but no GPU. */
static bool looks_for_gpu(const Workload *workload, const Command *command)
{
    const bool *seen = workload->body->seen;
    if (command->program == PROGRAM_MODULE)
        return seen[PROGRAM_PYTHON] && !seen[PROGRAM_PIP] &&
               toolchain_of_command(workload, command) & USES_CUDA;
    return command->program == PROGRAM_NVIDIA_SMI ||
           (command->program == PROGRAM_APPTAINER && command_has_word(command, "--nv"));
}

static bool unloads(const Command *command)
{
    return command->program == PROGRAM_MODULE && command_has_word(command, "unload");
}

static void report_sign(Lint *lint, Span span, const char *sign)
{
    Finding *finding = lint_report(
        lint, span, "%s, but the job asks for none. A GPU partition alone gives none", sign);
    finding_help(finding, "add --gpus-per-node=1");
    finding->severity = SBGEN_NOTE;
}

/* These signs are often there from habit, but seldom in a partition for GPUs by chance. */
static void check_partition(Lint *lint, const Workload *workload)
{
    if (may_get_nodes_gpus(workload) || partition_says(workload, "cpu"))
        return;
    bool is_for_gpus = partition_says(workload, "gpu"), is_reported = false;
    for (const Command *each = is_for_gpus ? workload->body->root->first : NULL; each;
         each = each->next)
        if (looks_for_gpu(workload, each) && command_always_runs(each) &&
            !may_have_own_gpus(each->step)) {
            report_sign(lint, each->words->span, "this looks for a GPU");
            is_reported = true;
        }
    const Launch *sole = workload->sole;
    int64_t length, highest;
    /* Whoever names a node may be taking its GPUs without Slurm. */
    if (is_reported || !sole || request_has(workload->request, OPT_NODELIST) ||
        workload->body->seen[PROGRAM_PIP] || may_have_own_gpus(sole->command->step) ||
        workload->reads_arguments || launch_avoids_gpus(sole))
        return;
    Flag devices = launch_variable(sole, VISIBLE_DEVICES);
    if (flag_numbers(devices, &length, &highest))
        report_sign(lint, devices.span, "this picks a GPU");
    else if (is_for_gpus && sole->command->program == PROGRAM_PYTHON &&
             !partition_says(workload, ",") && !body_first_use(workload->body, STR("1")) &&
             !lint->cluster && !body_last(workload->body, unloads))
        report_sign(lint, sole->command->words->span, "this runs in a partition for GPUs");
}

/* The job has GPUs, but a step or a variable keeps them from the program. */
static void check_hidden(Lint *lint, const Launch *launch)
{
    const Command *step = launch->command->step;
    const Argument *gres = step && !step_names_gpus(step) ? command_argument(step, OPT_GRES) : NULL;
    Flag visible = step ? (Flag){0} : launch_variable(launch, VISIBLE_DEVICES);
    bool by_step = gres && (str_is_nocase(gres->value, "none") || str_is(gres->value, "gpu:0")) &&
                   request_number(launch->workload->request, OPT_GRES, 0);
    bool by_variable = visible.word && (!visible.text.len || str_is(visible.text, "-1"));
    if ((!by_step && !by_variable) || !launch_gpu_request(launch).word)
        return;
    Finding *finding = lint_report(lint, by_step ? gres->span : visible.span,
                                   "this hides the job's GPUs from a program that needs one");
    finding_help(finding, by_step ? "remove the option" : "do not change " VISIBLE_DEVICES);
}

static void check(Lint *lint, Workload *workload)
{
    const Request *request = workload->request;
    const Setting *gres = request->settings[OPT_GRES];
    if (request_asks_for_gpus(request)) {
        VEC_EACH (launch, workload->launches)
            check_hidden(lint, launch);
        return;
    }
    /* Where a feature picks the GPU nodes, they come whole. */
    const Fit *fit = workload_fit(workload);
    if ((gres && (!gres->known || gres->tres.count)) || request_has(request, OPT_EXCLUSIVE) ||
        str_contains(request_text(request, OPT_CONSTRAINT), "gpu") || (fit && fit->allocation.gpus))
        return;
    bool has_request = false;
    VEC_EACH (launch, workload->launches)
        has_request |= check_request(lint, launch);
    if (!has_request && !gres) /* whoever writes gpu:0 means it */
        check_partition(lint, workload);
}

const Rule gpu_program_without_gpu_rule = {
    .name = "gpu-program-without-gpu",
    .summary = "a program is told to use a GPU in a job that asks for none",
    .explanation =
        "A job gets a GPU only if it asks for one, even on a node that has some. Without one, the program stops with \"no CUDA-capable device\", runs on the CPU, or takes another job's GPU. Distributed training counts too, in a GPU partition or with NCCL's settings.\n\n"
        "This is a note when the site may hand out whole nodes, or when the script reads arguments: its sbatch line may ask for the GPU. It is also a note for weak signs: --cuda, nvidia-smi, a CUDA module, CUDA_VISIBLE_DEVICES, Python in a GPU partition, or training that names no device.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_UNSAFE,
    .example =
        {.bad = "#SBATCH --ntasks=1\npython train.py --device cuda\n",
         .good = "#SBATCH --ntasks=1\n#SBATCH --gpus-per-node=1\npython train.py --device cuda\n"},
    .supersedes = SUPERSEDES({"visible-devices-overwritten", SAME_PLACE}),
    .check_workload = check,
};
