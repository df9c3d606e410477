/* From all that was seen to the few causes worth telling. */
#include "why/inspect.h"

/* Slurm's names for what a limit is on, as the capture `tres` takes them from a reason. */
static Str tres_in_words(Str tres)
{
    static const char *const words[][2] = {
        {"Cpu", "CPUs"},
        {"Mem", "memory"},
        {"Memory", "memory"},
        {"Node", "nodes"},
        {"License", "licences"},
        {"Energy", "energy"},
        {"BB", "burst buffer"},
        {"Billing", "billing units"},
        {"GRES", "GPUs (or other GRES)"},
        {"Unknown", "resources"},
    };
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (str_is_nocase(tres, words[i][0]))
            return str_of(words[i][1]);
    return tres;
}

static Str value_of(Arena *arena, const Cause *cause, Str name)
{
    const char *key = str_cstring(arena, name);
    const PatternMatch *match = &cause->sighting->match;
    Str value = match->found ? pattern_capture(match, key) : (Str){0};
    if (str_is(name, "tres"))
        return tres_in_words(value);
    if (str_is(name, "owner") && !str_is(value, "QOS"))
        return str_is(value, "Assoc") ? STR("association") : str_lower(arena, value);
    if (str_is(name, "job") && !value.len)
        return cause->job ? cause->job->id : STR("JOBID");
    return value.len ? value : job_field(cause->job, key);
}

/* Replaces {NAME} and {NAME|OTHERWISE} by what the pattern captured, or the job's field. */
static Str fill_in(Arena *arena, const Cause *cause, Str text)
{
    Buf filled = buf_new(arena);
    Str before, inside, name, otherwise;
    while (str_cut(text, '{', &before, &text)) {
        buf_add(&filled, before);
        if (str_ends(before, "$") || !text.len || !is_letter(*text.ptr) || !str_has(text, '}')) {
            buf_char(&filled, '{');
        } else {
            str_cut(text, '}', &inside, &text);
            str_cut(inside, '|', &name, &otherwise);
            Str value = value_of(arena, cause, name);
            buf_add(&filled, value.len ? value : otherwise);
        }
    }
    buf_add(&filled, before);
    return buf_str(&filled);
}

static bool concern_one_job(const Sighting *a, const Sighting *b)
{
    return !a->job || !b->job || a->job == b->job;
}

/* The sighting of the named entry that goes with `sighting`, or NULL. */
static const Sighting *companion(const Inquiry *inquiry, const Sighting *sighting, Str name)
{
    VEC_EACH (other, inquiry->sightings)
        if (str_equal((*other)->slot->entry->name, name) && concern_one_job(sighting, *other))
            return *other;
    return NULL;
}

static bool is_complete(const Inquiry *inquiry, const Sighting *sighting)
{
    const Entry *entry = sighting->slot->entry;
    VEC_EACH (name, entry->with)
        if (!companion(inquiry, sighting, *name))
            return false;
    return entry->summary.len > 0;
}

static bool is_problem(const Entry *entry)
{
    return entry->waiting != SBGEN_WAITING_IRRELEVANT;
}

static bool outweighs(const Entry *entry, const Entry *other)
{
    if (str_list_has(&entry->hides, other->name) || str_list_has(&entry->with, other->name))
        return entry != other;
    return other->weak && is_problem(entry) && (!entry->weak || !is_problem(other));
}

static bool is_outweighed(const Inquiry *inquiry, const Sighting *sighting)
{
    VEC_EACH (other, inquiry->sightings)
        if (concern_one_job(sighting, *other) &&
            outweighs((*other)->slot->entry, sighting->slot->entry) && is_complete(inquiry, *other))
            return true;
    return false;
}

static void add_evidence(Arena *arena, Cause *cause, const Sighting *sighting)
{
    Str evidence = sighting->evidence;
    if (sighting->lines > 1)
        evidence = str_format(arena, "%s (and %s%zu more such line%s)", evidence.ptr,
                              sighting->lines == MOST_LINES_COUNTED ? "at least " : "",
                              sighting->lines - 1, plural((int64_t)sighting->lines - 1));
    VEC_PUSH(arena, cause->evidence, evidence);
}

/* Jobs that share a cause are told of once. */
static void add_sighting(Inquiry *inquiry, Causes *causes, const Sighting *sighting)
{
    Arena *arena = inquiry->arena;
    const Entry *entry = sighting->slot->entry;
    Cause fresh = {.entry = entry, .sighting = sighting, .job = sighting->job, .name = entry->name};
    if (!fresh.job && inquiry->jobs.count == 1)
        fresh.job = inquiry->jobs.items[0];
    fresh.summary = fill_in(arena, &fresh, entry->summary);
    VEC_EACH (cause, *causes) {
        if (cause->entry != entry || !str_equal(cause->summary, fresh.summary))
            continue;
        if (!fresh.job || !cause->job || fresh.job == cause->job)
            add_evidence(arena, cause, sighting);
        else if (!str_list_has(&cause->other_jobs, fresh.job->id))
            VEC_PUSH(arena, cause->other_jobs, fresh.job->id);
        return;
    }
    add_evidence(arena, &fresh, sighting);
    VEC_EACH (name, entry->with)
        add_evidence(arena, &fresh, companion(inquiry, sighting, *name));
    VEC_PUSH(arena, *causes, fresh);
}

static void add_filled(Arena *arena, const Cause *cause, StrList *list, const StrList *texts)
{
    VEC_EACH (text, *texts)
        VEC_PUSH(arena, *list, fill_in(arena, cause, str_trim(*text)));
}

static void complete(Inquiry *inquiry, Findings *findings, Cause *cause)
{
    Arena *arena = inquiry->arena;
    const Entry *entry = cause->entry;
    cause->explanation = fill_in(arena, cause, entry->cause);
    cause->waiting = entry->waiting;
    inspect(inquiry, cause);
    if (cause->other_jobs.count) {
        Buf text = buf_new(arena);
        buf_format(&text, "the same goes for job%s ", plural((int64_t)cause->other_jobs.count));
        if (inquiry->trackers[cause->sighting->slot->number].jobs > MOST_JOBS_PER_CAUSE)
            VEC_PUSH(arena, cause->other_jobs, STR("more"));
        buf_join(&text, &cause->other_jobs, "and");
        VEC_PUSH(arena, cause->evidence, buf_str(&text));
    }
    if (!findings_support(findings, cause))
        add_filled(arena, cause, &cause->suspects, &entry->suspects);
    add_filled(arena, cause, &cause->changes, &entry->changes);
}

Causes inquiry_conclude(Inquiry *inquiry)
{
    Causes causes = {0};
    for (int harmless = 0; harmless <= 1; harmless++)
        VEC_EACH (sighting, inquiry->sightings)
            if (is_problem((*sighting)->slot->entry) != harmless &&
                is_complete(inquiry, *sighting) && !is_outweighed(inquiry, *sighting))
                add_sighting(inquiry, &causes, *sighting);
    Findings findings = findings_for(inquiry);
    bool is_explained = false;
    VEC_EACH (cause, causes) {
        complete(inquiry, &findings, cause);
        is_explained = is_explained || (is_problem(cause->entry) && !cause->entry->weak);
    }
    if (!is_explained)
        findings_add_causes(&findings, &causes);
    return causes;
}
