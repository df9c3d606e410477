#include "rules/steps/step.h"

enum {
    SHORT_SLEEP_SECONDS = 30,
    OWN_PROCESS = IN_SUBSHELL | IN_PIPE_READER | IN_PIPE_WRITER | IN_SUBSTITUTION | IN_OTHER_SHELL |
                  IN_BACKGROUND,
};

static bool must_finish(const Command *command)
{
    Program program = command->program;
    return (command_is_work(command) && program != PROGRAM_SSH) || program == PROGRAM_FUNCTION ||
           program == PROGRAM_COPY || program == PROGRAM_TAR;
}

/* Whether a foreground command may keep the script alive for as long as the work takes. */
static bool may_last(const Command *command)
{
    int64_t seconds;
    if (command->block->context & IN_CONDITION && command->block->context & IN_LOOP)
        return command->program != PROGRAM_READ;
    if (command->program == PROGRAM_NVIDIA_SMI)
        return command->word_count > 1; /* it may loop */
    if (command->program == PROGRAM_SLEEP)
        return command->word_count != 2 || !value_number(&command->words[1], &seconds) ||
               seconds > SHORT_SLEEP_SECONDS;
    return command_is_work(command) || command->program == PROGRAM_FUNCTION ||
           command->program == PROGRAM_SOURCE || command->program == PROGRAM_EVAL ||
           command->program == PROGRAM_SERVER || command->program == PROGRAM_MONITOR ||
           command->program == PROGRAM_KILL;
}

static void add_wait(Lint *lint, Finding *finding, const Command *command)
{
    const Block *outermost = command->block;
    while (outermost->parent->parent)
        outermost = outermost->parent;
    Span line = span_line(lint->text, outermost->span.end);
    Str rest = str_trim(str_slice(lint->text, outermost->span.end, line.end));
    str_take(&rest, "&");
    rest = str_trim(rest);
    const Redirect *input = redirect_of(&command->redirects, 0);
    if ((rest.len && rest.ptr[0] != '#') || (input && input->kind == REDIRECT_TEXT))
        return;
    finding_edit(finding, SBGEN_FIX_SAFE, (Span){line.end, line.end}, STR("\nwait"));
}

static void report(Lint *lint, const Command *command, bool out_of_reach)
{
    Finding *finding = lint_report(
        lint, command_outermost(command)->span,
        "%s, so the job ends at once, Slurm kills this background work, and the job still shows COMPLETED",
        out_of_reach ? "a subshell starts this and does not wait for it"
                     : "nothing waits for this");
    if (out_of_reach) {
        finding_help(
            finding,
            "put wait inside the same parentheses, quotes or stage of the pipeline; feed a loop with done < FILE rather than a pipe");
    } else {
        finding_help(finding, "add a line with wait after the last background command");
        add_wait(lint, finding, command);
    }
}

static bool waits_in_trap(const Body *body)
{
    VEC_EACH (command, body->commands)
        if ((*command)->program == PROGRAM_WAIT && (*command)->block->context & IN_FUNCTION)
            return body->seen[PROGRAM_TRAP];
    return false;
}

/* A branch may be the one for running outside Slurm, and a later loop may be polling. */
static bool is_surely_left(const Command *command, const Block *sleeping_loop)
{
    const Block *branch = block_nearest(block_nearest(command->block, IN_BACKGROUND), IN_BRANCH);
    return (!branch || branch->context & IN_LOOP) &&
           (!sleeping_loop || block_holds(sleeping_loop, command->block));
}

static void check(Lint *lint)
{
    const Body *body = lint->body;
    if (!(body->contexts & IN_BACKGROUND) || !body->complete || !lint_job_body(lint) ||
        waits_in_trap(body))
        return;
    bool waits = false;
    const Block *sleeping_loop = NULL;
    for (size_t i = body->commands.count; i-- > 0;) {
        const Command *command = body->commands.items[i];
        const Block *background = block_nearest(command->block, IN_BACKGROUND);
        if (command->block->context & IN_FUNCTION)
            continue;
        if (command->program == PROGRAM_WAIT) {
            if (command->block->context & OWN_PROCESS & ~(unsigned)IN_BACKGROUND ||
                (background && waits))
                return;
            waits |= !background;
        } else if (!background && may_last(command)) {
            return;
        } else if (background && must_finish(command)) {
            bool out_of_reach = background->parent->context & OWN_PROCESS;
            if ((out_of_reach || !waits) && is_surely_left(command, sleeping_loop))
                report(lint, command, out_of_reach);
            return;
        } else if (command->program == PROGRAM_SLEEP && !sleeping_loop) {
            sleeping_loop = block_nearest(command->block, IN_LOOP);
        }
    }
}

const Rule background_without_wait_rule = {
    .name = "background-without-wait",
    .summary = "the script ends while its background work is still running",
    .explanation =
        "A job ends when its script does, and Slurm then kills whatever is left. Commands started with & need a wait after them, in the same shell. A monitor or server that runs beside a foreground program needs none, and is not reported.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_SAFE,
    .example = {.bad = "#SBATCH --cpus-per-task=2\n./align a &\n./align b &\n",
                .good = "#SBATCH --cpus-per-task=2\n./align a &\n./align b &\nwait\n"},
    .check = check,
};
