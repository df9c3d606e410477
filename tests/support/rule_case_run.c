#include "support/rule_case.h"

#include "base/system/file.h"
#include "batch/document.h"
#include "lint/registry.h"
#include "report/format.h"
#include "sbgen.h"
#include "support/scratch.h"

typedef struct {
    Arena *arena;
    const RuleCase *test;
    const char *folder;
    const Context *context;
    Source source;
    const Report *report;
    Buf problems;
} Run;

const char *rule_case_write_files(Arena *arena, const RuleCase *test)
{
    static const char *const texts[] = {"job", "script", "fixed", "unsafe-fixed", NULL};
    const char *folder = scratch_folder(arena);
    VEC_EACH (section, test->sections)
        if (!str_is_any(section->name, texts))
            scratch_write(arena, path_join(arena, folder, section->name), section->text);
    return folder;
}

static const char *const *listed_under(const Run *run, const char *key_name)
{
    VEC(const char *) words = {0};
    VEC_EACH (key, run->test->keys)
        for (Str rest = key->text, word;
             str_is(key->name, key_name) && str_next_word(&rest, &word);)
            VEC_PUSH(run->arena, words, str_cstring(run->arena, word));
    VEC_PUSH(run->arena, words, NULL);
    return words.items;
}

static const char *site_of(const Run *run)
{
    Str named = rule_case_key(run->test, "site");
    if (named.len)
        return path_join(run->arena, SOURCE_DIR "/tests/clusters", named);
    if (rule_case_section(run->test, "profile.yaml").ptr)
        return path_join(run->arena, run->folder, STR("profile.yaml"));
    bool has_cluster = rule_case_section(run->test, "slurm.conf").ptr;
    return has_cluster && !rule_case_key(run->test, "check").ptr ? run->folder : NULL;
}

/* NULL without the key. */
static const char *text_of(const Run *run, const char *key)
{
    Str value = rule_case_key(run->test, key);
    return value.len ? str_cstring(run->arena, value) : NULL;
}

static const Context *open_context(const Run *run)
{
    sbgen_options options = SBGEN_OPTIONS_INIT;
    options.site = site_of(run);
    options.slurm_version = text_of(run, "slurm");
    options.user = text_of(run, "user");
    options.select = text_of(run, "select");
    options.ignore = text_of(run, "ignore");
    options.isolated = !rule_case_key(run->test, "env").ptr;
    options.directory = run->folder;
    options.environment = listed_under(run, "env");
    options.sbatch_arguments = listed_under(run, "args");
    return context_load(run->arena, &options);
}

/* A section, with the shebang that `--- job` implies. */
static Str script_in(const Run *run, Str section)
{
    Buf script = buf_new(run->arena);
    buf_puts(&script, rule_case_section(run->test, "job").ptr ? "#!/bin/bash\n" : "");
    buf_add(&script, section);
    return buf_str(&script);
}

static void free_report(void *report)
{
    sbgen_report_free(report);
}

static void lint(Run *run)
{
    Arena *arena = run->arena;
    if (rule_case_key(run->test, "check").ptr) {
        sbgen_report *report;
        sbgen_error error;
        if (sbgen_cluster_check(&report, run->context, (const char *[]){run->folder, NULL},
                                &error) != SBGEN_OK)
            arena_fail(arena, error.status, "%s", error.message);
        arena_defer(arena, free_report, report);
        run->report = report;
        return;
    }
    Str name = rule_case_key(run->test, "path"), job = rule_case_section(run->test, "job");
    run->source.path = path_join(arena, run->folder, name.len ? name : STR("job.sh"));
    run->source.text = script_in(run, job.ptr ? job : rule_case_section(run->test, "script"));
    if (!run->context->host.isolated)
        scratch_write(arena, run->source.path, run->source.text);
    Report *report = ARENA_NEW(arena, Report);
    report->arena = arena;
    document_lint(report, run->context, &run->source);
    run->report = report;
}

static bool is_on_line(const sbgen_finding *finding, size_t line)
{
    for (size_t i = 0; i < finding->repeat_count; i++)
        if (finding->repeats[i].line == line)
            return true;
    return finding->range.line == line;
}

