/* Code that is given to the interpreter of another language. */
#include "analysis/statement.h"
#include "analysis/syntax.h"
#include "lint/machine.h"
#include "lint/rule.h"

static void check_csh_command(Lint *lint, const Command *command)
{
    Str first = command_word(command, 1);
    size_t length = str_name_length(first);
    bool sets = command->program == PROGRAM_SET && length &&
                (str_starts(str_from(first, length), "=") || str_is(command_word(command, 2), "="));
    if (!sets && !(command->program == PROGRAM_UNKNOWN && command_is(command, "setenv") && length))
        return;
    Finding *finding = lint_report(
        lint, command->span, "this is how csh sets a variable. In this shell, %.*s is not set",
        (int)length, first.ptr);
    finding_help(finding, "write export %.*s=VALUE", (int)length, first.ptr);
    if (!sets && lint->body->first_unseen_code < command->order)
        finding->severity = SBGEN_NOTE;
}

/* What only bash has, as a message names it; or NULL. */
static const char *feature_of_bash(Lint *lint, const Statement *statement)
{
    const ShellNode *node = statement->node;
    const Command *command = statement->command;
    if (node->kind == NODE_TEST)
        return "[[";
    if (command && (command_is(command, "source") || command_is(command, "declare") ||
                    command_is(command, "let") || command_is(command, "pushd") ||
                    command_is(command, "shopt") || command_is(command, "mapfile")))
        return str_cstring(lint->arena, command->words->text);
    for (const ShellAssignment *each = node->assignments; each; each = each->next)
        if (each->is_array)
            return "arrays";
    for (const ShellRedirect *each = node->redirects; each; each = each->next) {
        Str written = span_text(lint->text, each->span);
        if (str_starts(written, "<<<") || str_starts(written, "&>"))
            return *written.ptr == '<' ? "<<<" : "&>";
    }
    WrittenWords words = statement_words(lint->analysis, statement, 0);
    VEC_EACH (word, words) {
        Str written = span_text(lint->text, word->word->span);
        if (word->word->parts && word->word->parts->kind == PART_PROCESS)
            return "<(...)";
        if (word->word->pattern && str_starts(written, "{") && str_contains(written, ".."))
            return "ranges in braces";
    }
    return NULL;
}

/* Under the name sh, bash has had it only since 5.1. */
static void check_process_substitution(Lint *lint, const Body *body)
{
    VEC_EACH (statement, body->statements) {
        const Block *block = statement->block;
        if (!(block->kind & IN_SUBSTITUTION) ||
            !str_has(STR("<>"), lint->text.ptr[block->span.start]))
            continue;
        VEC_EACH (command, body->commands)
            if (command_has_word(*command, "posix"))
                return;
        Finding *finding = lint_report(
            lint, block->span,
            "this script runs in sh, which on most systems has no <(...). It stops with a syntax error");
        finding_help(finding, "start the script with #!/bin/bash");
        return;
    }
}

static void check_sh(Lint *lint, const Body *body)
{
    bool is_dash = script_runs_in_dash(lint->analysis, context_is_on_cluster(lint->context));
    if (!is_dash) {
        check_process_substitution(lint, body);
        return;
    }
    VEC_EACH (statement, body->statements) {
        const char *feature = feature_of_bash(lint, statement);
        if (!feature)
            continue;
        Finding *finding = lint_report(lint, statement->node->span,
                                       "this script runs in dash, which has no %s", feature);
        finding_help(finding, "start the script with #!/bin/bash");
        finding->cause = STR("dash");
    }
}

/* The first line of the body shows the language well enough, and needs no parser of it. */
static void check_other_language(Lint *lint)
{
    static const char *const starts[] = {"module load ",    "module purge", "srun ",
                                         "conda activate ", "mpirun ",      NULL};
    bool is_csh = language_of(lint->header->interpreter) == LANGUAGE_CSH;
    bool is_python = str_contains(lint->header->interpreter, "python") ||
                     str_contains(lint->header->interpreter, "Rscript");
    Str rest = str_from(lint->text, lint->header->body_start), line;
    while (str_next_line(&rest, &line) &&
           (!str_contains(line, "<<") || str_starts(str_trim(line), "#"))) {
        bool is_foreign = str_starts(line, "export ") && str_has(line, '=');
        LIST_EACH (start, starts)
            is_foreign |= is_python && str_starts(line, *start);
        if (is_foreign && (is_csh || is_python))
            finding_help(
                lint_report(lint, span_of(lint->text, line),
                            "this line is for bash, but the first line of the script names %.*s",
                            STR_ARG(str_trim(lint->header->interpreter))),
                is_csh ? "write setenv NAME VALUE, or start the script with #!/bin/bash"
                       : "start the script with #!/bin/bash");
        if (!is_csh)
            return;
    }
}

