#include "render/spec/long_job.h"

#include "slurm/values/signal.h"

enum {
    SIGNAL_MAY_BE_EARLY_SECONDS = 60,
    USUAL_SIGNAL_LEAD_SECONDS = 120,
};

/* A template's warning signal must leave a short job some time to work in. */
static void fit_signal_to_time(Draft *draft)
{
    const Setting *signal = request_known(&draft->request, OPT_SIGNAL);
    Str name, lead;
    int64_t seconds, limit = number_times(request_number(&draft->request, OPT_TIME, 0), 60);
    if (signal && signal->argument->origin == ORIGIN_TEMPLATE && limit > 0 &&
        str_cut(signal->argument->value, '@', &name, &lead) && str_to_number(lead, &seconds) &&
        seconds >= limit)
        request_set(draft->arena, &draft->request, OPT_SIGNAL,
                    str_format(draft->arena, "%.*s@%" PRId64, STR_ARG(name), limit / 2),
                    ORIGIN_DERIVED, draft->release);
}

static bool runs_for(Draft draft, bool needs_gpus, int64_t minutes)
{
    request_set(draft.arena, &draft.request, OPT_TIME, duration_print(draft.arena, minutes),
                ORIGIN_DERIVED, draft.release);
    draft.request.settings[OPT_TIME_MIN] = NULL;
    bool runs = normalise_if_it_runs(&draft, needs_gpus);
    arena_reset(draft.arena);
    return runs;
}

/* The most minutes, below `wanted`, that any limit allows the job; 0 when it runs for none. */
static int64_t longest_run(Draft draft, bool needs_gpus, int64_t wanted)
{
    draft.arena = arena_child(draft.arena);
    draft.is_estimate = true;
    /* Mostly it is a partition's limit. */
    int64_t likely = 0;
    VEC_EACH (partition, draft.cluster->partitions)
        likely =
            partition->max_minutes < wanted ? number_max(likely, partition->max_minutes) : likely;
    if (likely && runs_for(draft, needs_gpus, likely) && !runs_for(draft, needs_gpus, likely + 1))
        return likely;
    if (!runs_for(draft, needs_gpus, 1))
        return 0;
    size_t too_many;
    BISECT(too_many, (size_t)wanted,
           too_many < 2 || runs_for(draft, needs_gpus, (int64_t)too_many));
    return (int64_t)too_many - 1;
}

/* Each run stops working when the signal comes. */
static int64_t runs_needed(const Draft *draft, int64_t wanted, int64_t longest)
{
    SignalRequest signal = {.seconds = USUAL_SIGNAL_LEAD_SECONDS};
    if (request_has(&draft->request, OPT_SIGNAL))
        signal_parse(request_text(&draft->request, OPT_SIGNAL), draft->release, &signal);
    int64_t useful = longest * 60 - signal.seconds - SIGNAL_MAY_BE_EARLY_SECONDS;
    return number_divide_up(wanted * 60, number_max(useful, longest * 60 / 4));
}

static void set_restarts(Arena *arena, JobBody *body, Str parameter, int64_t restarts)
{
    VEC_EACH (given, body->parameters)
        if (str_equal(given->name, parameter))
            return;
    VEC_PUSH(arena, body->parameters, (NamedValue){parameter, str_of_number(arena, restarts)});
}

Draft normalise_long_job(Draft draft, const JobTemplate *template, JobBody *body)
{
    Arena *arena = draft.arena;
    bool needs_gpus = template->needs_gpus;
    int64_t wanted = request_number(&draft.request, OPT_TIME, 0);
    fit_signal_to_time(&draft);
    if (!draft.cluster || wanted < 2 || wanted == TIME_UNLIMITED)
        return normalise(draft, needs_gpus);
    if (normalise_if_it_runs(&draft, needs_gpus))
        return draft;
    int64_t longest = longest_run(draft, needs_gpus, wanted);
    if (!longest)
        return normalise(draft, needs_gpus);

    Str parts =
        str_format(arena, "up to %" PRId64 " parts of %s", runs_needed(&draft, wanted, longest),
                   duration_describe(arena, longest).ptr);
    if (!template->restarts_in.len) {
        draft.last_resort =
            str_format(arena,
                       "if the program can save its state and resume, add --template "
                       "checkpoint. The job then runs in %s",
                       parts.ptr);
        return normalise(draft, needs_gpus);
    }
    set_restarts(arena, body, template->restarts_in, runs_needed(&draft, wanted, longest) - 1);
    draft_set(
        &draft, SBGEN_FIX_UNSAFE, OPT_TIME, duration_print(arena, longest),
        str_format(arena, "the cluster allows no more at once. The job runs in %s", parts.ptr));
    if (request_number(&draft.request, OPT_TIME_MIN, 0) > longest)
        draft_remove(&draft, SBGEN_FIX_UNSAFE, OPT_TIME_MIN, STR("it is longer than one part"));
    fit_signal_to_time(&draft);
    return normalise(draft, needs_gpus);
}