/* `pattern` is RULE[@LINE][:SEVERITY], or "all" for any error or warning. */
static size_t count_found(Run *run, Str pattern)
{
    Str rule, severity, line;
    int64_t number = 0;
    str_cut(pattern, ':', &rule, &severity);
    str_cut(rule, '@', &rule, &line);
    str_to_number(line, &number);
    bool is_all = str_is(rule, "all");
    if (!is_all && !rule_named(rule))
        buf_format(&run->problems, "%s\n", describe_unknown_rule(run->arena, rule).ptr);
    size_t count = 0;
    VEC_EACH (finding, run->report->published)
        if ((is_all ? finding->severity > SBGEN_NOTE : str_is(rule, finding->rule)) &&
            (number == 0 || is_on_line(finding, (size_t)number)) &&
            (severity.len == 0 || str_is(severity, sbgen_severity_name(finding->severity))))
            count++;
    return count;
}

static bool is_said(const Run *run, Str text)
{
    const char *needle = str_cstring(run->arena, text);
    VEC_EACH (finding, run->report->published)
        if (strstr(finding->message, needle) || strstr(finding->help, needle))
            return true;
    return false;
}

/* Returns whether the key is an expectation. */
static bool check_key(Run *run, const CaseEntry *key)
{
    static const char *const settings[] = {"site",    "user",  "slurm",  "args",   "env", "path",
                                           "escapes", "check", "select", "ignore", NULL};
    bool holds = true, expects = str_is(key->name, "expect");
    if (expects || str_is(key->name, "silent"))
        for (Str rest = key->text, pattern; str_next_word(&rest, &pattern);)
            holds &= (count_found(run, pattern) > 0) == expects;
    else if (str_is(key->name, "once"))
        holds = count_found(run, key->text) == 1;
    else if (str_is(key->name, "verdict"))
        holds = str_is(key->text, sbgen_verdict_name(report_verdict(run->report)));
    else if (str_is(key->name, "says"))
        holds = is_said(run, key->text);
    else if (str_is_any(key->name, settings))
        return false;
    else
        holds = false;
    if (!holds)
        buf_format(&run->problems, "not met: %.*s: %.*s\n", STR_ARG(key->name), STR_ARG(key->text));
    return true;
}

/* Returns whether the case gives the fixed text. */
static bool check_fixes(Run *run, const char *section, sbgen_fix_safety allowed)
{
    if (!run->source.path)
        return false;
    Source fixed = {run->source.path,
                    document_fix(run->arena, run->context, &run->source, allowed)};
    Str wanted = rule_case_section(run->test, section);
    if (wanted.ptr && !str_equal(fixed.text, script_in(run, wanted)))
        buf_format(&run->problems, "%s is not as expected, but:\n%.*s", section,
                   STR_ARG(fixed.text));
    if (!str_equal(document_fix(run->arena, run->context, &fixed, allowed), fixed.text))
        buf_format(&run->problems, "%s changes again on a second run\n", section);
    return wanted.ptr != NULL;
}

static void check_declared_fixes(Run *run)
{
    VEC_EACH (finding, run->report->published) {
        sbgen_fix_safety declared = rule_named(str_of(finding->rule))->fix;
        if (finding->fix && (!declared || finding->fix < declared))
            buf_format(&run->problems, "%s has a safer fix than it declares\n", finding->rule);
    }
}

const Report *rule_case_lint(Arena *arena, const RuleCase *test, const char *folder)
{
    Run *run = ARENA_NEW(arena, Run);
    *run = (Run){.arena = arena, .test = test, .folder = folder};
    run->context = open_context(run);
    lint(run);
    return run->report;
}

Str rule_case_run(Arena *arena, const RuleCase *test)
{
    Run run = {.arena = arena, .test = test, .problems = buf_new(arena)};
    run.folder = rule_case_write_files(arena, test);
    run.context = open_context(&run);
    lint(&run);
    bool asserts = false;
    VEC_EACH (key, test->keys)
        asserts |= check_key(&run, key);
    asserts |= check_fixes(&run, "fixed", SBGEN_FIX_SAFE);
    asserts |= check_fixes(&run, "unsafe-fixed", SBGEN_FIX_UNSAFE);
    check_declared_fixes(&run);
    buf_puts(&run.problems, asserts ? "" : "the case asserts nothing\n");
    if (run.problems.len)
        buf_format(&run.problems, "verdict %s, with:\n%s",
                   sbgen_verdict_name(report_verdict(run.report)),
                   format_report(arena, SBGEN_FORMAT_GCC, run.report).ptr);
    return buf_str(&run.problems);
}
