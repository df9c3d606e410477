#include "rules/launchers/workload.h"

static bool is_named_for_image(const Value *word)
{
    static const char *const marks[] = {"SIF",   "sif",       "IMG",       "img", "IMAGE",
                                        "image", "CONTAINER", "container", NULL};
    const Use *use = word->piece_count ? word->pieces->use : NULL;
    LIST_EACH (mark, marks)
        if (use && str_contains(use->name, *mark))
            return true;
    return false;
}

/* Where its own options surely end: an unknown one's value may have been taken for the image. */
static size_t options_end(const Command *container)
{
    size_t own = command_own_words(container);
    Str image = container->words[own - 1].text;
    return str_ends(image, ".sif") || str_ends(image, ".simg") ? own : container->word_count;
}

static bool hides_gpus(const Command *container)
{
    if (!container || container->program != PROGRAM_APPTAINER ||
        flag_before(container, options_end(container), "--nv --rocm --nvccli").word)
        return false;
    /* An unknown word may hold the option, unless it is the image and the last. */
    size_t own = command_own_words(container);
    for (size_t i = 1; i < own; i++) {
        Str word = container->words[i].text;
        if (str_starts(word, (char[]){HOLE, '\0'}) && !str_has(word, '/') && !str_has(word, '.') &&
            !(i + 1 == own && is_named_for_image(&container->words[i])))
            return false;
        if (str_starts(word, "instance://"))
            return false;
    }
    return true;
}

/* The environment can stand for the option, and AMD's GPUs often need none. */
static bool is_set_up_otherwise(const Lint *lint)
{
    static const char *const marks[] = {"APPTAINER_NV", "SINGULARITY_NV", "rocm",  "ROCM",  "ROCR",
                                        "lumi",         "LUMI",           "mi250", "mi300", NULL};
    if (str_contains_any(lint->text, marks))
        return true;
    return str_ends(request_text(lint->workload->request, OPT_PARTITION), "-g");
}

static bool asks_for_gpu(const Work *work)
{
    return work->trainer->kind || work_gpu_word(work);
}

/* One that is told to use a GPU; or else the last, if no other work can be using the GPUs. */
static const Work *deprived_work(const Workload *workload)
{
    const Work *last = NULL;
    /* A script that is run is work like any other, but one that is sourced is not. */
    bool used_elsewhere =
        !workload->body->complete || workload->body->first_unseen_code != SIZE_MAX;
    VEC_EACH (work, workload->work) {
        if (work->application.gpu == GPU_NEVER)
            continue;
        if (!hides_gpus(work->command->container))
            used_elsewhere = true;
        else if (asks_for_gpu(work))
            return work;
        else
            last = work;
    }
    return used_elsewhere ? NULL : last;
}

/* `apptainer run IMAGE` wraps nothing that can be seen. */
static const Command *bare_container(const Workload *workload)
{
    const Work *work = workload_sole(workload);
    const Command *command = work ? work->command : NULL;
    return command && str_is(command_word(command, 1), "run") && hides_gpus(command) ? command
                                                                                     : NULL;
}

static const Command *container_of_nvidia_smi(const Body *body)
{
    VEC_EACH (command, body->commands)
        if ((*command)->program == PROGRAM_NVIDIA_SMI && hides_gpus((*command)->container))
            return (*command)->container;
    return NULL;
}

static void check(Lint *lint)
{
    if (!lint->body->seen[PROGRAM_APPTAINER] || !lint->workload->shape->gpus.least)
        return;
    const Work *work = deprived_work(lint->workload);
    const Command *container = work ? work->command->container : bare_container(lint->workload);
    container = container ? container : container_of_nvidia_smi(lint->body);
    if (!container || is_set_up_otherwise(lint))
        return;
    /* Some sites turn the option on for everyone. */
    bool is_doubtful = request_names_site(lint->workload->request) && !(work && asks_for_gpu(work));
    Finding *finding = lint_report(
        lint, container->words->span,
        "without --nv the container lacks the GPU driver's libraries, so the program finds no GPU%s",
        is_doubtful ? " unless the site turns that on for everyone" : "");
    if (is_doubtful)
        finding->severity = SBGEN_NOTE;
    finding_help(finding, "add --nv after exec or run, before the image (--rocm for AMD's GPUs)");
    const Value *verb = &container->words[1];
    if (verb->literal && !str_is(command_word(container, command_own_words(container)), "--nv") &&
        (str_is(verb->text, "exec") || str_is(verb->text, "run")))
        finding_edit(finding, SBGEN_FIX_SAFE, (Span){verb->span.end, verb->span.end}, STR(" --nv"));
}

const Rule container_without_gpu_rule = {
    .name = "container-without-gpu",
    .summary = "a GPU job runs its container without --nv",
    .explanation = "Apptainer and Singularity bring the node's NVIDIA driver into a container only "
                   "with --nv. Without it CUDA finds no device, and many programs quietly run on "
                   "the CPU while the job's GPU stays idle.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_SAFE,
    .example = {.bad = "#SBATCH --gpus-per-node=1\napptainer exec torch.sif python train.py\n",
                .good =
                    "#SBATCH --gpus-per-node=1\napptainer exec --nv torch.sif python train.py\n"},
    .check = check,
};
