/* Tests with [ ] whose words are not what the command needs. */
#include "analysis/statement.h"
#include "lint/rule.h"
#include "slurm/variable.h"

static Finding *report(Lint *lint, Span span, const char *message, const char *help)
{
    Finding *finding = lint_report(lint, span, "%s", message);
    finding_help(finding, "%s", help);
    return finding;
}

static bool has_unquoted_equals(const ShellWord *word)
{
    for (const ShellPart *part = word->parts; part; part = part->next)
        if (part->kind == PART_TEXT && !part->quoted && str_has(part->text, '='))
            return true;
    return false;
}

static void check_brackets(Lint *lint, const ShellNode *node, const Command *test)
{
    const Value *last = command_last_word(test);
    if (!str_is(last->text, "]")) {
        if (!value_is_unknown(last) || !node->redirects)
            report(lint, test->span,
                   "this test has no ] as its last word. It fails, and so counts as false",
                   str_ends(last->text, "]")
                       ? "put a space before the ]"
                       : "end it with a space and ]. Join two tests as [ A ] && [ B ]");
        return;
    }
    for (const ShellRedirect *each = node->redirects; each; each = each->next)
        if (each->span.end < last->span.start)
            report(lint, each->span,
                   "inside [ ], the shell reads this as a redirection. Nothing is compared",
                   "write -gt, -ge, -lt or -le to compare numbers");
}

/* The word after -n or -z. */
static void check_emptiness(Lint *lint, const ShellWord *word)
{
    const ShellPart *part = word->parts;
    Str text = word_plain_text(lint->text, word);
    bool is_command = part && part->kind == PART_TEXT && str_starts(part->text, "(");
    bool has_text = false, has_expansion = false;
    for (; part; part = part->next) {
        /* A spare brace is left from a template. */
        has_text |= part->kind == PART_TEXT && part->text.len && !str_has(part->text, '}');
        has_expansion |= part->kind != PART_TEXT;
    }
    if (is_command ||
        (text.len && (slurm_variable_exists(text) || body_assigns(lint->body, text)))) {
        Finding *finding =
            report(lint, word->span,
                   "without a $, this is text and never empty. The test always gives one answer",
                   is_command ? "put $ before the parenthesis" : "put $ before the name");
        /* A job always has its id, so there the answer is right. */
        if (str_is(text, "SLURM_JOB_ID") || str_is(text, "SLURM_JOBID"))
            finding->severity = SBGEN_NOTE;
    } else if (has_text && has_expansion) {
        report(lint, word->span,
               "this holds fixed text, so it is never empty. The test always gives one answer",
               "test the variable alone. For a file, write -e or -s");
    }
}

static void check_unquoted(Lint *lint, const ShellWord *word)
{
    const ShellPart *part = word->parts;
    if (part && !part->next && part->kind == PART_VARIABLE && !part->quoted &&
        !str_starts(part->text, "SLURM_JOB")) {
        Finding *finding = lint_report(lint, word->span,
                                       "without quotes, this test is true for an empty value too");
        finding_help(finding, "put it in double quotes");
        finding->severity = SBGEN_NOTE;
    }
}

/* As in [ !-d out ], [ $a =b ], [ -d$out ] and [ $n eq 1 ]. */
static void check_operator(Lint *lint, const ShellNode *node)
{
    static const char *const dashless[] = {"eq", "ne", "lt", "le", "gt", "ge", NULL};
    for (const ShellWord *word = node->words->next; word && word->next; word = word->next) {
        Str written = span_text(lint->text, word->span);
        bool is_joined = str_starts(written, "!-") ||
                         (node->word_count == 4 && word != node->words->next && written.len > 1 &&
                          (str_starts(written, "=") || str_starts(written, "!="))) ||
                         (node->word_count == 3 && written.len > 2 && *written.ptr == '-' &&
                          str_has(STR("$\"/"), written.ptr[2]));
        if (is_joined || (node->word_count == 5 && word == node->words->next->next &&
                          str_is_any(written, dashless)))
            report(lint, word->span,
                   "[ does not know this operator. The test always gives one answer",
                   is_joined ? "put a space after the operator" : "put a - before it");
    }
}

