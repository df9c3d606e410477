#include "render/sweep/placeholders.h"

#include "base/number.h"
#include "base/system/file.h"
#include "lint/edits.h"
#include "script/shell/tree.h"

enum {
    LONGEST_NAME = 200,
    MOST_NAMES = 1000,
    MOST_SHELLS = 4, /* inside one another; each multiplies the quotes */
};

bool placeholder_next(Str *rest, Str *before, Str *name)
{
    Str text = *rest;
    for (size_t at = 0; (at += str_index(str_from(text, at), '{')) < text.len; at++) {
        Str inside = str_slice(text, at + 1, at + 2 + LONGEST_NAME);
        if ((at && text.ptr[at - 1] == '$') || !str_cut(inside, '}', name, &inside) || !name->len ||
            str_has(*name, '{') || str_trim(*name).len < name->len)
            continue;
        *before = str_slice(text, 0, at);
        *rest = str_from(text, at + name->len + 2);
        return true;
    }
    *before = text;
    return false;
}

static void add_names(Arena *arena, StrList *names, Str text)
{
    for (Str before, name; placeholder_next(&text, &before, &name);) {
        if (str_list_has(names, name))
            continue;
        if (names->count == MOST_NAMES)
            arena_fail(arena, SBGEN_ERROR_LIMIT,
                       "the job has more than %d names in braces, which is the limit", MOST_NAMES);
        VEC_PUSH(arena, *names, name);
    }
}

StrList placeholders_of(Arena *arena, const JobBody *body)
{
    StrList names = {0};
    const StrList *lists[] = {&body->command, &body->setup, &body->modules};
    const Str texts[] = {body->before_command, body->shell_command, body->conda, body->venv};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        add_names(arena, &names, texts[i]);
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        VEC_EACH (text, *lists[i])
            add_names(arena, &names, *text);
    VEC_EACH (variable, body->environment)
        add_names(arena, &names, variable->value);
    VEC_EACH (parameter, body->parameters)
        add_names(arena, &names, parameter->value);
    return names;
}

typedef struct {
    Arena *arena;
    const Sweep *sweep;
    Map *replaced; /* the names */
    bool *is_nested;
    int shells; /* around this text */
    Str text;
    const ShellTree *tree;
    EditList edits;
} Rewriting;

static Str rewrite(Rewriting rewriting, Str text);

/* Like placeholder_next, for those of the sweep. */
static const SweepField *next_field(const Rewriting *rewriting, Str *rest, Str *before)
{
    Str text = *rest;
    for (Str name; placeholder_next(rest, before, &name);) {
        const SweepField *field = map_get(&rewriting->sweep->placeholders, name);
        if (field) {
            *before = str_slice(text, 0, span_of(text, name).start - 1);
            return field;
        }
    }
    *before = text;
    return NULL;
}

typedef enum {
    UNQUOTED,
    IN_SINGLE_QUOTES, /* which become double ones */
    IN_ESCAPES,       /* $'...' */
    EXPANDED,         /* in double quotes, a here-document or arithmetic */
} Quoting;

static void write_text(Buf *out, Str text, Quoting quoting)
{
    for (size_t i = 0; i < text.len; i++) {
        buf_puts(out,
                 quoting == IN_SINGLE_QUOTES && str_has(STR("\\\"$`"), text.ptr[i]) ? "\\" : "");
        buf_char(out, text.ptr[i]);
    }
}

static void replace_in(Rewriting *rewriting, Str text, Quoting quoting)
{
    static const char *const around[][2] = {[UNQUOTED] = {"\"", "\""},
                                            [IN_SINGLE_QUOTES] = {"", ""},
                                            [IN_ESCAPES] = {"'\"", "\"$'"},
                                            [EXPANDED] = {"", ""}};
    Span span = span_of(rewriting->text, text);
    Buf out = buf_new(rewriting->arena);
    Str before;
    const SweepField *field = next_field(rewriting, &text, &before);
    if (!field)
        return;
    write_text(&out, before, quoting);
    buf_puts(&out, around[quoting][0]);
    while (field) {
        map_add(rewriting->arena, rewriting->replaced, field->name);
        /* Another shell may not get the variable, as in a container with --cleanenv. */
        bool is_bare =
            !rewriting->shells &&
            (text.len ? !is_name_char(text.ptr[0]) && text.ptr[0] != '[' : quoting != EXPANDED);
        buf_format(&out, is_bare ? "$%.*s%s" : "${%.*s%s}", STR_ARG(field->variable),
                   rewriting->shells ? "?" : "");
        field = next_field(rewriting, &text, &before);
        bool stays_quoted = field && str_is_made_of(before, "-./+");
        buf_puts(&out, stays_quoted ? "" : around[quoting][1]);
        write_text(&out, before, quoting);
        buf_puts(&out, field && !stays_quoted ? around[quoting][0] : "");
    }
    Edit edit = {span, buf_str(&out)};
    if (quoting == IN_SINGLE_QUOTES)
        edit = (Edit){{span.start - 1, span.end + 1},
                      str_format(rewriting->arena, "\"%s\"", edit.replacement.ptr)};
    VEC_PUSH(rewriting->arena, rewriting->edits, edit);
}

