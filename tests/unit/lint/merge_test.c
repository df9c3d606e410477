#include "support/unit.h"

#include "lint/merge.h"

enum {
    OLD = 0x03,
    ONLY_24_05 = 0x08
};

static const Source source = {"job.sh", STR_INIT("0123456789")};
static const Rule split = {.name = "split"}, refused = {.name = "refused"};

static Pass pass_with(Arena *arena, ReleaseSet releases, const Rule *rule, sbgen_severity severity,
                      sbgen_verdict verdict)
{
    Pass pass = {.releases = releases};
    Finding *finding = ARENA_NEW(arena, Finding);
    *finding = (Finding){.arena = arena,
                         .rule = rule,
                         .source = &source,
                         .span = {1, 2},
                         .severity = severity,
                         .verdict = verdict,
                         .message = STR("bad")};
    VEC_PUSH(arena, pass.findings, finding);
    return pass;
}

static void an_error_on_some_releases_is_a_warning_that_names_them(Arena *arena)
{
    Pass passes[] = {
        pass_with(arena, ALL_RELEASES ^ ONLY_24_05, &split, SBGEN_NOTE, SBGEN_VERDICT_OK),
        pass_with(arena, ONLY_24_05, &split, SBGEN_ERROR, SBGEN_VERDICT_FAILS),
    };
    FileReport report = merge_passes(arena, &source, passes, COUNT_OF(passes));
    assert_int_equal(report.verdict, SBGEN_VERDICT_OK);
    assert_int_equal(report.findings.count, 1);
    assert_int_equal(report.findings.items[0]->severity, SBGEN_WARNING);
    assert_str(arena, report.findings.items[0]->message, "bad (on Slurm 24.05)");
}

static void an_error_on_all_releases_names_none(Arena *arena)
{
    Pass passes[] = {
        pass_with(arena, ALL_RELEASES ^ OLD, &refused, SBGEN_ERROR, SBGEN_VERDICT_REJECTED),
        pass_with(arena, OLD, &refused, SBGEN_ERROR, SBGEN_VERDICT_REJECTED),
    };
    FileReport report = merge_passes(arena, &source, passes, COUNT_OF(passes));
    assert_int_equal(report.verdict, SBGEN_VERDICT_REJECTED);
    assert_int_equal(report.findings.count, 1);
    assert_str(arena, report.findings.items[0]->message, "bad");
}

static void a_job_doomed_in_different_ways_keeps_its_errors(Arena *arena)
{
    Pass passes[] = {
        pass_with(arena, ALL_RELEASES ^ OLD, &split, SBGEN_ERROR, SBGEN_VERDICT_FAILS),
        pass_with(arena, OLD, &refused, SBGEN_ERROR, SBGEN_VERDICT_REJECTED),
    };
    FileReport report = merge_passes(arena, &source, passes, COUNT_OF(passes));
    assert_int_equal(report.verdict, SBGEN_VERDICT_FAILS);
    assert_int_equal(report.findings.items[0]->severity, SBGEN_ERROR);
    assert_str(arena, report.findings.items[0]->message,
               "bad (on Slurm 22.05 and 23.02; on other releases another error stops the job)");
    assert_str(arena, report.findings.items[1]->message,
               "bad (on Slurm 23.11 and later; on other releases another error stops the job)");
}

static void beside_an_error_on_all_releases_one_on_some_is_a_warning(Arena *arena)
{
    Pass passes[] = {
        pass_with(arena, ALL_RELEASES ^ OLD, &split, SBGEN_ERROR, SBGEN_VERDICT_REJECTED),
        pass_with(arena, OLD, &split, SBGEN_ERROR, SBGEN_VERDICT_REJECTED),
    };
    Pass other = pass_with(arena, OLD, &refused, SBGEN_ERROR, SBGEN_VERDICT_REJECTED);
    VEC_PUSH(arena, passes[1].findings, other.findings.items[0]);
    FileReport report = merge_passes(arena, &source, passes, COUNT_OF(passes));
    assert_int_equal(report.verdict, SBGEN_VERDICT_REJECTED);
    assert_int_equal(report.findings.items[0]->severity, SBGEN_WARNING);
    assert_str(arena, report.findings.items[0]->message, "bad (on Slurm 22.05 and 23.02)");
    assert_int_equal(report.findings.items[1]->severity, SBGEN_ERROR);
}

static void questions_narrow_the_releases_that_a_pass_stands_for(Arena *arena)
{
    Release release = release_newest_of(ALL_RELEASES);
    assert_false(release_has(&release, FACT_BETWEEN(2311, 2505)));
    Buf names = buf_new(arena);
    release_set_describe(&names, release.alike);
    assert_str(arena, buf_str(&names), "22.05, 23.02 and 25.05 and later");
    release = release_of(2002);
    assert_true(release_has(&release, FACT_BEFORE(2311)));
    assert_int_equal(release.alike, ALL_RELEASES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(an_error_on_some_releases_is_a_warning_that_names_them),
        ARENA_TEST(an_error_on_all_releases_names_none),
        ARENA_TEST(a_job_doomed_in_different_ways_keeps_its_errors),
        ARENA_TEST(beside_an_error_on_all_releases_one_on_some_is_a_warning),
        ARENA_TEST(questions_narrow_the_releases_that_a_pass_stands_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
