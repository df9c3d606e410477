/* The nodes that a trainer waits for, against those on which it is started. */
#include "rules/launchers/workload.h"

/* The rest may be started by other commands, or by other jobs. */
static bool has_partners(const Workload *workload, const Work *work)
{
    const Flag *rank = &work->trainer->rank;
    if (work->command->block->context & (IN_BACKGROUND | IN_LOOP) && work->start.copies == 1)
        return true;
    VEC_EACH (other, workload->work)
        if (other != work && (other->command->program == PROGRAM_SSH ||
                              (other->command->block->context & IN_BACKGROUND &&
                               (other->command->step || other->trainer->kind))))
            return true;
    if (workload->shape->nodes.most > 1)
        return false;
    return request_has(workload->request, OPT_ARRAY) || flag_count(*rank) ||
           (rank->word && rank->word->sources & FROM_ELSEWHERE);
}

static bool script_starts_itself(const Body *body)
{
    VEC_EACH (step, body->steps)
        for (size_t i = 1; i < (*step)->word_count; i++)
            if ((*step)->words[i].sources & FROM_SCRIPT_PATH)
                return true;
    return false;
}

/* A world that is larger than one node can fill, with nothing to start it elsewhere. */
static Finding *check_world_started(Lint *lint, Work *work)
{
    const Workload *workload = lint->workload;
    const Shape *shape = workload->shape;
    if (shape->nodes.least < 2 || work->command->step || work->command->mpi)
        return NULL;
    int64_t size = flag_count(work_world_size(workload, work));
    if (size <= number_max(shape->tasks_per_node.most, shape->gpus_per_node.most) ||
        size != shape->tasks.most || workload_sole(workload) != work ||
        !workload_stays_home(workload) || script_starts_itself(lint->body))
        return NULL;
    work->explained = true;
    Finding *finding =
        lint_report(lint, work->command->words->span,
                    "the run waits for %" PRId64 " processes on %" PRId64
                    " nodes, but it is started only on the first, so the others never join",
                    size, shape->nodes.least);
    finding_help(finding, "start it with srun, which runs it in every task");
    fix_add_srun(finding, work->command, "");
    return finding;
}

static Finding *check_started(Lint *lint, Work *work)
{
    if (!work->trainer->kind)
        return check_world_started(lint, work);
    const Trainer *trainer = work->trainer;
    int64_t least, most, nodes = lint->workload->shape->nodes.most;
    bool needs_srun = trainer_is_per_node(trainer) || trainer->kind == TRAINER_LIGHTNING;
    if (!needs_srun || work->start.copies != 1 || !trainer_nodes(trainer, &least, &most) ||
        least < 2 || least > nodes || has_partners(lint->workload, work) ||
        script_starts_itself(lint->body))
        return NULL;
    /* Its configuration may have it use ssh. */
    if (trainer->kind == TRAINER_ACCELERATE && trainer->has_more && !trainer->rank.word)
        return NULL;
    work->explained = true;
    Finding *finding =
        lint_report(lint, work->command->words->span,
                    "%s needs %" PRId64 " nodes but is started only on the first, so the others "
                    "never join",
                    trainer->name, least);
    if (trainer->kind == TRAINER_DEEPSPEED) {
        finding_help(finding, "give it a --hostfile that lists the job's nodes");
        return finding;
    }
    finding_help(finding, "start it with srun, which runs it on every node");
    if (!work->command->step && !work->command->mpi)
        fix_add_srun(finding, work->command,
                     trainer->kind == TRAINER_LIGHTNING ||
                             lint->workload->shape->tasks.most == nodes
                         ? ""
                         : "--ntasks=\"$SLURM_JOB_NUM_NODES\" --ntasks-per-node=1 ");
    return finding;
}

static Finding *report_too_many(Lint *lint, const Work *work, int64_t wanted, int64_t nodes)
{
    Finding *finding = lint_report(lint, work->trainer->nodes.span,
                                   "%s expects %" PRId64 " nodes, but it runs on %" PRId64
                                   ", so training never starts",
                                   work->trainer->name, wanted, nodes);
    finding_help(finding, "ask for --nodes=%" PRId64 ", or write %.*s=\"$SLURM_JOB_NUM_NODES\"",
                 wanted, STR_ARG(work->trainer->nodes.name));
    return finding;
}

