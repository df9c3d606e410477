/* The deepest input of each kind needs no more stack than docs/limits.md promises. */
#include <pthread.h>

#include "fuzz/targets.h"
#include "support/unit.h"
#include "trust/scenarios.h"

enum {
    PROMISED_BYTES = 256 * 1024,
    STACK_BYTES = 4 * 1024 * 1024,
    PAINT = 0xA5,
    SKIPPED = 77,
};

/* The input is `start`, `open` so many times, `middle`, `close` as often, and `end`. */
typedef struct {
    const char *target, *start, *open, *middle, *close, *end;
} Nest;

static const Nest nests[] = {
    {"shell", "", "( ", "srun a", " )", ""},
    {"shell", "", "if a; then ", "srun a", "; fi", ""},
    {"shell", "", "for i in 1; do ", "srun a", "; done", ""},
    {"shell", "", "a \"$(", "srun a", ")\"", ""},
    {"shell", "a ", "${x:-", "1", "}", ""},
    {"shell", "srun -n $((", "(", "1", ")", "))"},
    {"shell", "", "eval ", "srun a", "", ""},
    {"shell", "", "srun env ", "a", "", ""},
    {"shell", "f() { ", "a $(", "f", ")", "; }; f"},
    {"templates", "{{ run_cmd }}{{ ", "(", "1", ")", " }}"},
    {"templates", "{{ run_cmd }}{{ ", "[", "1", "]", " }}"},
    {"templates", "{{ run_cmd }}{{ 1", "", "", " + 1", " }}"},
    {"templates", "{{ run_cmd }}{{ ", "1|default(", "1", ")", " }}"},
    {"templates", "{{ run_cmd }}", "{% for i in [1] %}", "a", "{% endfor %}", ""},
    {"templates", "{% include 'cluster_script.sh' %}", "", "", "", ""},
    {"templates", "{{ run_cmd }}\n--- cluster_info.json\n", "[[[[[[[[", "", "]]]]]]]]", ""},
    {"yaml", "command: ", "[", "a", "]", ""},
    {"yaml", "{\"\\ud83d\\ude00\": ", "[[[[[[[[", "", "]]]]]]]]", "}"},
    {"yaml", "--- profile.yaml\nversion: 1\npolicy: {patterns: [{option: time, pattern: '", "(",
     "a", ")", "'}]}"},
    {"conf", "Include slurm.conf\n", "", "", "", ""},
};

typedef struct {
    Arena *arena;
    TrialWork *work;
    Str input;
    sbgen_error error;
} Task;

static void *run_task(void *argument)
{
    Task *task = argument;
    trial_run(task->arena, task->work, task->input, &(Str){0}, &task->error);
    return NULL;
}

/* Runs the task on a thread with a painted stack, and sees how much paint is gone. */
static size_t stack_used(Arena *arena, Task task)
{
    task.arena = arena_child(arena);
    unsigned char *stack = memset(arena_grow(task.arena, NULL, 0, STACK_BYTES), PAINT, STACK_BYTES);
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, stack, STACK_BYTES);
    assert_int_equal(pthread_create(&thread, &attributes, run_task, &task), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
    assert_string_equal(task.error.message, "");
    size_t unused = 0;
    while (stack[unused] == PAINT)
        unused++;
    arena_reset(task.arena);
    return STACK_BYTES - unused;
}

static Str nested(Arena *arena, const Nest *nest, int depth)
{
    Buf text = buf_new(arena);
    buf_puts(&text, nest->start);
    for (int i = 0; i < depth; i++)
        buf_puts(&text, nest->open);
    buf_puts(&text, nest->middle);
    for (int i = 0; i < depth; i++)
        buf_puts(&text, nest->close);
    buf_puts(&text, nest->end);
    return buf_str(&text);
}

static size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

static void a_small_stack_is_enough(Arena *arena)
{
    static const int depths[] = {7, 15, 31, 48, 65, 97, 195, 249, 5000};
    trial_open_contexts(arena, NULL);
    size_t most = 0;
    for (const Scenario *scenario = scenarios; scenario->name; scenario++)
        most = larger(most, stack_used(arena, (Task){.work = scenario->work,
                                                     .input = str_of(scenario->input)}));
    print_message("%4zu KiB in ordinary use\n", most / 1024);
    for (const Nest *nest = nests; nest < nests + COUNT_OF(nests); nest++) {
        TrialWork *work = fuzz_target_named(str_of(nest->target));
        size_t used = 0;
        for (size_t i = 0; i < COUNT_OF(depths); i++)
            used = larger(used, stack_used(arena, (Task){.work = work,
                                                         .input = nested(arena, nest, depths[i])}));
        print_message("%4zu KiB for %s\n", used / 1024, nested(arena, nest, 1).ptr);
        most = larger(most, used);
    }
    assert_in_range(most, 1, PROMISED_BYTES);
}

int main(void)
{
#ifdef __SANITIZE_ADDRESS__
    return SKIPPED; /* its frames are several times as large */
#endif
    const struct CMUnitTest tests[] = {ARENA_TEST(a_small_stack_is_enough)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
