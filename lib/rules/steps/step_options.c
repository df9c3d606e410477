/* Words of an srun or sbatch line that are refused or misread. */
#include "cluster/profile/policy.h"
#include "lint/option_name.h"
#include "rules/steps/steps.h"
#include "script/typography.h"
#include "slurm/options/other_options.h"
#include "slurm/options/repair.h"

static bool has_lookalike(Lint *lint, Str text)
{
    unsigned bits = 0;
    for (size_t i = 0; i < text.len; i++)
        bits |= (uint8_t)text.ptr[i];
    return bits & 0x80 && !str_equal(text, in_plain_characters(lint->arena, text));
}

/* Only where the text is written out, and does not come from a variable. */
static void replace_text(Finding *finding, const Command *command, Span span, Str old, Str new)
{
    if (str_equal(span_text(finding->source->text, span), old))
        fix_failure(finding, command, span, new);
}

static void report_lookalike(Lint *lint, const Command *command, Span span, Str text)
{
    Str plain = in_plain_characters(lint->arena, text);
    Finding *finding = lint_report(
        lint, span,
        "this has a typographic dash, quote or space instead of a plain one. The command fails");
    finding_help(soften_unless_certain(lint, finding, command),
                 "type it with plain characters: %.*s", STR_ARG(plain));
    replace_text(finding, command, span, text, plain);
}

/* An option that starts with a long dash is taken for the program, and so is srun with a no-break
 * space after it. */
static void check_program_name(Lint *lint, const Command *command)
{
    Str name = command->words->text;
    bool is_launched = command->parent && command->parent->child == command &&
                       program_is_launcher(command->parent->program);
    name = str_slice(name, 0, str_index(name, '='));
    if ((!is_launched && !str_starts(name, "srun")) || !has_lookalike(lint, name))
        return;
    Span span = {command->span.start, command->span.start + name.len};
    Str plain = in_plain_characters(lint->arena, name);
    if (str_starts(plain, "-") || str_starts(plain, "srun ") || str_starts(plain, " "))
        report_lookalike(lint, command,
                         span.end < command->words->span.end ? span : command->words->span, name);
}

static void check_characters(Lint *lint, const Command *command)
{
    if (command->program == PROGRAM_UNKNOWN)
        check_program_name(lint, command);
    VEC_EACH (argument, command->options) {
        if (!argument->option && has_lookalike(lint, argument->name))
            report_lookalike(lint, command, argument->name_span, argument->name);
        else if (has_lookalike(lint, argument->value) && argument_is_malformed(lint, argument))
            report_lookalike(lint, command, argument->value_span, argument->value);
    }
}

/* Counts, sizes and times: for other values, srun's grammar may differ from sbatch's. */
static bool has_same_grammar(OptionId id)
{
    static const OptionId same[] = {
        OPT_NODES,
        OPT_NTASKS,
        OPT_NTASKS_PER_NODE,
        OPT_NTASKS_PER_SOCKET,
        OPT_NTASKS_PER_CORE,
        OPT_NTASKS_PER_GPU,
        OPT_CPUS_PER_TASK,
        OPT_CPUS_PER_GPU,
        OPT_THREADS_PER_CORE,
        OPT_MEM,
        OPT_MEM_PER_CPU,
        OPT_MEM_PER_GPU,
        OPT_TIME,
    };
    for (size_t i = 0; i < COUNT_OF(same); i++)
        if (id == same[i])
            return true;
    return false;
}

static Tool tool_of(const Command *command)
{
    return command->program == PROGRAM_SRUN ? TOOL_SRUN : TOOL_SBATCH;
}