/* As in [ $verbose ], where the script sets the variable to false or 0 to switch it off. */
static void check_switch(Lint *lint, const Statement *statement, const ShellWord *word)
{
    const ShellPart *part = word->parts;
    if (!part || part->next || part->kind != PART_VARIABLE || part->expansion != EXPAND_VALUE)
        return;
    const Assignment *first = body_first_assignment(lint->body, part->text),
                     *last = body_assignment_before(lint->body, statement->order, part->text);
    if (first && last && !first->block->parent && first->stands_alone && !first->value.sources &&
        (str_is_nocase(first->value.text, "false")
             ? last->value.known && last->value.text.len
             : str_is(first->value.text, "0") && str_is(last->value.text, "1") &&
                   last->block->parent))
        finding_help(
            lint_report(
                lint, word->span,
                "this tests only whether the value is empty, and %.*s is not. The test always gives one answer",
                STR_ARG(first->value.text)),
            "compare it, as in [ \"$%.*s\" != %.*s ]", STR_ARG(part->text),
            STR_ARG(first->value.text));
}

/* [[ ]] takes a name for its variable. One in capitals may be inherited. */
static bool is_only_text(const Lint *lint, Str text)
{
    char last = text.ptr[text.len - 1];
    return is_variable_name(text) && is_letter(last) && last == to_lower(last) &&
           !body_assigns(lint->body, text);
}

static void check_test(Lint *lint, const Statement *statement)
{
    const ShellNode *node = statement->node;
    const Command *test = statement->command;
    bool is_single = command_is(test, "[") && node->kind == NODE_SIMPLE;
    const ShellWord *first = is_single ? node->words->next : node->words;
    if (is_single) {
        check_brackets(lint, node, test);
        check_operator(lint, node);
    }
    bool is_alone =
        first && (is_single ? node->word_count == 3 : node->kind == NODE_TEST && !first->next);
    if (is_alone)
        check_switch(lint, statement, first);
    if (is_alone && has_unquoted_equals(first))
        report(lint, first->span,
               "this is one word, so nothing is compared. The test is always true",
               "put a space on each side of the comparison");
    for (const ShellWord *word = first; word && word->next; word = word->next) {
        Str written = span_text(lint->text, word->span);
        /* The last word should be the ], which is checked above. */
        if ((str_is(written, "-n") || str_is(written, "-z")) && (!is_single || word->next->next)) {
            check_emptiness(lint, word->next);
            check_switch(lint, statement, word->next);
        }
        if (is_single && node->word_count == 4 && str_is(written, "-n"))
            check_unquoted(lint, word->next);
    }
    for (size_t i = 2; i + 1 < test->word_count; i++) {
        const Value *right = &test->words[i + 1];
        if (right->known &&
            (!right->piece_count || right->pieces->span.start > right->span.start) &&
            right->text.len && is_letter(*right->text.ptr) &&
            is_numeric_comparison(test->words[i].text) &&
            (is_single || is_only_text(lint, right->text)))
            report(
                lint, test->words[i].span,
                is_single
                    ? "this compares numbers, but gets text. The test fails, and so counts as false"
                    : "this compares numbers, but gets text. Most texts count as 0, and so as equal",
                "write = or != to compare text");
    }
}

static void check(Lint *lint, const Body *body)
{
    VEC_EACH (statement, body->statements) {
        if (!statement->command)
            continue;
        Str name = statement_unknown_name(lint->analysis, statement);
        if (statement->command->program == PROGRAM_TEST)
            check_test(lint, statement);
        else if (str_starts(name, "[") && (statement->block->context & IN_CONDITION ||
                                           statement->command->status->is_tested))
            report(
                lint, statement->node->words->span,
                "no space follows the [, so the shell looks for a command of this name. The test counts as false",
                "put a space after the [ and before the ]");
    }
}

const Rule malformed_test_rule = {
    .name = "malformed-test",
    .summary = "a test in [ ] lacks a space, or has the wrong comparison",
    .explanation =
        "[ is a command, and each part of the test is one of its words. So every part needs spaces around it. [ $name ] and -n are true for any text, also for false and 0. A broken test does not stop the script. It always gives the same answer, so the job may skip its work and show COMPLETED.",
    .severity = SBGEN_WARNING,
    .example = {.bad = "if [$1 = fast ]; then ./solve; fi\n",
                .good = "if [ \"$1\" = fast ]; then ./solve; fi\n"},
    .check_body = check,
};