static void walk_nodes(Rewriting *rewriting, const ShellNode *node);

static void walk_parts(Rewriting *rewriting, const ShellPart *part, bool is_arithmetic)
{
    for (; part; part = part->next) {
        if (part->kind == PART_TEXT || part->kind == PART_ESCAPES) {
            size_t start = span_of(rewriting->text, part->text).start;
            bool follows_quote = start && rewriting->text.ptr[start - 1] == '\'';
            replace_in(rewriting, part->text,
                       !part->quoted              ? (is_arithmetic ? EXPANDED : UNQUOTED)
                       : start > part->span.start ? IN_ESCAPES
                       : follows_quote            ? IN_SINGLE_QUOTES
                                                  : EXPANDED);
        }
        walk_parts(rewriting, part->index, true);
        walk_parts(rewriting, part->operand, part->kind == PART_ARITHMETIC);
        walk_nodes(rewriting, part->commands);
    }
}

static void walk_word(Rewriting *rewriting, const ShellWord *word, bool is_arithmetic)
{
    if (word->parts)
        walk_parts(rewriting, word->parts, is_arithmetic);
    else if (!shell_is_in_long_text(rewriting->tree, word->span.start))
        replace_in(rewriting, span_text(rewriting->text, word->span),
                   is_arithmetic ? EXPANDED : UNQUOTED);
}

/* The text of `bash -c TEXT` gets variables of its own, so that no value is read as code. But in
 * `bash -c {line}` the value is meant to be code. */
static void walk_inner_shell(Rewriting *rewriting, const ShellWord *word)
{
    Arena *arena = rewriting->arena;
    Buf code = buf_new(arena);
    bool is_literal = word->parts && rewriting->shells < MOST_SHELLS;
    buf_add(&code, word->parts ? (Str){0} : span_text(rewriting->text, word->span));
    for (const ShellPart *part = word->parts; part; part = part->next) {
        is_literal &= part->kind == PART_TEXT;
        buf_add(&code, part->text);
    }
    Str rest = buf_str(&code), before;
    if (!next_field(rewriting, &rest, &before) || (!before.len && !rest.len)) {
        walk_word(rewriting, word, false);
        return;
    }
    if (!is_literal)
        arena_fail(arena, SBGEN_ERROR_REFUSED,
                   "in %.*s, a shell would read a value as code. Put that text in single quotes",
                   STR_ARG(span_text(rewriting->text, word->span)));
    Rewriting inner = *rewriting;
    inner.shells++;
    Str quoted = str_shell_word(arena, rewrite(inner, buf_str(&code)));
    VEC_PUSH(arena, rewriting->edits, (Edit){word->span, quoted});
    *rewriting->is_nested = true;
}

static void walk_words(Rewriting *rewriting, const ShellWord *word, bool is_arithmetic)
{
    Str option = {0}; /* of a shell, in the word before; or the shell's name */
    for (; word; word = word->next) {
        Str text = span_text(rewriting->text, word->span);
        bool is_short = str_starts(option, "-") && !str_starts(option, "--"),
             is_code = is_short && str_has(option, 'c') && !str_starts(text, "-");
        if (is_code)
            walk_inner_shell(rewriting, word);
        else
            walk_word(rewriting, word, is_arithmetic);
        bool continues = option.len && !is_code &&
                         (str_starts(text, "-") || (is_short && str_ends(option, "o")));
        option = continues || shell_is_bourne(path_base(text)) ? text : (Str){0};
    }
}

static void walk_nodes(Rewriting *rewriting, const ShellNode *node)
{
    for (; node; node = node->next) {
        for (const ShellAssignment *each = node->assignments; each; each = each->next)
            walk_words(rewriting, each->value, false);
        walk_words(rewriting, node->words,
                   node->kind == NODE_ARITHMETIC || node->kind == NODE_COUNT);
        for (const ShellRedirect *each = node->redirects; each; each = each->next)
            walk_words(rewriting, each->target, false);
        walk_nodes(rewriting, node->condition);
        walk_nodes(rewriting, node->body);
    }
}

static Str rewrite(Rewriting rewriting, Str text)
{
    rewriting.text = text;
    rewriting.tree = shell_parse(rewriting.arena, text, 0);
    rewriting.edits = (EditList){0};
    walk_nodes(&rewriting, rewriting.tree->commands);
    return edits_apply_outermost(rewriting.arena, text, rewriting.edits);
}

Str placeholders_replace(Arena *arena, const Sweep *sweep, Str text, bool *is_nested)
{
    Map replaced = {0};
    *is_nested = false;
    text = rewrite(
        (Rewriting){.arena = arena, .sweep = sweep, .replaced = &replaced, .is_nested = is_nested},
        text);
    VEC_EACH (field, sweep->fields)
        if (field->is_used && !map_get(&replaced, field->name))
            arena_fail(
                arena, SBGEN_ERROR_REFUSED,
                "the shell would not fill in {%.*s} where it stands. Put it in double quotes, "
                "or in a here-document whose end word has no quotes",
                STR_ARG(field->name));
    return text;
}