/* Where the letter takes any text, as -e does in -exclude=node1, the command runs all the same. */
static bool check_dashes(Lint *lint, const Command *command, const Argument *argument)
{
    Str word;
    if (!option_with_one_dash(lint, argument, tool_of(command), &word))
        return false;
    Str name = str_slice(word, 0, str_index(word, '='));
    Finding *finding =
        lint_report(lint, span_of(lint->text, word),
                    "with one dash, %.*s reads this as -%c followed by \"%.*s\"",
                    STR_ARG(command->words->text), *word.ptr, STR_ARG(str_from(word, 1)));
    finding_help(finding, "write --%.*s", STR_ARG(name));
    if (!argument->fault &&
        !(has_same_grammar(argument->option->id) && argument_is_malformed(lint, argument)))
        finding->severity = SBGEN_WARNING;
    fix_failure(soften_unless_certain(lint, finding, command), command, span_of(lint->text, name),
                str_format(lint->arena, "-%.*s", STR_ARG(name)));
    return true;
}

static void report_unknown(Lint *lint, const Command *command, const Argument *argument)
{
    Tool tool = tool_of(command);
    Str name = argument->name;
    bool is_long = str_take(&name, "--");
    const Option *option = is_long ? option_named(name) : option_lettered(name.ptr[1]);
    bool may_be_plugins = !option && option_may_be_added(lint, argument);
    if (may_be_plugins && (option_plugin(name) || policy_spank(lint->context->site->policy, name)))
        return;
    const Option *meant =
        is_long && !option ? option_nearest(name, tool, lint->release, &(bool){false}) : NULL;
    /* srun takes many more plugins' options than sbatch, so only a likely slip is reported. */
    if (may_be_plugins && !meant && !option_removed(name))
        return;
    Finding *finding = lint_report(
        lint, argument->name_span, "%s has no option %.*s, so %s%s",
        tool == TOOL_SRUN ? "srun" : "sbatch", STR_ARG(argument->name),
        refusal_consequence(command),
        may_be_plugins
            ? str_format(lint->arena, ", unless %s", how_option_may_be_added(lint).ptr).ptr
            : "");
    if (may_be_plugins)
        finding->severity = SBGEN_WARNING;
    soften_unless_certain(lint, finding, command);
    if (meant) {
        suggest_option_name(lint, finding, argument, tool);
        if (finding->edits.count && finding->severity != SBGEN_ERROR)
            finding->fix = SBGEN_FIX_UNSAFE;
    } else if (option && !(option->tools & tool)) {
        finding_help(finding, tool == TOOL_SRUN
                                  ? "it is an option of sbatch. Move it to the header"
                                  : "it is an option of srun. Move it to the job's srun line");
    } else {
        finding_help(finding,
                     "remove it. If it is the program's option, put it after the program's name");
    }
}

static void check_names(Lint *lint, const Command *command)
{
    static const char *const faults[] = {
        [ARGUMENT_AMBIGUOUS] = "is the start of more than one option",
        [ARGUMENT_MISSING_VALUE] = "has no value",
        [ARGUMENT_UNWANTED_VALUE] = "takes no value",
    };
    /* getopt stops at the first fault, and what follows one may be its value. */
    const Argument *argument = NULL;
    VEC_EACH (each, command->options) {
        if (!argument && check_dashes(lint, command, each))
            return;
        argument = !argument && each->fault ? each : argument;
    }
    if (!argument || command_has_placeholder(command) ||
        (argument->opaque && !argument->has_value) || str_has(argument->name, '{') ||
        (!command_value_word(command, argument)->known && !str_starts(argument->name, "--")))
        return;
    if (argument->fault == ARGUMENT_UNKNOWN) {
        report_unknown(lint, command, argument);
        return;
    }
    Finding *finding = lint_report(lint, argument->span, "%.*s %s, so %s", STR_ARG(argument->name),
                                   faults[argument->fault], refusal_consequence(command));
    finding_help(soften_unless_certain(lint, finding, command),
                 "see %.*s --help for its full name and its value", STR_ARG(command->words->text));
}

