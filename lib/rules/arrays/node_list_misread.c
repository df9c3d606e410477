/* The job's nodes, in either of Slurm's two forms, taken for something else. */
#include "lint/body.h"
#include "script/body/flag.h"

static bool is_all_names(const Value *value)
{
    const Command *printer =
        value->piece_count ? value->pieces[value->piece_count - 1].printer : NULL;
    return printer && printer->program == PROGRAM_SCONTROL &&
           str_starts(command_word(printer, 2), "hostname") &&
           (printer->word_count == 3 ||
            flag_use((Flag){.text = printer->words[3].text, .word = &printer->words[3]},
                     FROM_NODE_LIST));
}

static void report_names(Lint *lint, Span span, const char *consequence)
{
    Finding *finding = lint_report(
        lint, span, "this holds the names of all the job's nodes, one on each line, so %s",
        consequence);
    finding_help(finding, "for the first, write $(scontrol show hostnames | head -n 1)");
}

static void check_names(Lint *lint, const Body *body)
{
    const Assignment *address = body_assignment(body, *VEC_LAST(body->commands), "MASTER_ADDR");
    if (address && address->exported && is_all_names(&address->value) &&
        !str_ends(span_text(lint->text, address->span), "))"))
        report_names(lint, address->span, "it is no address that the tasks can connect to");
    VEC_EACH (step, body->steps) {
        const Argument *list = command_argument(*step, OPT_NODELIST),
                       *nodes = command_argument(*step, OPT_NODES);
        if (!list || !nodes || !str_is(nodes->value, "1") ||
            !is_all_names(command_value_word(*step, list)))
            continue;
        report_names(lint, list->span, "a step of one node cannot start");
        return;
    }
}

/* The expansion follows the "in" of a for loop. */
static bool is_loop_list(const Lint *lint, const Use *use)
{
    size_t start = use->span.start - use->quoted;
    while (start > 0 && is_space(lint->text.ptr[start - 1]))
        start--;
    return !use->assigned_to.len && !use->guarded &&
           str_ends(str_slice(lint->text, 0, start), " in");
}

static bool wants_plain_names(const Lint *lint, const Use *use)
{
    if (!use->command)
        return is_loop_list(lint, use);
    return use->command->program == PROGRAM_MPIRUN &&
           flag_use(flag_find(use->command, "-H -host --host -hosts"), FROM_NODE_LIST) == use;
}

static bool is_host_file(const Use *use)
{
    if (!use->command || use->command->program != PROGRAM_MPIRUN)
        return false;
    Flag file = flag_find(use->command, "-hostfile --hostfile -machinefile --machinefile");
    return flag_use(file, FROM_NODE_LIST) == use && file.text.len == 1;
}

/* Unless the script makes a file of that name. */
static void report_file(Lint *lint, const Use *use)
{
    VEC_EACH (command, lint->body->commands) {
        const Redirect *output = redirect_of(&(*command)->redirects, 1);
        if (output && output->target.sources & FROM_NODE_LIST)
            return;
    }
    Finding *finding = lint_report(
        lint, use->span,
        "%.*s holds names such as node[01-04], not the path of a file, so mpirun finds no host file and stops",
        STR_ARG(use->name));
    finding_help(finding, "remove the option: mpirun learns the nodes from Slurm");
}

static void check(Lint *lint)
{
    const Body *body = lint_body(lint);
    if (!body || !(body->sources & FROM_NODE_LIST || body->seen[PROGRAM_SCONTROL]))
        return;
    bool has_several = request_number(lint->job->requests.items, OPT_NODES, 1) > 1;
    if (has_several && body->seen[PROGRAM_SCONTROL])
        check_names(lint, body);
    VEC_EACH (each, body->uses) {
        const Use *use = *each;
        if ((!str_is(use->name, "SLURM_JOB_NODELIST") && !str_is(use->name, "SLURM_NODELIST")) ||
            use->assignment || use->expansion != EXPAND_VALUE)
            continue;
        if (is_host_file(use)) {
            report_file(lint, use);
            return;
        }
        if (!has_several || !wants_plain_names(lint, use))
            continue;
        Finding *finding = lint_report(
            lint, use->span,
            "%.*s is one word such as node[01-04], which only Slurm's own tools read as several names",
            STR_ARG(use->name));
        finding_help(finding, "scontrol show hostnames prints the names one by one");
        return;
    }
}

const Rule node_list_misread_rule = {
    .name = "node-list-misread",
    .summary = "the job's list of nodes is used where single names are needed",
    .explanation =
        "SLURM_JOB_NODELIST is a short form such as node[01-04]: a for loop goes round once with it, and mpirun knows no such host. scontrol show hostnames prints every name, so its whole output is not one node either. Both work by chance in a job of one node. Nor is it a host file, as PBS_NODEFILE is.",
    .severity = SBGEN_WARNING,
    .example =
        {.bad = "#SBATCH --nodes=2\nfor node in $SLURM_JOB_NODELIST; do ssh $node ./start; done\n",
         .good =
             "#SBATCH --nodes=2\nfor node in $(scontrol show hostnames); do ssh $node ./start; done\n"},
    .check = check,
};