static Finding *report_too_few(Lint *lint, const Work *work, int64_t wanted)
{
    const Trainer *trainer = work->trainer;
    Finding *finding = lint_report(
        lint, trainer->nodes.word ? trainer->nodes.span : work->command->words->span,
        "%s is set up for %" PRId64 " node%s, but it is started on %" PRId64 ", so %s",
        trainer->name, wanted, plural(wanted), work->start.nodes.least,
        wanted == 1 && trainer->kind != TRAINER_LIGHTNING ? "they do not train together"
                                                          : "they cannot form one group");
    if (trainer->kind == TRAINER_DEEPSPEED)
        finding_help(finding, "give it a --hostfile, --no_ssh and each node's --node_rank");
    else
        finding_help(finding, "write %.*s=\"$SLURM_JOB_NUM_NODES\"",
                     STR_ARG(trainer->nodes.word ? trainer->nodes.name : STR("--nnodes")));
    if (range_is_exact(work->start.nodes))
        fix_flag_count(finding, trainer->nodes, work->start.nodes.least);
    return finding;
}

static bool may_name_configuration(const Command *command)
{
    for (size_t i = 1; i < command->word_count; i++) {
        Str word = command->words[i].text;
        if (str_contains(word, "conf") || str_contains(word, "nodes") || str_ends(word, ".yaml") ||
            str_ends(word, ".yml") || str_is(word, "-c") ||
            (str_starts(word, (char[]){HOLE, '\0'}) && !str_ends(word, ".py")))
            return true;
    }
    return false;
}

static Finding *check_lightning_default(Lint *lint, Work *work)
{
    const Trainer *trainer = work->trainer;
    if (work->start.nodes.least < 2 || !work->command->step ||
        may_name_configuration(work->command))
        return NULL;
    Finding *finding = lint_report(
        lint, trainer->workers.span,
        "Lightning is started on %" PRId64
        " nodes, but is not given num_nodes: unless the code sets it, it expects one, and fails",
        work->start.nodes.least);
    finding_help(finding, "set the Trainer's num_nodes to \"$SLURM_JOB_NUM_NODES\"");
    /* Only LightningCLI's spelling shows that the Trainer is set up from this line. */
    if (!str_starts(trainer->workers.name, "--trainer."))
        finding->severity = SBGEN_NOTE;
    return finding;
}

static Finding *check_count(Lint *lint, Work *work)
{
    const Trainer *trainer = work->trainer;
    int64_t least, most;
    if (trainer->kind == TRAINER_LIGHTNING && !trainer->nodes.word)
        return check_lightning_default(lint, work);
    if (!trainer->kind || !work->start.nodes.most || !trainer_nodes(trainer, &least, &most))
        return NULL;
    int64_t nodes =
        work->command->step ? work->start.nodes.most : lint->workload->shape->nodes.most;
    bool tasks_are_nodes = trainer_is_per_node(trainer) && least <= work->start.copies;
    bool too_many = least > nodes && !tasks_are_nodes && !has_partners(lint->workload, work);
    bool too_few = most < work->start.nodes.least &&
                   !(most == 1 && !trainer->rank.word && work_knows_its_rank(work));
    work->explained = too_many || too_few;
    return too_many  ? report_too_many(lint, work, least, nodes)
           : too_few ? report_too_few(lint, work, most)
                     : NULL;
}

static void check_srun(Lint *lint)
{
    workload_check(lint, WORK_TRAINS | WORK_HAS_WORLD, check_started);
}

static void check_nodes(Lint *lint)
{
    workload_check(lint, WORK_TRAINS, check_count);
}

#define TWO_NODES "#SBATCH --nodes=2\n#SBATCH --ntasks-per-node=1\n#SBATCH --gpus-per-node=1\n"
#define MEETING " --rdzv-backend=c10d --rdzv-endpoint=\"$(hostname):29500\" train.py\n"

const Rule launcher_on_first_node_only_rule = {
    .name = "launcher-on-first-node-only",
    .summary = "training for several nodes is started without srun",
    .explanation =
        "A job script runs on the first node only. torchrun, accelerate and Lightning do "
        "not reach the others: each node needs its own copy, which srun starts. The one "
        "copy waits for the rest until it times out.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_UNSAFE,
    .example = {.bad = TWO_NODES "torchrun --nnodes=2" MEETING,
                .good = TWO_NODES "srun torchrun --nnodes=2" MEETING},
    .check = check_srun,
};

const Rule launcher_node_count_rule = {
    .name = "launcher-node-count",
    .summary = "a trainer is told another number of nodes than it runs on",
    .explanation = "torchrun, accelerate, deepspeed and Lightning do not take the number of nodes "
                   "from Slurm. Told too many, they wait for nodes that never come. Told too few "
                   "(the default is one), the nodes repeat each other's work or fail to join.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_UNSAFE,
    .example = {.bad = TWO_NODES "srun torchrun --nnodes=1" MEETING,
                .good = TWO_NODES "srun torchrun --nnodes=2" MEETING},
    .check = check_nodes,
};