static void report_value(Lint *lint, const Command *command, const Argument *argument)
{
    OptionId id = argument->option->id;
    Finding *finding =
        lint_report(lint, argument->span, "%.*s refuses \"%.*s\" as the value of %.*s, so %s",
                    STR_ARG(command->words->text), STR_ARG(argument->value),
                    STR_ARG(argument->name), refusal_consequence(command));
    Str repaired = value_repair(lint->arena, id, argument->value, lint->release);
    soften_unless_certain(lint, finding, command);
    if (id == OPT_NTASKS && str_is(argument->value, "p")) {
        finding_help(finding, "-np belongs to mpirun. Write -n");
        replace_text(finding, command, argument->span, STR("-np"), STR("-n"));
    } else if (repaired.len) {
        finding_help(finding, "write %.*s", STR_ARG(repaired));
        replace_text(finding, command, argument->value_span, argument->value, repaired);
    } else {
        finding_help(finding, "it takes %.*s", STR_ARG(value_expected(lint->arena, id)));
    }
}

static void check_values(Lint *lint, const Command *command)
{
    VEC_EACH (argument, command->options) {
        if (!argument->option)
            break;
        /* A count that is worked out may well be tested before the command is run. */
        if ((command->program == PROGRAM_SBATCH || has_same_grammar(argument->option->id)) &&
            argument_is_malformed(lint, argument) && !command_has_placeholder(command) &&
            !option_with_one_dash(lint, argument, tool_of(command), &(Str){0}) &&
            !(command->block->context & IN_BRANCH &&
              command_value_word(command, argument)->sources))
            report_value(lint, command, argument);
    }
}

static void check_submission(Lint *lint, const Command *sbatch)
{
    check_names(lint, sbatch);
    check_values(lint, sbatch);
}

/* srun reads the job's memory option from a variable, and cannot take two of them. */
static void check_memory_variable(Lint *lint, const Command *srun, const char *name,
                                  const char *job_variable)
{
    const Assignment *assignment = body_assignment(lint->body, srun, name);
    if (!assignment || !assignment->exported || assignment->unsets ||
        body_assignment(lint->body, srun, job_variable))
        return;
    Finding *finding = lint_report(
        lint, assignment->span,
        "the job already sets %s, and srun refuses %s next to it. The step cannot start",
        job_variable, name);
    finding->severity = SBGEN_WARNING;
    finding_help(finding, "give the step its memory with an option on the srun line");
}

static void check_memory_options(Lint *lint, const Command *command)
{
    const Argument *first = NULL;
    VEC_EACH (argument, command->options) {
        OptionId id = argument->option ? argument->option->id : OPT_NONE;
        if (id != OPT_MEM && id != OPT_MEM_PER_CPU && id != OPT_MEM_PER_GPU)
            continue;
        first = first ? first : argument;
        if (first->option->id == id)
            continue;
        Finding *finding =
            lint_report(lint, argument->span, "%.*s refuses %.*s together with %.*s, so %s",
                        STR_ARG(command->words->text), STR_ARG(argument->name),
                        STR_ARG(first->name), refusal_consequence(command));
        finding_help(soften_unless_certain(lint, finding, command), "keep only one of the two");
    }
    if (command->program != PROGRAM_SRUN || command->options.count)
        return;
    if (request_has(lint->job->requests.items, OPT_MEM))
        check_memory_variable(lint, command, "SLURM_MEM_PER_CPU", "SLURM_MEM_PER_NODE");
    if (request_has(lint->job->requests.items, OPT_MEM_PER_CPU))
        check_memory_variable(lint, command, "SLURM_MEM_PER_NODE", "SLURM_MEM_PER_CPU");
}

static void check_memory(Lint *lint, const Body *body)
{
    VEC_EACH (step, body->steps)
        check_memory_options(lint, *step);
    VEC_EACH (submission, body->submissions)
        check_memory_options(lint, *submission);
}