static void check(Lint *lint)
{
    const Body *body = lint_body(lint);
    if (!body) {
        check_other_language(lint);
        return;
    }
    VEC_EACH (statement, body->statements)
        if (statement->command &&
            (!statement->command->program || statement->command->program == PROGRAM_SET))
            check_csh_command(lint, statement->command);
    Language language = lint->analysis->tree->language;
    if (language == LANGUAGE_SH || language == LANGUAGE_DASH)
        check_sh(lint, body);
}

const Rule other_shell_syntax_rule = {
    .name = "other-shell-syntax",
    .summary = "a line is written for another shell than the one on the #! line",
    .explanation =
        "The #! line chooses the program that reads the script. setenv and set NAME=VALUE work only in csh. export does not work there. Python cannot run module load.\n\n"
        "On Debian and Ubuntu, /bin/sh is dash. It has no source, [[ ]] or arrays. For #!/bin/sh, these are reported only when sbgen runs on the cluster and finds dash there.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "setenv MODE fast\n./solve\n", .good = "export MODE=fast\n./solve\n"},
    .check = check,
};

/* Python itself has long options only for its help, its version and the checks of .pyc files. */
static void check_python_option(Lint *lint, const Command *python)
{
    const Value *word = &python->words[1];
    if (str_is(word->text, "-u") && word < command_last_word(python))
        word++;
    Str name = word->text;
    if (word->literal && str_take(&name, "--") && name.len && python->words->literal &&
        str_starts(python->words->text, "python") &&
        python->words->text.len <= strlen("python3.12") && !str_starts(name, "help") &&
        !str_starts(name, "version") && !str_starts(name, "check-hash"))
        finding_help(
            lint_report(
                lint, word->span,
                "no script comes before this option, so Python takes it for its own and stops"),
            "put the script's name first");
}

static void check_script(Lint *lint, const Command *command)
{
    Program program = command->program;
    bool is_shell = program == PROGRAM_SHELL || program == PROGRAM_SOURCE;
    if ((!is_shell && program != PROGRAM_PYTHON) || command->word_count < 2)
        return;
    bool is_module = program == PROGRAM_PYTHON && str_is(command_word(command, 1), "-m");
    const Value *script = &command->words[is_module && command->word_count > 2 ? 2 : 1];
    Str name = script->text;
    if (str_starts(name, "-")) {
        if (!is_shell)
            check_python_option(lint, command);
        return;
    }
    if (is_module && (str_ends(name, ".py") || str_has(name, '/')) && script->known)
        finding_help(
            lint_report(
                lint, script->span,
                "python -m takes the name of a module, not of a file. It stops with an error"),
            "remove the -m, or write the name with dots and without .py");
    else if (!is_shell && !is_module && str_ends(name, ".ipynb") && !command_is(command, "ipython"))
        finding_help(lint_report(lint, script->span, "a notebook is not a Python script"),
                     "run it with jupyter execute");
    else if (is_shell ? str_ends(name, ".py") || str_ends(name, ".R")
                      : !is_module && (str_ends(name, ".sh") || str_ends(name, ".R")))
        finding_help(lint_report(lint, script->span, "%.*s cannot read this file's language",
                                 STR_ARG(command->words->text)),
                     "run it with %s",
                     str_ends(name, ".sh")  ? "bash"
                     : str_ends(name, ".R") ? "Rscript"
                                            : "python");
}

const Rule wrong_interpreter_rule = {
    .name = "wrong-interpreter",
    .summary = "a script is run with the interpreter of another language",
    .explanation =
        "bash cannot run a Python file, and Python cannot run a shell script. The #! line of the file does not help, because the interpreter that you name reads it. The script's name comes before its options.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "bash fit.py\n", .good = "python fit.py\n"},
    .check_command = check_script,
};
