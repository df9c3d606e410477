#include "support/unit.h"

#include "script/shell/tree.h"

static void print_nodes(Buf *out, Str text, const ShellNode *node);

static void print_parts(Buf *out, Str text, const ShellPart *part)
{
    for (; part; part = part->next) {
        if (part->kind == PART_TEXT) {
            buf_add(out, part->text);
            continue;
        }
        buf_format(out, "%c<%.*s", " VCPAE"[part->kind], STR_ARG(part->text));
        if (part->index)
            buf_char(out, '@');
        print_parts(out, text, part->index);
        if (part->expansion)
            buf_char(out, " -=+?#!~"[part->expansion]);
        print_parts(out, text, part->operand);
        print_nodes(out, text, part->commands);
        buf_char(out, '>');
    }
}

static void print_words(Buf *out, Str text, const ShellWord *word)
{
    for (; word; word = word->next) {
        buf_char(out, '[');
        if (!word->parts)
            buf_add(out, span_text(text, word->span));
        print_parts(out, text, word->parts);
        buf_char(out, ']');
    }
}

static void print_nodes(Buf *out, Str text, const ShellNode *node)
{
    static const char *const kinds[] = {"",      "pipe",     "andor",  "group", "sub",
                                        "if",    "case",     "clause", "while", "for",
                                        "count", "function", "test",   "math"};
    for (; node; node = node->next) {
        buf_format(out, "%s(", kinds[node->kind]);
        for (const ShellAssignment *set = node->assignments; set; set = set->next) {
            buf_format(out, "%.*s=", STR_ARG(set->name));
            print_words(out, text, set->value);
        }
        print_words(out, text, node->words);
        print_nodes(out, text, node->condition);
        print_nodes(out, text, node->body);
        for (const ShellRedirect *to = node->redirects; to; to = to->next) {
            buf_format(out, "%d%c", to->descriptor, "rwadt"[to->kind]);
            print_words(out, text, to->target);
        }
        buf_puts(out, node->background ? ")&" : ")");
    }
}

static const char *printed(Arena *arena, const char *script)
{
    const ShellTree *tree = shell_parse(arena, str_of(script), 0);
    Buf out = buf_new(arena);
    print_nodes(&out, tree->text, tree->commands);
    buf_puts(&out, tree->has_error ? "!" : "");
    return str_cstring(arena, buf_str(&out));
}

static void scripts_give_their_trees(Arena *arena)
{
    static const char *const cases[][2] = {
        {"a 'b c'\"d\"\\ e # f\ng#h \\\n i", "([a][b cd e])([g#h][i])"},
        {"a \\\r\n b\r\nc\r\n", "([a][b])([c])"},
        {"A=1 B=(x\n y) c D=2", "(A=[1]B=[x][y][c][D=2])"},
        {"export A=$b C", "(A=[V<b>][export][C])"},
        {"a ${b:-$c} ${d[i+1]} ${#e} ${f%.*} $10 $",
         "([a][V<b-V<c>>][V<d@i+1>][V<e#>][V<f~%.*>][V<1>0][$])"},
        {"a \"$(b \")\")\" `c` <(d)", "([a][C<([b][)])>][C<([c])>][P<([d])>])"},
        {"a $((1+(2))) $((b) | c) $[3]", "([a][A<1+(2)>][C<pipe(sub(([b]))([c]))>][A<3>])"},
        {"a `b \\`c\\``", "([a][C<([b][C<([c])>])>])"},
        {"a | b && c &\n! time d", "andor(pipe(([a])([b]))([c]))&([d])"},
        {"a >b 2>&1 <c &>>d >&e <<<f", "([a]1w[b]2d[1]0r[c]1a[d]1w[e]0t[f])"},
        {"a <<E; b <<-'F'\n$x\nE\n$y\n\tF\nc", "([a]0t[V<x>\n])([b]0t[$y\n])([c])"},
        {"if a; then b; elif c; then d; else e; fi",
         "if(clause(([a])([b]))clause(([c])([d]))clause(([e])))"},
        {"while a; do b; done <c", "while(([a])([b])0r[c])"},
        {"for a in b done\ndo c & done", "for([a][b][done]([c])&)"},
        {"for ((i=0;i<2;i++)) { a; }", "count([A<i=0;i<2;i++>]([a]))"},
        {"case a in (b|c) d;; *) ;& e) f\nesac",
         "case([a]clause([b][c]([d]))clause([*])clause([e]([f])))"},
        {"f() { a; }; function g { b; }", "function([f]group(([a])))function([g]group(([b])))"},
        {"[[ a < b && (c) ]] || ((d++))", "andor(test([a][b][c])math([A<d++>]))"},
        {"rm !(a|b) $'c'", "([rm][!(a|b)][c])"},
        {"a\nfi\nb", "([a])([b])!"},
        {"a 'b", "([a][b])!"},
        {"cd <folder>\nb", "([cd]0r[folder]1w[])([b])!"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(printed(arena, cases[i][0]), cases[i][1]);
}

static void long_texts_are_told_from_comments(Arena *arena)
{
    Str text = STR("a <<E\n#1\nE\n#2\nb \"$(c '\n')\n#3\"\n#4\n");
    const ShellTree *tree = shell_parse(arena, text, 0);
    assert_true(shell_is_in_long_text(tree, str_find(text, "#1")));
    assert_false(shell_is_in_long_text(tree, str_find(text, "#2")));
    assert_true(shell_is_in_long_text(tree, str_find(text, "#3")));
    assert_false(shell_is_in_long_text(tree, str_find(text, "#4")));
}

static void nesting_stops_at_the_limit(Arena *arena)
{
    static const char *const openers[] = {"( ",  "$(",   "${a:-", "\"$(",
                                          "if ", "f() ", "$((",   "a=(<("};
    for (size_t i = 0; i < COUNT_OF(openers); i++) {
        Buf text = buf_new(arena);
        for (int count = 0; count < 100000; count++)
            buf_puts(&text, openers[i]);
        assert_true(shell_parse(arena, buf_str(&text), 0)->past_limit);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(scripts_give_their_trees),
        ARENA_TEST(long_texts_are_told_from_comments),
        ARENA_TEST(nesting_stops_at_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
