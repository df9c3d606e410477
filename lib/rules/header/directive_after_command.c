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

/* Comments show the reader lines to add, such as "#SBATCH -A <your project>". */
static bool is_example(Str words)
{
    return str_contains(words, " <") || str_contains(words, "=<") || str_contains(words, " [");
}

/* The late lines, sorted out. */
typedef struct {
    Lines stranded;       /* those that would add to the header */
    bool restates_header; /* some give an option that the header gives too */
    bool matters;         /* some add more than a detail */
    size_t first_text;    /* where the first that is text for another script starts; or SIZE_MAX */
} LateLines;

/* In a language that is not parsed, a #! line gives away the text of another script. */
static LateLines sort_late_lines(Lint *lint)
{
    const ShellTree *tree = lint_shell_tree(lint);
    size_t at = lint->header->body_start;
    size_t end = tree ? end_of_program(tree) : at + str_find(str_from(lint->text, at), "#!/");
    if (tree && tree->has_error && tree->error_offset < end)
        end = tree->error_offset;
    LateLines late = {.first_text = SIZE_MAX};
    char open = '\0';
    VEC_EACH (line, lint->header->late) {
        if (!tree)
            follow_triple_quotes(lint->text, &at, line->start, &open);
        if (open || (tree && shell_is_in_long_text(tree, line->start))) {
            if (late.first_text == SIZE_MAX)
                late.first_text = line->start;
            continue;
        }
        Str words = str_from(str_trim(span_text(lint->text, *line)), strlen("#SBATCH"));
        if (line->start >= end || !str_starts(str_trim(words), "-"))
            continue;
        ArgumentList options = dead_line_options(lint, words);
        if (!options.count && lint->header->directives.count && is_example(words))
            continue;
        Addition addition = dead_line_addition(lint, &options);
        late.restates_header |= addition == ADDS_NOTHING || addition == ADDS_OTHER_VALUE;
        late.matters |= addition > ADDS_DETAIL;
        if (addition != ADDS_NOTHING)
            VEC_PUSH(lint->arena, late.stranded, *line);
    }
    return late;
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

/* A template's tag is gone before sbatch reads the script. */
static bool is_template_tag(Str line)
{
    bool lone_field = (str_starts(line, "$") || (str_starts(line, "{") && str_ends(line, "}")) ||
                       str_starts(line, "%(")) &&
                      !str_has(line, ' ') && !str_has(line, '/');
    return lone_field || str_starts(line, "{{") || str_starts(line, "{%") ||
           str_starts(line, "<%") || str_starts(line, "@") || str_contains(line, "{#SBATCH");
}

/* misspelt-directive and missing-shebang report these. */
static bool is_garbled_header_line(Str line)
{
    return str_starts(line, "SBATCH ") || (str_starts(line, "!") && str_contains(line, "/bin/"));
}

/* A script that writes headers as text, and shows none of its own, is not the job. */
static bool generates_jobs(const Lint *lint, const LateLines *late)
{
    return !lint->header->directives.count && late->first_text != SIZE_MAX &&
           (late->stranded.count == 1 || late->first_text < late->stranded.items[0].start);
}

/* Two lines in a row that give one option are a list to choose from, and not a header. */
static bool lists_alternatives(Lint *lint, const Lines *lines)
{
    OptionId above = OPT_NONE;
    for (size_t i = 0; i < lines->count; i++) {
        Str words = span_text(lint->text, lines->items[i]);
        const Argument *first =
            str_take(&words, "#SBATCH") ? dead_line_options(lint, words).items : NULL;
        OptionId id = first ? first->option->id : OPT_NONE;
        if (id && id == above && id != OPT_MAIL_TYPE &&
            lines->items[i].start == lines->items[i - 1].end + 1)
            return true;
        above = id;
    }
    return false;
}

/* Whether a line that is switched off, such as ##SBATCH, comes straight after them. */
static bool precedes_disabled_line(Str text, const Lines *lines)
{
    Str below = str_from(text, VEC_LAST(*lines)->end + 1);
    return str_starts(below, "##SBATCH") || str_starts(below, "# #SBATCH");
}

/* Whether the comment above a lone line says that it is out of use. */
static bool is_marked_obsolete(Lint *lint, const Lines *lines)
{
    static const char *const marks[] = {"deprecated", "obsolete", "no longer", "not used", NULL};
    if (lines->count > 1)
        return false;
    size_t end = span_line(lint->text, lines->items[0].start).start, start = end;
    while (start && lint->text.ptr[span_line(lint->text, start - 1).start] == '#')
        start = span_line(lint->text, start - 1).start;
    return str_contains_any(str_lower(lint->arena, str_slice(lint->text, start, end)), marks);
}

/* Below the work of a job that has its header, people park spare lines and whole other jobs. */
static bool may_be_parked(Lint *lint, const LateLines *late)
{
    const Body *body = lint->header->directives.count ? lint_body(lint) : NULL;
    if (!body)
        return false;
    if (lists_alternatives(lint, &late->stranded) || is_marked_obsolete(lint, &late->stranded) ||
        (late->restates_header && precedes_disabled_line(lint->text, &late->stranded)))
        return true;
    bool work_above = false, work_below = false;
    VEC_EACH (command, body->commands) {
        if (!command_is_work(*command))
            continue;
        bool is_above = (*command)->span.start < late->stranded.items[0].start;
        work_above |= is_above;
        work_below |= !is_above;
    }
    return work_above && (late->restates_header || !work_below);
}

static void check(Lint *lint)
{
    if (!lint->header->late.count)
        return;
    Span command = span_line(lint->text, lint->header->body_start);
    Str first = str_trim(span_text(lint->text, command));
    if (is_template_tag(first) || is_garbled_header_line(first))
        return;
    LateLines late = sort_late_lines(lint);
    Lines lines = late.stranded;
    if (!lines.count || generates_jobs(lint, &late))
        return;
    size_t number = lint->context->lines_before + span_line_number(lint->text, command.start);
    Str these = lines.count == 1
                    ? STR("this directive is")
                    : str_format(lint->arena, "this directive and %zu more are", lines.count - 1);
    bool invisible = (unsigned char)first.ptr[0] >= 0x80;
    Finding *finding =
        lint_report(lint, lines.items[0],
                    "%s ignored, because sbatch stops reading at line %zu, %s", these.ptr, number,
                    invisible ? "which starts with a character that is neither # nor a plain space"
                              : "the first command");
    if (!late.matters || may_be_parked(lint, &late))
        finding->severity = SBGEN_NOTE;
    finding_help(finding, "move every #SBATCH line above line %zu", number);
    move_up(lint, finding, &lines);
}

const Rule directive_after_command_rule = {
    .name = "directive-after-command",
    .summary = "a directive comes after the first command, and is ignored",
    .explanation =
        "sbatch reads directives only down to the first line that is neither blank nor a comment. Even `set -e`, an assignment or `module load` ends the header. Later #SBATCH lines are dropped without a word, and the job runs with the defaults instead.\n\nFor the same reason an `if` cannot choose between directives. Give such options on sbatch's command line.\n\nIn a script that has a header, this is a note where the lines look like leftovers: they come after all of its work, or after some of it and give the header's options again, or stand among alternatives, or a comment calls them obsolete. It is also a note where the job does as well without them.",
    .severity = SBGEN_WARNING,
    .fix = SBGEN_FIX_UNSAFE,
    .example = {.bad = "set -eu\n#SBATCH --mem=8G\n./solve\n",
                .good = "#SBATCH --mem=8G\nset -eu\n./solve\n"},
    .check = check,
};
