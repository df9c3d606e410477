/* What copying from a manual, a slide or a web page leaves in a command. */
#include "analysis/control_flow.h"
#include "analysis/statement.h"
#include "lint/rule.h"
#include "script/placeholder.h"
#include "script/typography.h"

static void report_placeholder(Lint *lint, const Statement *statement, Span span,
                               const char *effect)
{
    Finding *finding = lint_report(lint, span, "%.*s is a placeholder%s",
                                   STR_ARG(span_text(lint->text, span)), effect);
    finding_help(finding, "replace it with the real value");
    finding->cause = STR("placeholder");
    finding->about = statement->node->span;
}

/* A whole value, or that of an option. */
static Str placeholder_of(Lint *lint, const ShellWord *word)
{
    const ShellPart *part = word->parts;
    Str text = !part                     ? span_text(lint->text, word->span)
               : part->kind == PART_TEXT ? part->text
                                         : (Str){0};
    if (str_starts(text, "--"))
        text = str_from(text, str_index(text, '=') + 1);
    return text.len < sizeof "<x>" && !str_starts(text, "{{") ? (Str){0}
                                                              : placeholder_in_word(text);
}

/* Its first directives show that, and the header's own rule then says so. */
static bool is_template(const Lint *lint)
{
    const Header *header = lint->header;
    for (size_t i = 0; i < header->directives.count && i < 32; i++)
        if (str_contains(span_text(lint->text, header->directives.items[i].line), "{{"))
            return true;
    return false;
}

static void check_value(Lint *lint, const Statement *statement, WrittenWord word)
{
    for (; word.word; word.word = word.word->next) {
        Str found = placeholder_of(lint, word.word);
        if (found.len && !(str_starts(found, "{{") && is_template(lint)) &&
            !word_is_harmless(lint->analysis, statement, word))
            report_placeholder(lint, statement, span_of(lint->text, found), "");
    }
}

static void check_placeholders(Lint *lint, const Body *body)
{
    VEC_EACH (statement, body->statements) {
        const ShellNode *node = statement->node;
        for (const ShellRedirect *each = node->redirects; each; each = each->next)
            if (each->placeholder.end)
                report_placeholder(
                    lint, statement, each->placeholder,
                    ". The shell reads < and > as redirections, so the command fails");
        if (node->kind != NODE_SIMPLE ||
            (statement->command && (statement->command->program == PROGRAM_ECHO ||
                                    statement->command->program == PROGRAM_TEST ||
                                    command_has_trait(statement->command, TRAIT_FILTER))))
            continue;
        check_value(lint, statement, (WrittenWord){.word = node->words});
        for (const ShellAssignment *each = node->assignments; each; each = each->next)
            check_value(lint, statement, (WrittenWord){each->value, .assignment = each});
    }
}

const Rule placeholder_in_command_rule = {
    .name = "placeholder-in-command",
    .summary = "a command still has an example's placeholder",
    .explanation =
        "Examples mark what you must fill in: <input>, /path/to/data, YOUR_KEY. The job waits in the queue, and then fails on that line.\n\n"
        "If a program fills in this file before it is submitted, check that program's output instead.",
    .severity = SBGEN_WARNING,
    .supersedes =
        SUPERSEDES({"malformed-assignment", SAME_PLACE}, {"reserved-variable", SAME_PLACE}),
    .example = {.bad = "cd /path/to/project\n./solve\n", .good = "./solve\n"},
    .check_body = check_placeholders,
};

/* The first character in unquoted text that the shell would treat differently if it were plain. */
static const Lookalike *find_lookalike(Lint *lint, const ShellWord *word, uint32_t *code)
{
    for (const ShellPart *part = word_parts(lint->analysis, word); part; part = part->next)
        for (Str rest = part->kind == PART_TEXT && !part->quoted ? part->text : (Str){0};
             rest.len;) {
            size_t at = span_of(lint->text, rest).start - word->span.start;
            bool starts_option = !at || (at == 1 && rest.ptr[-1] == '-');
            const Lookalike *found = take_character(&rest, code);
            if (found && (found->plain != '-' || (starts_option && rest.len)))
                return found;
        }
    return NULL;
}

static void check_characters(Lint *lint, const Body *body)
{
    VEC_EACH (statement, body->statements) {
        WrittenWords words = statement_words(lint->analysis, statement, HAS_NON_ASCII);
        VEC_EACH (word, words) {
            uint32_t code;
            const Lookalike *found = find_lookalike(lint, word->word, &code);
            if (!found || word_is_harmless(lint->analysis, statement, *word))
                continue;
            Span span = word->word->span;
            Str plain = in_plain_characters(lint->arena, span_text(lint->text, span));
            Finding *finding =
                lint_report(lint, span, "the shell reads %s (U+%04X) here as part of a word",
                            found->name, code);
            finding_help(finding,
                         str_trim(plain).len ? "type it with plain characters" : "delete it");
            finding->about = statement->node->span;
            /* A lone apostrophe would start a string, and one long dash may stand for one or two.
             */
            if (found->plain != '\'' && !word->word->parts &&
                (found->plain != '-' || !statement->command ||
                 command_innermost(statement->command)->entry->kind == KIND_SCRIPTED ||
                 plain.len == 2))
                finding_edit(finding, SBGEN_FIX_UNSAFE, span, plain);
            /* A line of nothing but such a space fails, and the script goes on. */
            if (!str_trim(plain).len && statement->command && statement->command->word_count == 1 &&
                analysis_failure_effect(lint->analysis, statement->command) != FAILURE_ENDS_JOB)
                finding->severity = SBGEN_NOTE;
        }
    }
}

const Rule typographic_in_command_rule = {
    .name = "typographic-in-command",
    .summary = "a command holds a typographic dash, quote or space",
    .explanation =
        "Word processors, slides and web pages turn -- into a long dash, straight quotes into curly ones, and spaces into no-break spaces. The shell knows only the plain ones. So the program does not see its option, or gets the quotes as a part of a file's name.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_UNSAFE,
    .supersedes = SUPERSEDES({"text-as-command", SAME_PLACE}),
    .example = {.bad = "python fit.py \xe2\x80\x93"
                       "epochs 5\n",
                .good = "python fit.py --epochs 5\n"},
    .check_body = check_characters,
};
