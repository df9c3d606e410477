/* A program's options, written as another language would have them. */
#include "analysis/statement.h"
#include "lint/rule.h"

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
    if (str_starts(text, "---") && is_long_option(str_from(text, 1)))
        return "write two dashes";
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

static void check_options(Lint *lint, const Command *command)
{
    for (const Value *word = command->words + 1; word <= command_last_word(command); word++) {
        const char *advice = word->literal ? advice_on_word(command, word) : NULL;
        if (advice)
            finding_help(
                lint_report(lint, word->span,
                            "the program does not get this as the option that it looks like"),
                "%s", advice);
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
    VEC_EACH (each, body->commands)
        if ((*each)->option_words.count && !(*each)->child &&
            !program_is_builtin((*each)->program) && !program_is_housekeeping((*each)->program))
            check_options(lint, *each);
}

const Rule malformed_argument_rule = {
    .name = "malformed-argument",
    .summary = "a program's option has a space, a comma or a dash too many, or lacks a space",
    .explanation =
        "The shell splits a command at its spaces, and nowhere else. The program refuses its arguments as soon as it starts.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_UNSAFE,
    .example = {.bad = "./solve --rate= 0.1\n", .good = "./solve --rate=0.1\n"},
    .check_body = check_arguments,
};