const Rule step_typographic_character_rule = {
    .name = "step-typographic-character",
    .summary = "an srun or mpirun line has a typographic dash or space",
    .explanation =
        "Word processors, slides and web pages change -- into a long dash, and spaces into no-break spaces. srun reads an option with such a dash as the name of the program. It stops with \"No such file or directory\".",
    .severity = SBGEN_ERROR,
    .verdict = SBGEN_VERDICT_FAILS,
    .fix = SBGEN_FIX_SAFE,
    .in_any_allocation = true,
    .example = {.bad = "#SBATCH --ntasks=4\nsrun \xe2\x80\x94ntasks=4 ./solve\n",
                .good = "#SBATCH --ntasks=4\nsrun --ntasks=4 ./solve\n"},
    .supersedes =
        SUPERSEDES({"invalid-step-option", SAME_PLACE}, {"invalid-step-value", SAME_PLACE},
                   {"typographic-in-command", SAME_PLACE}, {"invalid-sbatch-line", SAME_PLACE}),
    .check_command = check_characters,
};

const Rule invalid_step_option_rule = {
    .name = "invalid-step-option",
    .summary = "srun has no such option",
    .explanation =
        "sbatch does not read the commands of the script. So a wrong option on an srun line shows only after the job has waited and started. srun reads everything before the program's name as its own options.\n\nSites can add options to srun with plugins. If the cluster may have plugins, only a name that is close to one of Slurm's is reported, as a warning.",
    .severity = SBGEN_ERROR,
    .verdict = SBGEN_VERDICT_FAILS,
    .fix = SBGEN_FIX_SAFE,
    .in_any_allocation = true,
    .example = {.bad = "#SBATCH --cpus-per-task=4\nsrun --cpus_per_task=4 ./solve\n",
                .good = "#SBATCH --cpus-per-task=4\nsrun --cpus-per-task=4 ./solve\n"},
    .check_command = check_names,
    .for_program = PROGRAM_SRUN,
};

const Rule invalid_step_value_rule = {
    .name = "invalid-step-value",
    .summary = "srun refuses an option's value",
    .explanation =
        "Write counts, sizes and times on an srun line as you do in the header. A mistake shows only when the line runs. If the variable after an option is empty, srun takes the next word as the value.",
    .severity = SBGEN_ERROR,
    .verdict = SBGEN_VERDICT_FAILS,
    .fix = SBGEN_FIX_SAFE,
    .in_any_allocation = true,
    .example = {.bad = "#SBATCH --mem=4G\nsrun --mem=1.5G ./solve\n",
                .good = "#SBATCH --mem=4G\nsrun --mem=1536M ./solve\n"},
    .supersedes = SUPERSEDES({"step-without-command", SAME_PLACE}),
    .check_command = check_values,
    .for_program = PROGRAM_SRUN,
};

const Rule invalid_sbatch_line_rule = {
    .name = "invalid-sbatch-line",
    .summary = "a line that submits another job has an option or value that sbatch refuses",
    .explanation =
        "Write options on an sbatch line as you do in the header. If sbatch refuses one, the script continues without that job. Any job that depends on it is refused too.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_UNSAFE,
    .example = {.bad = "sbatch --mem=1.5G next.sh\n", .good = "sbatch --mem=1536M next.sh\n"},
    .check_command = check_submission,
    .for_program = PROGRAM_SBATCH,
};

const Rule step_memory_options_clash_rule = {
    .name = "step-memory-options-clash",
    .summary = "an srun or sbatch line gives its memory in two ways",
    .explanation =
        "--mem, --mem-per-cpu and --mem-per-gpu are three ways to ask for memory. With two of them on one line, srun stops with \"are mutually exclusive\". One on the srun line and another in the header is fine.",
    .severity = SBGEN_ERROR,
    .verdict = SBGEN_VERDICT_FAILS,
    .example = {.bad = "#SBATCH --mem=8G\nsrun --mem=8G --mem-per-cpu=4G ./solve\n",
                .good = "#SBATCH --mem=8G\nsrun --mem=8G ./solve\n"},
    .check_body = check_memory,
};
