/* A program's options, written as another language would have them. */
#include "analysis/statement.h"
#include "lint/rule.h"

enum {
    MOST_BRANCHES = 8 /* that set one variable */
};

static bool is_long_option(Str word)
{
    return word.len > 2 && str_starts(word, "--") && is_letter(word.ptr[2]);
}

/* As in --rate= 0.1. An empty value is written --rate="", or comes from a variable. */
static void check_equals(Lint *lint, const Value *option, const Value *next)
{
    if (!option->literal || !next->text.len || str_has(STR("-" HOLE_TEXT), *next->text.ptr) ||
        next->span.start != option->span.end + 1)
        return;
    Finding *finding = lint_report(
        lint, option->span,
        "a space follows the =, so this option gets an empty value. The next word is an extra argument");
    finding_help(finding, "remove the space");
    finding_edit(finding, SBGEN_FIX_UNSAFE, (Span){option->span.end, next->span.start}, STR(""));
}

/* As in --rate 0.1, --epochs 3. After a name, the comma may end a list of one item. */
static void check_comma(Lint *lint, const Value *value)
{
    Str text = value->text;
    bool is_number = value->literal && text.len > 2 && str_has(text, '.');
    for (size_t i = 0; is_number && i + 1 < text.len; i++)
        is_number = is_digit(text.ptr[i]) || str_has(STR(".e-"), text.ptr[i]);
    if (is_number)
        finding_help(lint_report(lint, value->span,
                                 "the comma is a part of this value, which is then not a number"),
                     "remove the comma");
}

static bool ends_in(Str text, char last)
{
    return text.len && text.ptr[text.len - 1] == last;
}

/* What to do about a word whose dashes or brackets are out of place, or NULL. */
static const char *advice_on_word(const Command *command, const Value *word)
{
    Str text = word->text, next = word < command_last_word(command) ? word[1].text : (Str){0};
    if (str_is(text, "--") && command->program == PROGRAM_PYTHON &&
        word + 2 <= command_last_word(command) && is_variable_name(next) && word[2].text.len &&
        is_digit(*word[2].text.ptr))
        return "remove the space after the dashes";
    size_t digits = 0;
    while (digits < text.len && (is_digit(text.ptr[digits]) || text.ptr[digits] == '.'))
        digits++;
    if (digits && is_long_option(word[-1].text) && is_long_option(str_from(text, digits)))
        return "put a space before the dashes";
    if (command->program == PROGRAM_PYTHON && ends_in(text, ',') && str_contains(text, "=[") &&
        !str_has(text, ']') && next.len)
        return "put the list in quotes, or remove its spaces";
    return NULL;
}

static void report_word(Lint *lint, const Value *word, const char *advice)
{
    finding_help(lint_report(lint, word->span,
                             "the program does not get %.*s as the option that it looks like",
                             STR_ARG(value_known_start(word))),
                 "%s", advice);
}

static void check_dashes(Lint *lint, const Command *command)
{
    VEC_EACH (option, command->option_words) {
        const Value *word = &command->words[option->index];
        if (str_starts(word->text, "---") && is_long_option(str_from(word->text, 1)) &&
            !str_has(word->text, ' ') && !str_ends(word->text, "-") &&
            !str_is(word[-1].text, "--") && !str_is(word[-1].text, "-e"))
            report_word(lint, word, "write two dashes");
        else if (str_starts(str_from(word->text, option->name.len), "==") &&
                 is_long_option(word->text))
            report_word(lint, word, "write one =");
    }
}

/* The variable that is all of the word, in quotes; or NULL. */
static const ShellPart *quoted_variable(const ShellWord *word)
{
    const ShellPart *part = word->parts;
    return part && part->kind == PART_VARIABLE && part->quoted && !part->next && !part->index &&
                   part->expansion == EXPAND_VALUE
               ? part
               : NULL;
}

/* As in ./solve "$verbose", where the variable is --verbose in one branch and empty in another. */
static void check_switch(Lint *lint, const Statement *statement, const ShellPart *variable)
{
    bool has_option = false, has_nothing = false, has_several = false;
    const Assignment *each = body_assignment_before(lint->body, statement->order, variable->text);
    for (size_t tried = 0; each && !each->is_array && tried < MOST_BRANCHES; tried++) {
        has_option |= is_long_option(each->value.text);
        has_several |= is_long_option(each->value.text) &&
                       str_index(each->value.text, ' ') < str_index(each->value.text, '=');
        has_nothing |= each->value.known && !each->value.text.len;
        each = block_holds(each->block, statement->block)
                   ? NULL
                   : body_assignment_before(lint->body, each->order, variable->text);
    }
    if (has_several)
        finding_help(lint_report(lint, variable->span,
                                 "the quotes make one argument of all the options in %.*s",
                                 STR_ARG(variable->text)),
                     "remove the quotes, or keep the options in an array");
    else if (has_option && has_nothing)
        finding_help(
            lint_report(lint, variable->span,
                        "when %.*s is empty, the quotes give the program an empty argument",
                        STR_ARG(variable->text)),
            "remove the quotes, or keep the option in an array");
}

static void check_switches(Lint *lint, const Statement *statement)
{
    const Command *command = command_innermost(statement->command);
    /* A shell script may well take an empty word, and so may an option. */
    if (!command->option_words.count || !command_is_work(command) ||
        command->program == PROGRAM_SHELL || str_ends(command->words->text, "sh"))
        return;
    for (const ShellWord *word = statement->node->words; word && word->next; word = word->next) {
        const ShellPart *variable = quoted_variable(word->next);
        Str before = variable ? span_text(lint->text, word->span) : (Str){0};
        if (variable && !(str_starts(before, "-") && !str_has(before, '=')))
            check_switch(lint, statement, variable);
    }
}

static void check_options(Lint *lint, const Command *command)
{
    for (const Value *word = command->words + 1; word <= command_last_word(command); word++) {
        const char *advice = word->literal ? advice_on_word(command, word) : NULL;
        if (advice)
            report_word(lint, word, advice);
    }
    for (const Value *word = command->words + 1; word < command_last_word(command); word++)
        if (ends_in(word->text, '=') && is_long_option(word->text))
            check_equals(lint, word, word + 1);
        else if (ends_in(word->text, ',') && is_long_option(word[-1].text) &&
                 is_long_option(word[1].text))
            check_comma(lint, word);
}

static void check_arguments(Lint *lint, const Body *body)
{
    VEC_EACH (each, body->commands) {
        const Command *command = *each;
        if (!command->option_words.count || command->child ||
            program_is_builtin(command->program) || command->program == PROGRAM_ECHO ||
            command->program == PROGRAM_TEST)
            continue;
        check_dashes(lint, command);
        if (!program_is_housekeeping(command->program))
            check_options(lint, command);
    }
    for (size_t i = 0; body->seen[PROGRAM_TEST] && i < body->statements.count; i++)
        if (body->statements.items[i].command)
            check_switches(lint, &body->statements.items[i]);
}

const Rule malformed_argument_rule = {
    .name = "malformed-argument",
    .summary = "a program's option has a space, a comma or a dash too many, or lacks a space",
    .explanation =
        "The shell splits a command at its spaces, and nowhere else. An empty variable in quotes is still an argument. The program refuses its arguments as soon as it starts.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_UNSAFE,
    .example = {.bad = "./solve --rate= 0.1\n", .good = "./solve --rate=0.1\n"},
    .check_body = check_arguments,
};
