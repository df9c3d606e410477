/* A wait that returns while work is still running. */
#include "rules/steps/step.h"

/* The script's only wait, if no work follows it; or NULL. */
static const Command *final_wait(const Body *body)
{
    const Command *wait = NULL;
    VEC_EACH (each, body->commands) {
        const Command *command = *each;
        if (command->program == PROGRAM_KILL && !(command->block->context & IN_FUNCTION))
            return NULL;
        if (wait && (command->program == PROGRAM_WAIT || command->program == PROGRAM_SLEEP ||
                     command->program == PROGRAM_FUNCTION || command_is_work(command)))
            return NULL;
        wait = command->program == PROGRAM_WAIT ? command : wait;
    }
    return wait && !wait->block->parent ? wait : NULL;
}

static bool waits_for_one(const Command *wait)
{
    const Value *word = &wait->words[wait->word_count - 1];
    const Use *use = word->piece_count == 1 ? word->pieces->use : NULL;
    return wait->word_count == 2 &&
           (str_is(word->text, "-n") || (use && str_is(use->name, "!") && use->command == wait));
}

/* Two background runs that look like parts of one piece of work, and not a server and its client.
 */
static bool has_peers(const Lint *lint)
{
    const Command *previous = NULL;
    VEC_EACH (each, lint->body->commands) {
        const Command *command = *each;
        const Block *background = block_nearest(command->block, IN_BACKGROUND);
        if (!background || !command_is_work(command) ||
            background->context & (IN_BRANCH | IN_FUNCTION))
            continue;
        if (command_looks_like_helper(lint, command))
            return false;
        if (background->context & IN_LOOP ||
            (previous && !block_holds(background, previous->block) &&
             commands_look_alike(previous, command)))
            return true;
        previous = command;
    }
    return false;
}

/* The trap only passes the warning on, and leaves the saving to the program. */
static bool trap_returns_at_once(const Body *body)
{
    bool any = false;
    VEC_EACH (each, body->commands) {
        const Command *command = *each;
        if (!(command->block->context & IN_FUNCTION) || command->program == PROGRAM_ECHO ||
            command->program == PROGRAM_FUNCTION)
            continue;
        if (command->program != PROGRAM_KILL && !str_is(command->words->text, "touch"))
            return false;
        any = true;
    }
    return any;
}

static void check(Lint *lint)
{
    const Body *body = lint->body;
    const Command *wait = body->seen[PROGRAM_WAIT] && body->contexts & IN_BACKGROUND &&
                                  body->complete && lint_job_body(lint)
                              ? final_wait(body)
                              : NULL;
    if (!wait)
        return;
    if (waits_for_one(wait) && has_peers(lint)) {
        Finding *finding = lint_report(
            lint, wait->span,
            "this waits for only one of the background commands, and Slurm kills the rest when the script ends");
        finding_help(finding, "write wait by itself, which waits for all");
    } else if (body->seen[PROGRAM_TRAP] &&
               str_starts(request_text(lint->job->requests.items, OPT_SIGNAL), "B:") &&
               trap_returns_at_once(body)) {
        Finding *finding = lint_report(
            lint, wait->span,
            "the signal ends this wait, and with it the job, before the program has saved its work");
        finding_help(finding, "put a second wait after it");
    }
}

const Rule wait_too_short_rule = {
    .name = "wait-too-short",
    .summary = "the script's last wait returns while work is still running",
    .explanation =
        "wait $! and wait -n wait for one command, not for all. And any wait returns as soon as a trapped signal comes. If it is the script's last line, the job then ends, and Slurm kills what is left.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "#SBATCH --cpus-per-task=2\n./align a &\n./align b &\nwait $!\n",
                .good = "#SBATCH --cpus-per-task=2\n./align a &\n./align b &\nwait\n"},
    .check = check,
};
