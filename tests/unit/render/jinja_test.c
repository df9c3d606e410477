#include "render/jinja/jinja.h"

#include <stdio.h>

#include "support/unit.h"

static const JinjaTemplate *load(Arena *arena, Str name, const void *loader)
{
    (void)loader;
    Str text = str_is(name, "greeting") ? STR("{% set x = 2 %}hi {{ x }}{{ item }}\n")
               : str_is(name, "itself") ? STR("{% include 'itself' %}")
                                        : STR("\n\n{{ 1 +");
    return str_is(name, "absent") ? NULL : jinja_parse(arena, "part", text, JINJA_PLAIN);
}

static JinjaOutput render(Arena *arena, const char *text)
{
    json_t *variables =
        json_own(arena, json_pack("{sisfs[ss]}", "x", 1, "ram", 8.0, "words", "it's", "$HOME"));
    json_put(arena, variables, "bytes", jinja_bytes(STR("\xff")));
    JinjaScope scope = {.variables = variables, .load = load};
    return jinja_render(arena, jinja_parse(arena, "t", str_of(text), JINJA_PLAIN), &scope);
}

static void what_is_ours_renders(Arena *arena)
{
    static const char *const cases[][2] = {
        {"{{ x|quote }} {{ ''|quote }} {{ words[1:]|quote }}", "1 '' '$HOME'"},
        {"{{ bytes ~ bytes[0] }}", "\xff\xff"},
        {"{% for item in 'ab' %}{% include 'greeting' %},{% endfor %}{{ x }}", "hi 2a,hi 2b,1"},
        {"", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        JinjaOutput output = render(arena, cases[i][0]);
        assert_str(arena, jinja_require(arena, &output), cases[i][1]);
    }
}

static void faults_have_a_kind_and_a_line(Arena *arena)
{
    static const struct {
        const char *text;
        JinjaFaultKind kind;
        size_t line;
        const char *says;
    } cases[] = {
        {"a\n{{ nobody }}", JINJA_UNDEFINED, 2, "'nobody' is undefined"},
        {"\n\n{% if words.size %}{% endif %}", JINJA_UNDEFINED, 3, "'words.size'"},
        {"\n{{ ram * '2' }}", JINJA_BAD_VALUE, 2, "a float with a string"},
        {"{{ 1 // 0 }}", JINJA_BAD_VALUE, 1, "zero"},
        {"\necho ${#all[@]}\n", JINJA_SYNTAX, 2, "comment"},
        {"\n{% if x %}\n\n", JINJA_SYNTAX, 2, "endif"},
        {"\n{{ x\n\n", JINJA_SYNTAX, 2, "never closed"},
        {"{{ x|integer }}", JINJA_SYNTAX, 1, "no filter 'integer'"},
        {"{{ x|wordwrap }}", JINJA_UNSUPPORTED, 1, "wordwrap"},
        {"\n{% macro m() %}{% endmacro %}", JINJA_UNSUPPORTED, 2, "macro"},
        {"{{ 2 ** 64 }}", JINJA_UNSUPPORTED, 1, "64 bits"},
        {"{{ refuse('no ' ~ x) }}", JINJA_REFUSED, 1, "no 1"},
        {"{% include 'absent' %}", JINJA_BAD_VALUE, 1, "absent"},
        {"{% include 'broken' %}", JINJA_SYNTAX, 3, "never closed"},
        {"{% include 'itself' %}", JINJA_LIMIT, 1, "nested"},
        {"{{ range(10 ** 12)|length }}", JINJA_LIMIT, 1, "steps"},
        {"{{ 'abcd' * 100 * 10 ** 12 }}", JINJA_LIMIT, 1, "KiB"},
        {"{% for a in range(999) %}{% for b in range(999) %}{% endfor %}{% endfor %}", JINJA_LIMIT,
         1, "steps"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        JinjaFault fault = render(arena, cases[i].text).fault;
        if (fault.kind != cases[i].kind || !str_contains(fault.message, cases[i].says))
            fail_msg("%s gave %d: %.*s", cases[i].text, fault.kind, STR_ARG(fault.message));
        assert_int_equal(span_line_number(fault.template->text, fault.span.start), cases[i].line);
    }
}

static void deep_nesting_meets_the_limit(Arena *arena)
{
    static const char *const cases[][3] = {
        {"{{ ", "(", ""},
        {"{{ ", "[", ""},
        {"{{ ", "-", ""},
        {"{{ ", "not ", ""},
        {"{{ 1", "+1", "}}"},
        {"{{ 1", "<2", "}}"},
        {"{{ 1", "|abs", "}}"},
        {"", "{% if 1 %}", ""},
        {"{{ x", " if x else x", "}}"},
        {"", "{% set x = [x, x] %}", "{{ x }}"},
        {"", "{% set x = [x] %}", "{{ x < x }}"},
        {"{% set y = x %}", "{% set x = [x] %}{% set y = [y, 1] %}", "{{ x < y }}"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buf text = buf_new(arena);
        buf_puts(&text, cases[i][0]);
        for (int level = 0; level < 40000; level++)
            buf_puts(&text, cases[i][1]);
        buf_puts(&text, cases[i][2]);
        assert_int_equal(render(arena, buf_str(&text).ptr).fault.kind, JINJA_LIMIT);
    }
}

static void many_names_cost_no_more_each(Arena *arena)
{
    Buf text = buf_new(arena);
    for (int i = 0; i < 10000; i++)
        buf_format(&text, "{%% set name%d = x %%}", i);
    buf_puts(&text, "{% set a = 1 %}{% for a in [2] %}{% set a = 3 %}{{ a }}{% endfor %}{{ a }}");
    assert_str(arena, render(arena, buf_str(&text).ptr).text, "31");
}

static void output_leads_back_to_the_template(Arena *arena)
{
    const char *text = "{# c #}a\r\n{% if x -%}\n --mem={{ ram }}G{% endif %} end\n";
    static const char *const cases[][2] = {
        {"--mem=8.0G", "--mem={{ ram }}G"}, {".0", "{{ ram }}"}, {"a", "a"}, {"end", "end"}};
    JinjaOutput output = render(arena, text);
    assert_str(arena, output.text, "a\n--mem=8.0G end");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        size_t start = str_find(output.text, cases[i][0]);
        Span origin = jinja_origin(&output, (Span){start, start + strlen(cases[i][0])});
        assert_str(arena, span_text(str_of(text), origin), cases[i][1]);
    }
}

/* Renders one of the referee's cases, and fails if Jinja2 did otherwise. */
static JinjaFaultKind agree(Arena *arena, const json_t *test)
{
    Str text = json_str(json_object_get(test, "template"));
    const json_t *expected = json_object_get(test, "output");
    JinjaScope scope = {.variables = json_object_get(test, "variables"),
                        .lenient = json_is_true(json_object_get(test, "lenient"))};
    bool trim = json_is_true(json_object_get(test, "trim"));
    JinjaOutput output = jinja_render(
        arena, jinja_parse(arena, "t", text, trim ? JINJA_TRIM_BLOCKS : JINJA_PLAIN), &scope);
    JinjaFaultKind kind = output.fault.kind;
    /* Strict here is stricter than StrictUndefined, which lets a list hold an undefined value.
     * And Jinja2 overlooks an unknown filter in a branch that it does not take. */
    bool excused = kind == JINJA_UNSUPPORTED || (kind == JINJA_UNDEFINED && !scope.lenient) ||
                   str_starts(output.fault.message, "Jinja has no");
    if (kind == JINJA_OK ? !json_is_string(expected) || !str_equal(json_str(expected), output.text)
                         : json_is_string(expected) && !excused)
        fail_msg("%s\n(trim %d, lenient %d) Jinja2: [%s]\nours: [%.*s] %.*s", text.ptr, trim,
                 scope.lenient, json_string_value(expected), STR_ARG(output.text),
                 STR_ARG(output.fault.message));
    return kind;
}

static void random_templates_render_as_in_jinja2(Arena *arena)
{
    // NOLINTNEXTLINE(cert-env33-c): the command is fixed, and the shell supplies its defaults
    FILE *referee = popen("/usr/bin/python3 '" SOURCE_DIR "/tests/unit/render/jinja_referee.py' "
                          "\"${JINJA_SEED:-1}\" \"${JINJA_CASES:-3000}\"",
                          "r");
    assert_non_null(referee);
    size_t counts[JINJA_REFUSED + 1] = {0}, total = 0;
    Arena *scratch = arena_child(arena);
    for (json_t *test; (test = json_loadf(referee, JSON_DISABLE_EOF_CHECK, NULL)); total++) {
        counts[agree(scratch, json_own(scratch, test))]++;
        arena_reset(scratch);
    }
    assert_int_equal(pclose(referee), 0);
    print_message("%zu templates: %zu rendered, %zu unsupported\n", total, counts[JINJA_OK],
                  counts[JINJA_UNSUPPORTED]);
    assert_true(counts[JINJA_OK] > total / 2);
    assert_true(counts[JINJA_UNSUPPORTED] < total / 15);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(what_is_ours_renders),
        ARENA_TEST(faults_have_a_kind_and_a_line),
        ARENA_TEST(deep_nesting_meets_the_limit),
        ARENA_TEST(many_names_cost_no_more_each),
        ARENA_TEST(output_leads_back_to_the_template),
        ARENA_TEST(random_templates_render_as_in_jinja2),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
