#include "support/unit.h"

#include "analysis/control_flow.h"
#include "analysis/data_flow.h"
#include "analysis/environment.h"

static Analysis *analyse(Arena *arena, const char *script)
{
    Analysis *analysis = ARENA_NEW(arena, Analysis);
    Release *release = ARENA_NEW(arena, Release);
    *release = release_of(RELEASE_NEWEST);
    const Header *header = header_read(arena, str_of(script), release);
    const Job *job = job_read(arena, header, &(Host){.isolated = true}, &(WordList){0}, release);
    *analysis = (Analysis){.arena = arena,
                           .release = release,
                           .text = str_of(script),
                           .header = header,
                           .job = job,
                           .programs = &builtin_programs};
    return analysis;
}

static const Command *command_named_x(Analysis *analysis)
{
    const Command *command = analysis_body(analysis)->root->first;
    while (!command_is(command, "./x"))
        command = command->next;
    return command;
}

static void a_failure_is_followed_to_the_end_of_the_job(Arena *arena)
{
    static const struct {
        const char *script;
        FailureEffect effect;
    } cases[] = {
        {"./x", FAILURE_ENDS_JOB},
        {"./x; echo done", FAILURE_IGNORED},
        {"./x; exit 0", FAILURE_IGNORED},
        {"./x; exit", FAILURE_ENDS_JOB},
        {"./x; status=$?; echo $status; exit $status", FAILURE_ENDS_JOB},
        {"./x || exit 1; echo done", FAILURE_ENDS_JOB},
        {"set -e; ./x; echo done", FAILURE_ENDS_JOB},
        {"#!/bin/bash -e\n./x; echo done", FAILURE_ENDS_JOB},
        {"set -e; set +e; ./x; echo done", FAILURE_IGNORED},
        {"(set -e); ./x; echo done", FAILURE_IGNORED},
        {"set -e; ./x | tee log", FAILURE_IGNORED},
        {"set -eo pipefail; ./x | tee log; echo done", FAILURE_ENDS_JOB},
        {"main() { ./x; }; main", FAILURE_ENDS_JOB},
        {"main() { ./x; }; main; echo done", FAILURE_IGNORED},
        {"srun bash -c './x'", FAILURE_ENDS_JOB},
        {"./x & wait", FAILURE_IGNORED},
        {"./x & wait $!", FAILURE_ENDS_JOB},
        {"./x & wait $! || ./y", FAILURE_HANDLED},
        {"main() { ./x; }; main || ./y", FAILURE_HANDLED},
        {"./x || { ./y; exit; }", FAILURE_HANDLED},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Analysis *analysis = analyse(arena, cases[i].script);
        if (analysis_failure_effect(analysis, command_named_x(analysis)) != cases[i].effect)
            fail_msg("%s", cases[i].script);
    }
}

static void a_value_is_followed_to_its_sink(Arena *arena)
{
    static const struct {
        const char *script;
        Sink sink;
    } cases[] = {
        {"b=$a; echo $b", SINK_NONE},
        {"echo $a | tee log", SINK_NONE},
        {"export b=$a", SINK_UNCERTAIN},
        {"cd $a; /bin/x /data", SINK_UNCERTAIN},
        {"export OMP_NUM_THREADS=$a", SINK_THREAD_COUNT},
        {"b=$(dirname $a); ./x > $b/log", SINK_FILE_NAME},
        {"cd $a; ./x", SINK_COMMAND},
        {"while true; do ./x $c; c=$b; b=$a; done", SINK_COMMAND},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Analysis *analysis = analyse(arena, cases[i].script);
        if (analysis_sink(analysis, analysis_main_use(analysis, STR("a"))) != cases[i].sink)
            fail_msg("%s", cases[i].script);
    }
}

static void a_subshell_keeps_its_changes(Arena *arena)
{
    Analysis *analysis =
        analyse(arena, "cd a; module load gcc; (cd b; source venv/bin/activate); bash -c './x'");
    const Environment *environment = analysis_environment(analysis, command_named_x(analysis));
    assert_str(arena, command_word(environment->cd, 1), "a");
    assert_int_equal(environment->setups, SETUP_MODULE | SETUP_BEYOND_LANGUAGE);
    assert_int_equal(environment->shell_setups, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_failure_is_followed_to_the_end_of_the_job),
        ARENA_TEST(a_value_is_followed_to_its_sink),
        ARENA_TEST(a_subshell_keeps_its_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
