/* Lists, paths and sums that the shell does not read as other languages do. */
#include "analysis/statement.h"
#include "lint/rule.h"

enum {
    MOST_USES = 64 /* of an array, that are looked at */
};

/* {1..$n}, {$first..9} or {$first..$last}; an empty span when the word has none. */
static Span range_with_variable(const ShellWord *word)
{
    size_t start = 0;
    bool has_dots = false, has_variable = false;
    for (const ShellPart *part = word->parts; part; part = part->next) {
        has_variable |= start && part->kind != PART_TEXT;
        for (size_t i = 0; part->kind == PART_TEXT && !part->quoted && i < part->text.len; i++) {
            char c = part->text.ptr[i];
            if (c == '}' && has_dots && has_variable)
                return (Span){start, part->span.start + i + 1};
            has_dots |= start && str_starts(str_from(part->text, i), "..");
            if (!is_digit(c) && c != '.') {
                start = c == '{' ? part->span.start + i : 0;
                has_dots = has_variable = false;
            }
        }
    }
    return (Span){0};
}

static void check_ranges(Lint *lint, const Body *body)
{
    VEC_EACH (statement, body->statements) {
        WrittenWords words = statement_words(lint->analysis, statement, HAS_BRACE);
        VEC_EACH (word, words) {
            Span range = range_with_variable(word->word);
            bool is_read_again =
                statement->command &&
                (statement->command->has_text || statement->command->program == PROGRAM_ECHO);
            if (range.end && !is_read_again && lint->analysis->tree->language < LANGUAGE_KSH)
                finding_help(
                    lint_report(
                        lint, range,
                        "a range in braces cannot hold a variable. It stays one word, with the braces"),
                    "write $(seq FIRST LAST)");
        }
    }
}

const Rule range_with_variable_rule = {
    .name = "range-with-variable",
    .summary = "a range such as {1..$n} is not expanded",
    .explanation =
        "bash expands braces before variables. So {1..$n} becomes the text {1..8}. A loop over it runs once, with that text as its value.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "n=8\nfor i in {1..$n}; do ./solve $i; done\n",
                .good = "n=8\nfor i in $(seq 1 $n); do ./solve $i; done\n"},
    .check_body = check_ranges,
};

/* Each item but the last ends with a comma. */
static bool has_commas(const Lint *lint, const ShellWord *first)
{
    for (const ShellWord *word = first; word && word->next; word = word->next)
        if (lint->text.ptr[word->span.end - 1] != ',')
            return false;
    return first && first->next;
}

/* Taken as a whole, the array may be meant as one list for a program. */
static bool is_taken_apart(const Body *body, Str name)
{
    const Use *use = body_first_use(body, name);
    for (size_t tried = 0; use && tried < MOST_USES; use = use->next, tried++)
        if (use->subscript || use->is_loop_item)
            return true;
    return false;
}

static void report_commas(Lint *lint, const ShellWord *first)
{
    Finding *finding =
        lint_report(lint, first->span,
                    "the shell separates items with spaces. Each comma becomes a part of its item");
    finding_help(finding, "delete the commas, and any brackets around the list");
}

static void check_commas(Lint *lint, const Body *body)
{
    VEC_EACH (statement, body->statements) {
        const ShellNode *node = statement->node;
        if (node->kind == NODE_FOR && node->words && has_commas(lint, node->words->next))
            report_commas(lint, node->words->next);
        for (const ShellAssignment *each = node->assignments; each; each = each->next)
            if (each->is_array && has_commas(lint, each->value) && is_taken_apart(body, each->name))
                report_commas(lint, each->value);
    }
}

const Rule commas_in_list_rule = {
    .name = "commas-in-list",
    .summary = "the items of an array or a for loop are separated by commas",
    .explanation =
        "In sizes=(1, 2, 3), the first item is the text \"1,\". The program then gets a value that is no number, or the name of a file that does not exist.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "for n in 1, 2; do ./solve $n; done\n",
                .good = "for n in 1 2; do ./solve $n; done\n"},
    .check_body = check_commas,
};

/* Programs in Python or R often expand a ~ themselves. The shell's own commands do not. */
static void check_path(Lint *lint, const Value *path)
{
    size_t start = path->piece_count ? path->pieces->span.start : 0;
    if (str_starts(path->text, "~/") && str_has(STR("\"'"), char_before(lint->text, start)))
        finding_help(lint_report(lint, (Span){start, start + 1},
                                 "in quotes, ~ is not your home directory. The path is not found"),
                     "write $HOME, in double quotes");
}

/* The shell expands a ~ after = only where a variable's name stands before it. */
static void check_option_values(Lint *lint, const Command *command)
{
    VEC_EACH (option, command->option_words) {
        const Value *word = &command->words[option->index];
        Str value = str_from(word->text, option->name.len);
        if (!word->literal || !str_starts(word->text, "--") || !str_starts(value, "=~/"))
            continue;
        size_t tilde = word->span.start + option->name.len + 1;
        Finding *finding = lint_report(
            lint, (Span){tilde, tilde + 1},
            "after the = of an option, the shell does not expand ~. The path is not found, unless the program expands it");
        finding_help(finding, "write $HOME");
        finding->severity = SBGEN_NOTE;
    }
}

static void check_tildes(Lint *lint, const Body *body)
{
    unsigned rare = 0;
    VEC_EACH (statement, body->statements) {
        const Command *command = statement->command ? command_innermost(statement->command) : NULL;
        if (!((rare |= statement->node->rare) & HAS_TILDE) || !command || command->has_text)
            continue;
        Program program = command->program;
        bool opens_all = program == PROGRAM_CD || program == PROGRAM_MKDIR ||
                         program == PROGRAM_COPY || program == PROGRAM_SOURCE;
        size_t count = opens_all ? command->word_count
                       : command->entry->kind == KIND_SCRIPTED || program == PROGRAM_SHELL ? 2
                                                                                           : 1;
        for (size_t i = 0; i < count && i < command->word_count; i++)
            check_path(lint, &command->words[i]);
        VEC_EACH (redirect, command->redirects)
            check_path(lint, &redirect->target);
        if (command_is_work(command))
            check_option_values(lint, command);
    }
}

const Rule tilde_in_quotes_rule = {
    .name = "tilde-in-quotes",
    .summary = "a path starts with a ~ in quotes or after --option=, which is not expanded",
    .explanation =
        "The shell turns ~ into your home directory only outside quotes. Otherwise cd fails, and mkdir -p makes a directory that is really called ~.\n\nIn --option=~/data, the ~ is not expanded either. That is a note, because some programs expand it themselves.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "data=\"~/data\"\ncd $data\n", .good = "data=\"$HOME/data\"\ncd $data\n"},
    .check_body = check_tildes,
};

static void check_fractions(Lint *lint, const Body *body)
{
    VEC_EACH (span, body->fractions)
        if (lint->analysis->tree->language < LANGUAGE_KSH)
            finding_help(
                lint_report(
                    lint, *span,
                    "the shell calculates only with whole numbers, but this has a decimal point. The command fails"),
                "use whole numbers, as in $((n * 8 / 10)), or calculate with awk");
}

const Rule fraction_in_arithmetic_rule = {
    .name = "fraction-in-arithmetic",
    .summary = "$((...)) holds a number with a decimal point",
    .explanation =
        "bash stops the command with \"invalid arithmetic operator\". It also leaves any loop around it. The script goes on, and the variable stays empty.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "n=$(($1 * 0.8))\n./solve $n\n", .good = "n=$(($1 * 8 / 10))\n./solve $n\n"},
    .check_body = check_fractions,
};
