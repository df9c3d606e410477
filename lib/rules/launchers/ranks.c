/* How each task or node is told which one it is. */
#include "rules/launchers/workload.h"

enum {
    FROM_RANK = FROM_PROCID | FROM_NODEID | FROM_LOCALID
};

static Flag node_rank_of(const Work *work)
{
    return trainer_is_launcher(work->trainer) ? work->trainer->rank
                                              : work_flag(work, NODE_RANK_FLAGS);
}

/* Whether the tasks would see different values of these variables. */
static bool ranks_differ(const Start *start, unsigned sources)
{
    return (sources & FROM_PROCID && start->copies > 1) ||
           (sources & FROM_NODEID && start->nodes.least > 1) ||
           (sources & FROM_LOCALID && start->may_share_node);
}

/* Leaves the expansion to the task's shell, and gives the task one if it has none. */
static void defer_expansion(Lint *lint, Finding *finding, const Command *command, const Use *use)
{
    const Command *shell = command->block->shell;
    Span span = shell ? shell->span : command->step->child->span;
    Span dollar = {use->span.start, use->span.start};
    if (use->span.start < span.start || use->span.end > span.end || use->block->context & IN_TEXT ||
        use->block->context & IN_SUBSTITUTION || lint->text.ptr[use->span.start] != '$')
        return;
    if (shell) {
        if (use->quoted)
            finding_edit(finding, SBGEN_FIX_SAFE, dollar, STR("\\"));
        return;
    }
    Str text = span_text(lint->text, span);
    for (size_t i = 0; i < text.len; i++)
        if (str_has(STR("\"'`<>(@"), text.ptr[i]) ||
            (text.ptr[i] == '\\' && !str_starts(str_from(text, i + 1), "\n")))
            return;
    finding_edit(finding, SBGEN_FIX_UNSAFE, (Span){span.start, span.start}, STR("bash -c \""));
    finding_edit(finding, SBGEN_FIX_UNSAFE, dollar, STR("\\"));
    finding_edit(finding, SBGEN_FIX_UNSAFE, (Span){span.end, span.end}, STR("\""));
}

static const Value *early_word(const Work *work)
{
    const Trainer *trainer = work->trainer;
    for (size_t i = 1; i < work->command->word_count; i++) {
        const Value *word = &work->command->words[i];
        bool is_ignored = word == trainer->rank.word && trainer->ignores_rank;
        if (word->sources & FROM_BATCH_RANK && ranks_differ(&work->start, word->sources) &&
            !is_ignored)
            return word;
    }
    const Redirect *output = redirect_of(&work->command->redirects, 1);
    return output && output->target.sources & FROM_BATCH_RANK &&
                   ranks_differ(&work->start, output->target.sources)
               ? &output->target
               : NULL;
}

static const Value *early_variable(const Workload *workload, const Work *work)
{
    static const char *const names[] = {"RANK", "LOCAL_RANK", "NODE_RANK", "CUDA_VISIBLE_DEVICES",
                                        NULL};
    /* These set the variables themselves, or read Slurm's. */
    if (work->trainer->kind)
        return NULL;
    LIST_EACH (name, names) {
        const Value *value = work_find_variable(workload, work, *name).word;
        if (value && value->sources & FROM_BATCH_RANK && ranks_differ(&work->start, value->sources))
            return value;
    }
    return NULL;
}

/* Lightning takes its ranks from Slurm's own variables. NODE_RANK is a name of its own, and a
 * program that did rely on RANK would need MASTER_ADDR too. */
static bool looks_like_lightning(const Lint *lint, const Work *work)
{
    return command_has_word(work->command, "fit") || str_contains(lint->text, "ightning") ||
           (body_assigns(lint->body, STR("NODE_RANK")) &&
            !body_assigns(lint->body, STR("MASTER_ADDR")));
}

/* A hook of enroot's gives each task of a PyTorch image its own RANK and LOCAL_RANK. */
static bool runs_under_pyxis(const Lint *lint)
{
    return str_contains(lint->text, "--container-image");
}

static bool may_ignore_variable(const Lint *lint, const Work *work, const Value *value)
{
    if (value == work_variable(lint->workload, work, "CUDA_VISIBLE_DEVICES").word)
        return false;
    if (runs_under_pyxis(lint))
        return true;
    return work->command->program == PROGRAM_PYTHON ? looks_like_lightning(lint, work)
                                                    : !body_assigns(lint->body, STR("WORLD_SIZE"));
}

