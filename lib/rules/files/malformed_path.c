/* Paths that cannot be right on any machine. */
#include "lint/rule.h"

static void check_cd(Lint *lint, const Command *cd)
{
    const Value *path = command_last_word(cd);
    if (cd->word_count < 2 || !command_is(cd, "cd") || command_has_placeholder(cd))
        return;
    Str first = cd->words[1].text;
    /* Not an option, an unknown word, or a placeholder in brackets. */
    bool is_split = cd->word_count > 2 && first.len && !str_has(STR("-{["), *first.ptr) &&
                    !value_is_unknown(&cd->words[1]) && path->text.len &&
                    is_name_char(*path->text.ptr) && lint->analysis->tree->language < LANGUAGE_KSH;
    if (is_split)
        finding_help(
            lint_report(lint, path->span,
                        "a space splits the path, and cd fails with \"too many arguments\""),
            "put the path in double quotes");
    else if (first.len > 2 && is_letter(*first.ptr) && first.ptr[1] == ':')
        finding_help(lint_report(lint, path->span, "this is a path of Windows, so cd fails"),
                     "write the path that the directory has on the cluster");
}

/* A pattern or an unknown word may become several. */
static void check_copy(Lint *lint, const Command *copy)
{
    const Value *last = command_last_word(copy);
    if (copy->word_count > 3 || !last->known || copy->parent || last == copy->words ||
        str_starts(last->text, "-") ||
        (copy->word_count == 3 && !str_is(copy->words[1].text, "-r")) ||
        command_has_placeholder(copy) || !(command_is(copy, "cp") || command_is(copy, "mv")) ||
        str_has(last->text, '{') || str_has(last->text, '*'))
        return;
    /* A variable that is empty here may have a value in another run. */
    if (last->span.start != last[-1].span.end + 1 || last->span.end != copy->span.end)
        return;
    finding_help(lint_report(lint, copy->span, "%.*s gets only one path, so it fails",
                             STR_ARG(copy->words->text)),
                 "add the destination. A . is the current directory");
}

/* The shell does not look for programs in the current directory. chmod counts as a compiler. */
static void check_built_program(Lint *lint, const Command *compiler)
{
    Flag output = command_is(compiler, "chmod") ? (Flag){.word = command_last_word(compiler),
                                                         .text = command_last_word(compiler)->text}
                                                : flag_find(compiler, "-o");
    const Command *next = compiler->next;
    if (output.word && output.word->known && next && next->program == PROGRAM_UNKNOWN &&
        !str_has(output.text, '/') && str_equal(next->words->text, output.text) &&
        !body_assigns(lint->body, STR("PATH")))
        finding_help(
            lint_report(
                lint, next->words->span,
                "the shell looks for this name only in PATH, and not in the current directory"),
            "write ./%.*s", STR_ARG(output.text));
}

/* Whether an absolute path of the script starts with these directories. */
static bool has_absolute_twin(const Lint *lint, Str directories)
{
    const Request *request = lint->job->requests.items;
    const char *twin = str_format(lint->arena, "/%.*s", STR_ARG(directories)).ptr;
    bool found = str_starts(request_text(request, OPT_CHDIR), twin) ||
                 str_starts(request_text(request, OPT_OUTPUT), twin);
    VEC_EACH (each, lint->body->commands)
        for (size_t i = 0; !found && i < (*each)->word_count; i++)
            found = str_starts((*each)->words[i].text, twin);
    return found;
}

/* How the top directories of clusters' file systems start: home, scratch, gpfs, lustre, projects.
 */
static bool may_be_top_directory(Str path)
{
    static const char starts[][4] = {"home", "scra", "gscr", "gpfs", "lust",
                                     "proj", "work", "mnt/", "nfs/", "stor"};
    if (path.len < sizeof "home/ada/x" || *path.ptr < 'g')
        return false;
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (!memcmp(path.ptr, starts[i], sizeof *starts))
            return true;
    return false;
}

/* As in scratch/ada/list, in a script that also has /scratch/ada/data. */
static void check_root(Lint *lint, const Value *path)
{
    Str top, rest, second;
    if (str_cut(path->text, '/', &top, &rest) && str_cut(rest, '/', &second, &rest) &&
        !str_has(second, HOLE) &&
        has_absolute_twin(lint, str_slice(path->text, 0, top.len + second.len + 2)))
        finding_help(
            lint_report(
                lint, path->piece_count ? path->pieces->span : path->span,
                "this path lacks the first / that the script's other paths have. It is looked for in the job's directory"),
            "put / before it");
}

/* As in /data/$dir, where the variable starts with /data itself. */
static void check_repeated_start(Lint *lint, const Value *path)
{
    size_t offset = path->pieces->text.len;
    for (size_t i = 1; i < path->piece_count; offset += path->pieces[i++].text.len) {
        Str start = str_slice(path->text, 0, offset), rest = str_from(path->text, offset);
        if (offset > rest.len)
            return;
        if (offset > 4 && *rest.ptr == '/' && !str_has(start, HOLE) && str_ends(start, "/") &&
            str_equal(str_slice(rest, 0, offset), start)) {
            finding_help(
                lint_report(lint, path->span,
                            "%.*s is in this path twice, because the variable holds a full path",
                            STR_ARG(start)),
                "remove what stands before the variable");
            return;
        }
    }
}

static void check_paths(Lint *lint, const Body *body)
{
    int searches_left = 32; /* each reads all of the script's words */
    VEC_EACH (each, body->commands) {
        const Command *command = *each;
        if (command->program == PROGRAM_CD)
            check_cd(lint, command);
        else if (command->program == PROGRAM_COPY)
            check_copy(lint, command);
        else if (command_is(command, "chmod") ||
                 command_has_trait(command,
                                   TRAIT_BUILDS_OPENMP | TRAIT_BUILDS_MPI | TRAIT_BUILDS_GPU))
            check_built_program(lint, command);
        /* An archive holds such paths without their slash. */
        if (command->child || command->program == PROGRAM_ECHO || command->program == PROGRAM_TAR ||
            (program_is_builtin(command->program) && command->program != PROGRAM_CD))
            continue;
        for (const Value *word = command->words; word <= command_last_word(command); word++)
            if (may_be_top_directory(word->text) && searches_left-- > 0)
                check_root(lint, word);
            else if (word->piece_count > 1 && str_starts(word->text, "/"))
                check_repeated_start(lint, word);
    }
}

const Rule malformed_path_rule = {
    .name = "malformed-path",
    .summary = "a path has a slip, such as a space without quotes or a lost first /",
    .explanation =
        "After a cd that fails, the script goes on in the old directory. It may then read or overwrite the wrong files. A cp or mv with one path copies nothing. These slips show without a look at the disk.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "cd /data/my project\n./solve\n",
                .good = "cd \"/data/my project\"\n./solve\n"},
    .check_body = check_paths,
};
