/* How each task or node is told which one it is. */
#include "lint/rule.h"

static Flag node_rank_of(const Launch *launch)
{
    return trainer_is_launcher(launch->trainer) ? launch->trainer->rank
                                                : command_flag(launch->command, FLAG_NODE_RANK);
}

/* It is told of several nodes, or of as many as the job is given on sbatch's command line. */
static bool is_for_several_nodes(const Lint *lint, const Launch *launch)
{
    const Flag nodes = launch->trainer->nodes;
    const Request *job = lint->job->requests.items;
    return launch->command->step && nodes.word && !request_has(job, OPT_NODES) &&
           !request_has(job, OPT_NTASKS) &&
           (flag_count(nodes) > 1 || nodes.word->sources & (FROM_HEADER | FROM_JOB_SIZE));
}

/* The job's shell has expanded a rank in it, which the tasks would see different values of. */
static bool is_early(const Processes *processes, const Value *value)
{
    return value && value->sources & FROM_BATCH_RANK &&
           (value->sources & FROM_PROCID || processes->count < 2 ||
            (value->sources & FROM_NODEID && processes->nodes.least > 1) ||
            (value->sources & FROM_LOCALID && processes->may_share_node));
}

/* Whether what its srun runs would mean the same inside double quotes. */
static bool can_be_quoted(const Lint *lint, const Command *command)
{
    if (command->block->shell || command->mpi)
        return false;
    Str text = span_text(lint->text, command->step->child->span);
    for (size_t i = 0; i < text.len; i++)
        if (str_has(STR("\"'`<>(@"), text.ptr[i]) ||
            (text.ptr[i] == '\\' && !str_starts(str_from(text, i + 1), "\n")))
            return false;
    return true;
}

/* Leaves the expansion to the task's shell, and gives the task one if it has none. */
static void defer_expansion(Lint *lint, Finding *finding, const Command *command, const Use *use)
{
    const Command *shell = command->block->shell;
    Span span = shell ? shell->span : command->step->child->span;
    if (use->span.start < span.start || use->span.end > span.end || (shell && !use->quoted) ||
        use->block->context & (IN_TEXT | IN_SUBSTITUTION) || lint->text.ptr[use->span.start] != '$')
        return;
    if (!shell)
        finding_edit(finding, SBGEN_FIX_UNSAFE, (Span){span.start, span.start}, STR("bash -c \""));
    finding_edit(finding, SBGEN_FIX_UNSAFE, (Span){use->span.start, use->span.start}, STR("\\"));
    if (!shell)
        finding_edit(finding, SBGEN_FIX_UNSAFE, (Span){span.end, span.end}, STR("\""));
}

/* NULL unless the value is early. */
static Finding *check_value(Lint *lint, const Launch *launch, const Value *value, bool can_fix)
{
    if (!is_early(&launch->processes, value))
        return NULL;
    const Piece *piece = value_piece_from(value, FROM_BATCH_RANK);
    const Use *use = piece ? piece->use : NULL;
    Str name = use && !use->assignment ? use->name : STR("SLURM_PROCID");
    int64_t count = launch->processes.count;
    Finding *finding =
        lint_report(lint, use ? use->span : value->span,
                    "the job's shell replaces $%.*s before %.*s starts the tasks. "
                    "So it is 0 in all %sof them",
                    STR_ARG(name), STR_ARG(launch_starter(launch)),
                    count < 2 ? "" : str_format(lint->arena, "%" PRId64 " ", count).ptr);
    finding_help(finding, "let each task read it: srun bash -c '... \"$%.*s\" ...'", STR_ARG(name));
    if (use && !use->assignment && can_fix)
        defer_expansion(lint, finding, launch->command, use);
    return finding;
}

/* Lightning takes its ranks from Slurm, and pyxis sets them in each task of a PyTorch image.
 * NODE_RANK is Lightning's own name: a program that did rely on RANK would need MASTER_ADDR too. */
static bool may_ignore_rank_variables(const Launch *launch)
{
    const Body *body = launch->workload->body;
    if (launch_toolchain(launch) & (USES_PYXIS | USES_LIGHTNING))
        return true;
    if (launch->command->program != PROGRAM_PYTHON)
        return !body_assigns(body, STR("WORLD_SIZE"));
    return command_has_word(launch->command, "fit") ||
           (body_assigns(body, STR("NODE_RANK")) && !body_assigns(body, STR("MASTER_ADDR")));
}