static Finding *check_early_work(Lint *lint, Work *work)
{
    if (work->start.copies < 2)
        return NULL;
    const Value *word = early_word(work);
    bool is_variable = !word;
    word = word ? word : early_variable(lint->workload, work);
    if (!word)
        return NULL;
    const Piece *piece = value_piece_from(word, FROM_BATCH_RANK);
    const Use *use = piece ? piece->use : NULL;
    Str name = use && !use->assignment ? use->name : STR("SLURM_PROCID");
    Finding *finding = lint_report(lint, use ? use->span : word->span,
                                   "the job's own shell expands $%.*s before %.*s starts anything, "
                                   "so it is 0 for each of the %" PRId64 " tasks",
                                   STR_ARG(name), STR_ARG(work_starter(work)), work->start.copies);
    finding_help(finding, "let each task expand it: srun bash -c '... \"$%.*s\" ...'",
                 STR_ARG(name));
    if (is_variable && (work->command->mpi || may_ignore_variable(lint, work, word)))
        finding->severity = SBGEN_NOTE;
    if (use && !use->assignment && !work->command->mpi)
        defer_expansion(lint, finding, work->command, use);
    return finding;
}

static Finding *check_unexpanded_work(Lint *lint, Work *work)
{
    Flag rank = work->start.copies > 1 ? node_rank_of(work) : (Flag){0};
    if (!str_starts(rank.text, "$SLURM_") && !str_starts(rank.text, "${SLURM_"))
        return NULL;
    /* A wrapper that is not known may hand its words to a shell. */
    if (!work->trainer->kind && work->command->program != PROGRAM_PYTHON)
        return NULL;
    Finding *finding = lint_report(
        lint, rank.span,
        "%.*s starts the program without a shell, so it receives the text %.*s and not a number",
        STR_ARG(work_starter(work)), STR_ARG(rank.text));
    finding_help(finding, "give each task a shell: srun bash -c '...'");
    return finding;
}

static Finding *check_same_work(Lint *lint, Work *work)
{
    const Trainer *trainer = work->trainer;
    int64_t rank, least, most;
    if (!trainer->needs_rank || work->start.nodes.least < 2 ||
        (trainer_nodes(trainer, &least, &most) && most < 2))
        return NULL;
    /* All nodes read the same configuration of accelerate, so it cannot tell them apart. */
    bool is_missing =
        !trainer->rank.word &&
        (!trainer->has_more || (trainer->kind == TRAINER_ACCELERATE && trainer->nodes.word));
    if (!is_missing && !str_to_number(trainer->rank.text, &rank))
        return NULL;
    const char *option = trainer->kind == TRAINER_ACCELERATE ? "--machine_rank" : "--node_rank";
    Finding *finding = lint_report(
        lint, is_missing ? work->command->words->span : trainer->rank.span,
        "each of the %" PRId64 " nodes claims the same rank, as %s %s, so start-up never completes",
        work->start.nodes.least, option, is_missing ? "is not given" : "is a fixed number");
    finding_help(finding,
                 "let each node fill in its own: srun bash -c '... %s=\"$SLURM_NODEID\" ...'%s",
                 option, trainer->kind == TRAINER_DEEPSPEED ? "" : ", or use --rdzv_backend=c10d");
    return finding;
}

static Finding *check_task_work(Lint *lint, Work *work)
{
    if (!work->command->block->shell || work->start.copies < 2)
        return NULL;
    Flag rank = node_rank_of(work);
    const Use *use = flag_use(rank, FROM_RANK);
    if (!use || rank.word->sources & (FROM_BATCH_RANK | FROM_NODEID))
        return NULL;
    /* Tasks may stand in for nodes. */
    Flag nodes = work_flag(work, "--nnodes --num_nodes --num_machines --nodes");
    bool is_local = rank.word->sources & FROM_LOCALID;
    bool tasks_are_nodes =
        nodes.word && (!flag_count(nodes) || flag_count(nodes) == work->start.copies);
    if (is_local ? work->start.nodes.least < 2 : work->start.per_node < 2 || tasks_are_nodes)
        return NULL;
    Finding *finding = lint_report(
        lint, use->span,
        "%.*s numbers %s, not the nodes, so %.*s runs from 0 to %" PRId64 " on %" PRId64 " node%s",
        STR_ARG(use->name), is_local ? "the tasks within a node" : "the tasks", STR_ARG(rank.name),
        (is_local ? work->start.per_node : work->start.copies) - 1, work->start.nodes.most,
        plural(work->start.nodes.most));
    finding_help(finding, "use SLURM_NODEID");
    if (str_equal(span_text(lint->text, use->name_span), use->name))
        finding_edit(finding, SBGEN_FIX_UNSAFE, use->name_span, STR("SLURM_NODEID"));
    return finding;
}

