#include "report/explain.h"

#include "base/data/json.h"
#include "lint/registry.h"

static const char *const fix_names[] = {
    [SBGEN_FIX_NONE] = "none", [SBGEN_FIX_SAFE] = "safe", [SBGEN_FIX_UNSAFE] = "unsafe"};

static void write_example(const Painter *painter, Str title, const char *example)
{
    if (!example)
        return;
    buf_char(painter->out, '\n');
    paint(painter, PAINT_BOLD, title);
    buf_char(painter->out, '\n');
    for (Str rest = str_of(example), line;
         str_next_field(&rest, '\n', &line) && (line.len || rest.ptr);) {
        buf_puts(painter->out, line.len ? "    " : "");
        buf_printable(painter->out, line);
        buf_char(painter->out, '\n');
    }
}

void explain_rule(const Painter *painter, const Rule *rule)
{
    Buf *out = painter->out;
    paint(painter, PAINT_BOLD, str_of(rule->name));
    buf_puts(out, ": ");
    paint_wrapped(
        painter, PAINT_PLAIN,
        str_format(
            out->arena, "%s\n\nSubject: %s. Usual severity: %s. Fix: %s.%s\n\n%s", rule->summary,
            subject_of(rule)->name, sbgen_severity_name(rule->severity), fix_names[rule->fix],
            rule->is_opt_in
                ? " It is off by default. Name it in --select, or give it a severity in the configuration."
                : "",
            rule->explanation),
        0);
    const RuleExample *example = &rule->example;
    write_example(painter, STR("With this slurm.conf:"), example->cluster);
    write_example(painter, STR("With this profile:"), example->profile);
    Str bad = STR("Bad:");
    if (example->release)
        bad = str_format(out->arena,
                         "Bad, on Slurm %s:", release_name(out->arena, example->release).ptr);
    write_example(painter, bad, example->bad);
    write_example(painter, STR("Good:"), example->good);
}

void explain_list(const Painter *painter, Str name)
{
    Buf *out = painter->out;
    LIST_EACH (subject, subjects) {
        if (name.len && !str_is(name, (*subject)->name))
            continue;
        buf_puts(out, out->len ? "\n" : "");
        paint(painter, PAINT_BOLD, str_of((*subject)->name));
        buf_puts(out, ": ");
        paint_wrapped(painter, PAINT_PLAIN, str_of((*subject)->summary), 0);
        LIST_EACH (rule, (*subject)->rules) {
            size_t start = out->len;
            buf_format(out, "  %-34s %-8s ", (*rule)->name,
                       (*rule)->is_opt_in ? "off" : sbgen_severity_name((*rule)->severity));
            paint_wrapped(painter, PAINT_PLAIN, str_of((*rule)->summary), out->len - start);
        }
    }
}

static json_t *rule_json(const Subject *subject, const Rule *rule)
{
    return json_pack("{ss ss ss ss ss ss so so sb}", "name", rule->name, "subject", subject->name,
                     "severity", sbgen_severity_name(rule->severity), "fix", fix_names[rule->fix],
                     "summary", rule->summary, "explanation", rule->explanation, "bad",
                     json_text(str_of(rule->example.bad)), "good",
                     json_text(str_of(rule->example.good)), "opt_in", rule->is_opt_in);
}

void explain_json(Buf *out, Str name)
{
    Arena *arena = out->arena;
    json_t *root = json_document(arena);
    json_t *summaries = json_put(arena, root, "subjects", json_object());
    json_t *rules = json_put(arena, root, "rules", json_array());
    LIST_EACH (subject, subjects) {
        json_put(arena, summaries, (*subject)->name, json_string((*subject)->summary));
        LIST_EACH (rule, (*subject)->rules)
            if (name.len == 0 || rule_answers_to(*rule, name))
                json_push(arena, rules, rule_json(*subject, *rule));
    }
    json_write_line(out, root, JSON_INDENT(1));
}
