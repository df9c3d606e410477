/* Threads that share contexts get the results that one thread gets. tests/run also runs this under
 * ThreadSanitizer. */
#include <pthread.h>

#include "support/unit.h"
#include "trust/scenarios.h"

enum {
    THREADS = 4
};

typedef struct {
    pthread_t thread;
    Arena *arena;
    StrList transcripts;
    sbgen_error error;
} Worker;

static pthread_barrier_t next_scenario;

static void run_one(Arena *arena, void *argument)
{
    Worker *worker = argument;
    Str transcript = scenario_transcript(arena, &scenarios[worker->transcripts.count]);
    VEC_PUSH(arena, worker->transcripts, transcript);
}

static void *work(void *argument)
{
    Worker *worker = argument;
    for (const Scenario *scenario = scenarios; scenario->name; scenario++) {
        pthread_barrier_wait(&next_scenario);
        arena_run(worker->arena, run_one, worker, &worker->error);
    }
    return NULL;
}

/* The threads go first, so that they would meet in anything that is filled in on first use. */
static void threads_share_contexts(Arena *arena)
{
    trial_open_contexts(arena, NULL);
    Worker *workers = ARENA_ARRAY(arena, Worker, THREADS);
    pthread_barrier_init(&next_scenario, NULL, THREADS);
    for (Worker *worker = workers; worker < workers + THREADS; worker++) {
        worker->arena = arena_child(arena);
        assert_int_equal(pthread_create(&worker->thread, NULL, work, worker), 0);
    }
    for (Worker *worker = workers; worker < workers + THREADS; worker++)
        pthread_join(worker->thread, NULL);
    for (Worker *worker = workers; worker < workers + THREADS; worker++)
        assert_string_equal(worker->error.message, "");
    for (size_t i = 0; scenarios[i].name; i++) {
        Str alone = scenario_transcript(arena, &scenarios[i]);
        for (Worker *worker = workers; worker < workers + THREADS; worker++)
            assert_string_equal(worker->transcripts.items[i].ptr, alone.ptr);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {ARENA_TEST(threads_share_contexts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