static void check_early(Lint *lint)
{
    if (!(lint->body->sources & FROM_BATCH_RANK))
        return;
    size_t before = lint->findings.count;
    workload_check(lint, WORK_REPEATS, check_early_work);
    /* The same holds for srun echo and srun cp. */
    VEC_EACH (each, lint->body->commands) {
        const Command *command = *each;
        if (lint->findings.count == before && command->step &&
            program_is_housekeeping(command->program))
            check_early_work(lint, &(Work){.command = command,
                                           .trainer = &(Trainer){0},
                                           .start = start_of(lint, command)});
    }
}

static void check_unexpanded(Lint *lint)
{
    workload_check(lint, WORK_REPEATS, check_unexpanded_work);
}

static void check_same(Lint *lint)
{
    workload_check(lint, WORK_TRAINS, check_same_work);
}

static void check_task(Lint *lint)
{
    workload_check(lint, WORK_REPEATS, check_task_work);
}

#define TWO_NODES "#SBATCH --nodes=2\n#SBATCH --ntasks-per-node=1\nexport MASTER_ADDR=$(hostname)\n"
#define TORCHRUN "torchrun --nnodes=2 --master-addr=$MASTER_ADDR"
#define GOOD TWO_NODES "srun bash -c '" TORCHRUN " --node-rank=$SLURM_NODEID train.py'\n"

const Rule rank_expanded_too_early_rule = {
    .name = "rank-expanded-too-early",
    .summary = "a task's rank is expanded by the job's shell, where it is always 0",
    .explanation =
        "srun gives each task its own SLURM_PROCID, SLURM_NODEID and SLURM_LOCALID. The "
        "shell that reads the srun line replaces variables first, with its own values, "
        "which are 0. Every task then takes itself for the first.\n\n"
        "A rank that is only exported draws a note where the program may not read it: under mpirun, with Lightning, in a pyxis container, or with no sign of PyTorch.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_SAFE,
    .example = {.bad =
                    TWO_NODES "srun bash -c \"" TORCHRUN " --node-rank=$SLURM_NODEID train.py\"\n",
                .good = GOOD},
    .check = check_early,
};

const Rule rank_never_expanded_rule = {
    .name = "rank-never-expanded",
    .summary = "a quoted rank variable reaches the program as text",
    .explanation =
        "Quoting $SLURM_NODEID keeps the job's shell from expanding it, but srun runs no "
        "shell of its own. Without bash -c, the program is handed the variable's name.",
    .severity = SBGEN_WARNING,
    .example = {.bad = TWO_NODES "srun " TORCHRUN " --node-rank='$SLURM_NODEID' train.py\n",
                .good = GOOD},
    .check = check_unexpanded,
};

const Rule same_node_rank_rule = {
    .name = "same-node-rank",
    .summary = "every node of a training run claims the same rank",
    .explanation = "With the default, static rendezvous, each node must be told its own rank. srun "
                   "runs the same line on all nodes, so a fixed number, or the default of 0, is "
                   "claimed by all of them, and they wait for the missing ranks.",
    .severity = SBGEN_WARNING,
    .example = {.bad = TWO_NODES "srun " TORCHRUN " --node-rank=0 train.py\n", .good = GOOD},
    .check = check_same,
};

const Rule task_rank_as_node_rank_rule = {
    .name = "task-rank-as-node-rank",
    .summary = "a task's number is passed as its node's",
    .explanation =
        "SLURM_PROCID numbers the job's tasks, SLURM_LOCALID those within a node, and "
        "SLURM_NODEID the nodes. The first equals the last only with one task on each node.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_UNSAFE,
    .example = {.bad = "#SBATCH --nodes=2\n#SBATCH --ntasks-per-node=4\n"
                       "srun bash -c 'python train.py --node-rank=$SLURM_PROCID'\n",
                .good = "#SBATCH --nodes=2\n#SBATCH --ntasks-per-node=4\n"
                        "srun bash -c 'python train.py --node-rank=$SLURM_NODEID'\n"},
    .check = check_task,
};
