/* The combinations of counts that sbatch refuses: a rule for each kind of Shape.conflict. */
#include "rules/geometry/geometry.h"

static void check(Lint *lint, const Request *request);

#define REFUSAL .severity = SBGEN_ERROR, .verdict = SBGEN_VERDICT_REJECTED, .check_request = check

const Rule competing_counts_rule = {
    .name = "competing-counts",
    .summary = "two options set the same count, and sbatch takes only one of them",
    .explanation =
        "Slurm has several ways to count the same thing: CPUs per task or per GPU, tasks per "
        "node or per GPU, GPUs per task or tasks per GPU. sbatch refuses a job that uses two "
        "of them, even when the numbers agree.",
    .fix = SBGEN_FIX_UNSAFE,
    .example =
        {.bad =
             "#SBATCH --gres=gpu:1\n#SBATCH --cpus-per-task=4\n#SBATCH --cpus-per-gpu=4\n./train\n",
         .good = "#SBATCH --gres=gpu:1\n#SBATCH --cpus-per-task=4\n./train\n"},
    REFUSAL,
};

const Rule gpu_counts_disagree_rule = {
    .name = "gpu-counts-disagree",
    .summary = "GPU counts per job, node and task cannot all be true",
    .explanation =
        "--gpus counts for the whole job, --gres and --gpus-per-node for each node, and "
        "--gpus-per-task for each task. Given two of them, sbatch divides one by the other to "
        "get the number of nodes or tasks, and refuses the job if that leaves a remainder or "
        "contradicts --nodes or --ntasks. One way of counting is enough.",
    .fix = SBGEN_FIX_UNSAFE,
    .example =
        {.bad = "#SBATCH --ntasks=2\n#SBATCH --gpus=4\n#SBATCH --gpus-per-task=1\nsrun ./train\n",
         .good = "#SBATCH --ntasks=4\n#SBATCH --gpus-per-task=1\nsrun ./train\n"},
    REFUSAL,
};

const Rule fewer_gpus_than_nodes_rule = {
    .name = "fewer-gpus-than-nodes",
    .summary = "--gpus is smaller than the number of nodes",
    .explanation =
        "--gpus is the total for the job, and each node must get at least one of them. The "
        "option that counts for each node is --gpus-per-node.",
    .example = {.bad = "#SBATCH --nodes=2\n#SBATCH --gpus=1\nsrun ./train\n",
                .good = "#SBATCH --nodes=2\n#SBATCH --gpus-per-node=1\nsrun ./train\n"},
    REFUSAL,
};

const Rule gpus_per_task_without_tasks_rule = {
    .name = "gpus-per-task-without-tasks",
    .summary = "GPUs are counted per task, and the number of tasks is open",
    .explanation =
        "To turn --gpus-per-task into a number of GPUs, sbatch needs the number of tasks: "
        "--ntasks, or an exact --nodes with --ntasks-per-node. It does not assume one task.",
    .fix = SBGEN_FIX_SAFE,
    .example = {.bad = "#SBATCH --gpus-per-task=1\n./train\n",
                .good = "#SBATCH --ntasks=1\n#SBATCH --gpus-per-task=1\n./train\n"},
    REFUSAL,
};

const Rule per_gpu_option_without_gpu_rule = {
    .name = "per-gpu-option-without-gpu",
    .summary = "memory, CPUs or tasks are counted per GPU in a job with no GPU",
    .explanation =
        "--mem-per-gpu, --cpus-per-gpu and --ntasks-per-gpu say what comes with each GPU. "
        "They do not ask for one.",
    .example = {.bad = "#SBATCH --mem-per-gpu=16G\n./train\n",
                .good = "#SBATCH --gpus-per-node=1\n#SBATCH --mem-per-gpu=16G\n./train\n"},
    REFUSAL,
};

const Rule tasks_per_core_above_threads_rule = {
    .name = "tasks-per-core-above-threads",
    .summary = "a core gets more tasks than the threads that the job may use",
    .explanation =
        "Each task needs a hardware thread of its own, so --ntasks-per-core cannot be larger "
        "than --threads-per-core.",
    .fix = SBGEN_FIX_UNSAFE,
    .example = {.bad = "#SBATCH --ntasks-per-core=2\n#SBATCH --threads-per-core=1\nsrun ./solve\n",
                .good = "#SBATCH --ntasks-per-core=1\n#SBATCH --threads-per-core=1\nsrun ./solve\n",
                .release = 2411},
    REFUSAL,
};

const Rule nodelist_longer_than_job_rule = {
    .name = "nodelist-longer-than-job",
    .summary = "--nodelist names more nodes than --nodes allows",
    .explanation =
        "Up to Slurm 22.05 a job gets every node of --nodelist, so the list cannot be longer "
        "than --nodes. Later releases choose among the listed nodes.",
    .example = {.bad = "#SBATCH --nodes=1\n#SBATCH --nodelist=n[1-4]\n./solve\n",
                .good = "#SBATCH --nodes=1\n#SBATCH --exclude=n[5-8]\n./solve\n",
                .release = 2205},
    REFUSAL,
};

static const Rule *const rule_of[] = {
    [CONFLICT_EXCLUSIVE_OPTIONS] = &competing_counts_rule,
    [CONFLICT_GPU_COUNTS] = &gpu_counts_disagree_rule,
    [CONFLICT_FEWER_GPUS_THAN_NODES] = &fewer_gpus_than_nodes_rule,
    [CONFLICT_TASKS_UNSTATED] = &gpus_per_task_without_tasks_rule,
    [CONFLICT_NO_GPU] = &per_gpu_option_without_gpu_rule,
    [CONFLICT_CPU_LAYOUT] = &tasks_per_core_above_threads_rule,
    [CONFLICT_NODELIST] = &nodelist_longer_than_job_rule,
};

static void offer_cure(Lint *lint, Finding *finding, const Request *request,
                       const Conflict *conflict)
{
    if (!conflict->cure_value) {
        directive_unset(finding, SBGEN_FIX_UNSAFE, request, conflict->cure);
        return;
    }
    Str value = str_format(lint->arena, "%" PRId64, conflict->cure_value);
    Release release = *lint->release;
    Request cured = *request;
    request_set(lint->arena, &cured, conflict->cure, value, ORIGIN_DIRECTIVE, &release);
    if (!shape_resolve(lint->arena, &cured, &release).known)
        return;
    /* Stating the task count changes nothing, unless the node count was a range. */
    bool safe = conflict->kind == CONFLICT_TASKS_UNSTATED &&
                (!request_has(request, OPT_NODES) || request_exact_nodes(request));
    directive_set(finding, safe ? SBGEN_FIX_SAFE : SBGEN_FIX_UNSAFE, request, conflict->cure,
                  value);
}

static void check(Lint *lint, const Request *request)
{
    const Conflict *conflict = &lint_shape(lint, request)->conflict;
    if (rule_of[conflict->kind] != lint->rule)
        return;
    Finding *finding = lint_report_argument(lint, request->settings[conflict->option]->argument,
                                            "%.*s", STR_ARG(conflict->message));
    finding->help = conflict->help;
    if (conflict->cure)
        offer_cure(lint, finding, request, conflict);
}
