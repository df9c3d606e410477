/* libFuzzer's entry points. SBGEN_FUZZ_TARGET names the target. */
#include <stdio.h>

#include "fuzz/targets.h"

int LLVMFuzzerTestOneInput(const char *bytes, size_t length);

static void require(sbgen_status status, const sbgen_error *error)
{
    if (status == SBGEN_OK)
        return;
    fprintf(stderr, "FAILED: %s\n", error->message);
    abort();
}

int LLVMFuzzerTestOneInput(const char *bytes, size_t length)
{
    static Arena *contexts;
    sbgen_error error;
    if (!contexts)
        require(arena_run_and_keep(&contexts, trial_open_contexts, NULL, &error), &error);
    TrialWork *work = fuzz_target_named(str_of(getenv("SBGEN_FUZZ_TARGET")));
    if (!work)
        require(SBGEN_ERROR_USAGE, &(sbgen_error){.message = "set SBGEN_FUZZ_TARGET"});
    Arena *arena = arena_new();
    Str transcript;
    require(trial_run(arena, work, (Str){bytes, length}, &transcript, &error), &error);
    arena_free(arena);
    return 0;
}