static void check_early_launch(Lint *lint, const Launch *launch)
{
    static const char *const names[] = {VISIBLE_DEVICES, "RANK", "LOCAL_RANK", "NODE_RANK", NULL};
    const Command *command = launch->command;
    const Trainer *trainer = launch->trainer;
    if (launch->processes.count < 2 && !is_for_several_nodes(lint, launch))
        return;
    bool can_fix = (command->block->shell && !command->mpi) || can_be_quoted(lint, command);
    for (const Value *word = command->words + 1; word < command->words + command->word_count;
         word++)
        if (word != trainer->rank.word || !trainer->ignores_rank)
            check_value(lint, launch, word, can_fix);
    const Redirect *output = redirect_of(&command->redirects, 1);
    check_value(lint, launch, output ? &output->target : NULL, can_fix);
    /* A trainer sets the variables itself, or reads Slurm's. */
    for (size_t i = 0; names[i] && !trainer->kind && command_is_work(command); i++) {
        Finding *finding =
            check_value(lint, launch, launch_variable(launch, names[i]).word, can_fix);
        if (finding && (command->mpi || (i && may_ignore_rank_variables(launch))))
            finding->severity = SBGEN_NOTE;
    }
}

static void check_early(Lint *lint, Workload *workload)
{
    if (!(workload->body->sources & FROM_BATCH_RANK))
        return;
    VEC_EACH (launch, workload->launches)
        check_early_launch(lint, launch);
    /* The same holds for srun echo and srun cp. */
    VEC_EACH (command, workload->body->commands)
        if ((*command)->step && program_is_housekeeping((*command)->program))
            check_early_launch(
                lint, &(Launch){.workload = workload,
                                .command = *command,
                                .trainer = &(Trainer){0},
                                .processes = analysis_processes(workload->analysis, *command)});
}

static void check_unexpanded(Lint *lint, const Launch *launch)
{
    /* A wrapper that is not known may hand its words to a shell. */
    if (launch->processes.count < 2 ||
        (!launch->trainer->kind && launch->command->program != PROGRAM_PYTHON))
        return;
    Flag rank = node_rank_of(launch);
    if (str_starts(rank.text, "$SLURM_") || str_starts(rank.text, "${SLURM_"))
        finding_help(lint_report(lint, rank.span,
                                 "%.*s starts the program without a shell. So it gets the text "
                                 "%.*s, not a number",
                                 STR_ARG(launch_starter(launch)), STR_ARG(rank.text)),
                     "give each task a shell: srun bash -c '...'");
}

static void check_same(Lint *lint, const Launch *launch)
{
    const Trainer *trainer = launch->trainer;
    Program program = launch->command->program;
    int64_t rank;
    if (!trainer->needs_rank || !trainer_is_per_node(trainer) ||
        launch->processes.nodes.least < 2 || trainer->most_nodes == 1)
        return;
    /* All nodes read the same configuration of accelerate, so it cannot tell them apart. */
    bool is_missing =
        !trainer->rank.word &&
        (!trainer->has_more || (program == PROGRAM_ACCELERATE && trainer->nodes.word));
    if (!is_missing && !str_to_number(trainer->rank.text, &rank))
        return;
    Str option = program_usual_flag(launch->entry, FLAG_NODE_RANK);
    finding_help(
        lint_report(lint, is_missing ? launch->command->words->span : trainer->rank.span,
                    "%.*s %s, so all %" PRId64 " nodes have the same rank. Training never starts",
                    STR_ARG(option), is_missing ? "is not given" : "is a fixed number",
                    launch->processes.nodes.least),
        "give each node its own: srun bash -c '... %.*s=\"$SLURM_NODEID\" ...'%s", STR_ARG(option),
        program == PROGRAM_DEEPSPEED ? "" : ", or use --rdzv_backend=c10d");
}

