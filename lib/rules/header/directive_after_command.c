#include "lint/body.h"
#include "rules/header/dead_line.h"

typedef VEC(Span) Lines;

/* For other languages than the shell's: whether three quotes have been left open by `end`. */
static void follow_triple_quotes(Str text, size_t *at, size_t end, char *open)
{
    for (; *at + 2 < end; ++*at) {
        char c = text.ptr[*at];
        if ((c == '"' || c == '\'') && (!*open || *open == c) && text.ptr[*at + 1] == c &&
            text.ptr[*at + 2] == c) {
            if (*open)
                *open = '\0';
            else
                *open = c;
            *at += 2;
        }
    }
}

/* Where a plain `exit` ends the script; people park lines below it. */
static size_t end_of_program(const ShellTree *tree)
{
    for (const ShellNode *node = tree->commands; node; node = node->next)
        if (node->kind == NODE_SIMPLE && node->words &&
            str_is(span_text(tree->text, node->words->span), "exit"))
            return node->span.end;
    return tree->text.len;
}

/* Those that are not text for another script, as in a here-document. In a language that is not
 * parsed, a #! line above them gives such text away. */
static Lines stranded_lines(Lint *lint)
{
    const ShellTree *tree = lint_shell_tree(lint);
    size_t at = lint->header->body_start;
    size_t end = tree ? end_of_program(tree) : at + str_find(str_from(lint->text, at), "#!/");
    if (tree && tree->has_error && tree->error_offset < end)
        end = tree->error_offset;
    Lines lines = {0};
    char open = '\0';
    VEC_EACH (line, lint->header->late) {
        if (!tree)
            follow_triple_quotes(lint->text, &at, line->start, &open);
        Str words = str_from(str_trim(span_text(lint->text, *line)), strlen("#SBATCH"));
        if (line->start < end && !open && !(tree && shell_is_in_long_text(tree, line->start)) &&
            str_starts(str_trim(words), "-") &&
            !dead_line_is_redundant(lint, dead_line_option(lint, words)))
            VEC_PUSH(lint->arena, lines, *line);
    }
    return lines;
}

static void move_up(Lint *lint, Finding *finding, const Lines *lines)
{
    Str text = lint->text;
    Buf moved = buf_new(lint->arena);
    /* Indented ones are mostly alternatives, in the branches of an if. */
    VEC_EACH (line, *lines)
        if (text.ptr[line->start] != '#')
            return;
    VEC_EACH (line, *lines) {
        Span whole = span_line(text, line->start);
        buf_format(&moved, "%.*s\n", STR_ARG(span_text(text, whole)));
        whole.end += whole.end < text.len;
        finding_edit(finding, SBGEN_FIX_UNSAFE, whole, STR(""));
    }
    size_t end = VEC_LAST(lint->header->components)->span.end;
    finding_edit(finding, SBGEN_FIX_UNSAFE, (Span){end, end}, buf_str(&moved));
}

/* A template's tag is gone before sbatch reads it. The other two have rules of their own. */
static bool is_no_command(Str line)
{
    bool lone_variable = str_starts(line, "$") && !str_has(line, ' ') && !str_has(line, '/');
    return lone_variable || str_starts(line, "{{") || str_starts(line, "{%") ||
           str_starts(line, "<%") || str_starts(line, "@") || str_starts(line, "SBATCH ") ||
           (str_starts(line, "!") && str_contains(line, "/bin/"));
}

/* With no header of its own, a script that writes one as text and calls sbatch is not the job. */
static bool generates_jobs(Lint *lint)
{
    const Body *body = lint->header->directives.count ? NULL : lint_body(lint);
    if (!body || !body->seen[PROGRAM_SBATCH])
        return false;
    VEC_EACH (line, lint->header->late)
        if (shell_is_in_long_text(lint_shell_tree(lint), line->start))
            return true;
    return false;
}

static void check(Lint *lint)
{
    if (!lint->header->late.count)
        return;
    Span command = span_line(lint->text, lint->header->body_start);
    Str first = str_trim(span_text(lint->text, command));
    if (is_no_command(first))
        return;
    Lines lines = stranded_lines(lint);
    if (!lines.count || generates_jobs(lint))
        return;
    size_t number = span_line_number(lint->text, command.start);
    Str these = lines.count == 1
                    ? STR("this directive is")
                    : str_format(lint->arena, "this directive and %zu more are", lines.count - 1);
    bool invisible = (unsigned char)first.ptr[0] >= 0x80;
    Finding *finding =
        lint_report(lint, lines.items[0],
                    "%s ignored, because sbatch stops reading at line %zu, %s", these.ptr, number,
                    invisible ? "which starts with a character that is neither # nor a plain space"
                              : "the first command");
    finding_help(finding, "move every #SBATCH line above line %zu", number);
    move_up(lint, finding, &lines);
}

const Rule directive_after_command_rule = {
    .name = "directive-after-command",
    .summary = "a directive comes after the first command, and is ignored",
    .explanation =
        "sbatch reads directives only down to the first line that is neither blank nor a comment. Even `set -e`, an assignment or `module load` ends the header. Later #SBATCH lines are dropped without a word, and the job runs with the defaults instead.\n\nFor the same reason an `if` cannot choose between directives. Give such options on sbatch's command line.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_UNSAFE,
    .example = {.bad = "set -eu\n#SBATCH --mem=8G\n./solve\n",
                .good = "#SBATCH --mem=8G\nset -eu\n./solve\n"},
    .check = check,
};