static void check_task(Lint *lint, const Launch *launch)
{
    const Processes *processes = &launch->processes;
    if (!launch->command->block->shell || processes->count < 2)
        return;
    Flag rank = node_rank_of(launch), nodes = command_flag(launch->command, FLAG_NODES);
    const Use *use = flag_use(rank, FROM_RANK);
    if (!use || rank.word->sources & (FROM_BATCH_RANK | FROM_NODEID))
        return;
    bool is_local = rank.word->sources & FROM_LOCALID;
    bool tasks_are_nodes =
        nodes.word && (!flag_count(nodes) || flag_count(nodes) == processes->count);
    if (is_local ? processes->nodes.least < 2 : processes->per_node < 2 || tasks_are_nodes)
        return;
    Finding *finding =
        lint_report(lint, use->span,
                    "%.*s numbers the tasks%s, not the nodes. So %.*s runs from 0 to %" PRId64
                    " on %" PRId64 " node%s",
                    STR_ARG(use->name), is_local ? " within a node" : "", STR_ARG(rank.name),
                    (is_local ? processes->per_node : processes->count) - 1, processes->nodes.most,
                    plural(processes->nodes.most));
    finding_help(finding, "use SLURM_NODEID");
    if (str_equal(span_text(lint->text, use->name_span), use->name))
        finding_edit(finding, SBGEN_FIX_UNSAFE, use->name_span, STR("SLURM_NODEID"));
}

#define TWO_NODES "#SBATCH --nodes=2\n#SBATCH --ntasks-per-node=1\nexport MASTER_ADDR=$(hostname)\n"
#define TORCHRUN "torchrun --nnodes=2 --master-addr=$MASTER_ADDR"
#define GOOD TWO_NODES "srun bash -c '" TORCHRUN " --node-rank=$SLURM_NODEID train.py'\n"

const Rule rank_expanded_too_early_rule = {
    .name = "rank-expanded-too-early",
    .summary = "a task's rank is expanded by the job's shell, where it is always 0",
    .explanation =
        "srun gives each task its own SLURM_PROCID, SLURM_NODEID and SLURM_LOCALID. But the shell replaces variables before it runs srun, and its own values are 0. So every task acts as the first.\n\n"
        "This is a note for an exported rank that the program may not read: under mpirun, with Lightning, in a pyxis container, or with no sign of PyTorch.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_UNSAFE,
    .example = {.bad =
                    TWO_NODES "srun bash -c \"" TORCHRUN " --node-rank=$SLURM_NODEID train.py\"\n",
                .good = GOOD},
    .check_workload = check_early,
};

const Rule rank_never_expanded_rule = {
    .name = "rank-never-expanded",
    .summary = "a quoted rank variable reaches the program as text",
    .explanation =
        "In single quotes, the job's shell does not replace $SLURM_NODEID. srun does not replace it either. Without bash -c, the program gets the variable's name.",
    .severity = SBGEN_WARNING,
    .example = {.bad = TWO_NODES "srun " TORCHRUN " --node-rank='$SLURM_NODEID' train.py\n",
                .good = GOOD},
    .check_launch = check_unexpanded,
};

const Rule same_node_rank_rule = {
    .name = "same-node-rank",
    .summary = "every node of a training run has the same rank",
    .explanation =
        "By default, each node must be told its own rank. srun runs the same line on all nodes. So all of them get the same number, or 0 if there is none. They then wait for the missing ranks.",
    .severity = SBGEN_WARNING,
    .example = {.bad = TWO_NODES "srun " TORCHRUN " --node-rank=0 train.py\n", .good = GOOD},
    .check_launch = check_same,
};

#define EIGHT_TASKS "#SBATCH --nodes=2\n#SBATCH --ntasks-per-node=4\n"

const Rule task_rank_as_node_rank_rule = {
    .name = "task-rank-as-node-rank",
    .summary = "a task's number is passed as its node's",
    .explanation =
        "SLURM_PROCID numbers the job's tasks. SLURM_LOCALID numbers the tasks within a node. SLURM_NODEID numbers the nodes. The first and the last are equal only with one task on each node.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_UNSAFE,
    .example = {.bad = EIGHT_TASKS "srun bash -c 'python train.py --node-rank=$SLURM_PROCID'\n",
                .good = EIGHT_TASKS "srun bash -c 'python train.py --node-rank=$SLURM_NODEID'\n"},
    .check_launch = check_task,
};
