/* What the records of jobs and nodes add to an inquiry. */
#include "base/number.h"
#include "why/inquiry.h"

bool is_job_id(Str word)
{
    int64_t number;
    if (!str_take_number(&word, &number))
        return false;
    if (str_take(&word, "_["))
        return true;
    if ((str_take(&word, "_") || str_take(&word, "+")) && !str_take_number(&word, &number))
        return false;
    return !word.len || (str_take(&word, ".") && word.len && !str_has(word, '.') &&
                         (is_digit(*word.ptr) || str_starts(word, "ba") || str_starts(word, "ex") ||
                          str_starts(word, "in")));
}

Str job_field(const KnownJob *job, const char *key)
{
    Str value = {0};
    for (RecordOrigin origin = 0; job && !value.len && origin < RECORD_ORIGINS; origin++)
        value = record_value(&job->records[origin], key);
    return value;
}

static ConfLine copy_record(Arena *arena, const ConfLine *record)
{
    ConfLine copy = {0};
    VEC_EACH (field, record->entries)
        VEC_PUSH(arena, copy.entries,
                 (ConfEntry){.key = str_copy(arena, field->key),
                             .value = str_copy(arena, field->value)});
    return copy;
}

/* As scancel and scontrol take it: an array's waiting tasks go by the array's id. */
static Str id_of(Arena *arena, const ConfLine *record)
{
    Str array = record_value(record, "ArrayJobId"), id = record_value(record, "JobId");
    int64_t task;
    if (array.len && str_to_number(record_value(record, "ArrayTaskId"), &task))
        return str_format(arena, "%.*s_%" PRId64, STR_ARG(array), task);
    return str_slice(id, 0, str_find(id, "_["));
}

static Str describe_state(Arena *arena, Str id, const ConfLine *record)
{
    static const char *const keys[] = {"JobState", "Reason", "ExitCode", "StepState", NULL};
    Buf text = buf_new(arena);
    buf_format(&text, "job %.*s:", STR_ARG(id));
    LIST_EACH (key, keys) {
        Str value = str_slice(record_value(record, *key), 0, QUOTE_MOST_BYTES);
        if (value.len && !str_is(value, "0:0"))
            buf_format(&text, " %s=%.*s", *key, STR_ARG(value));
    }
    return buf_str(&text);
}

typedef struct {
    Inquiry *inquiry;
    const ConfLine *record;
    RecordOrigin origin;
    Str id;
    KnownJob *job; /* NULL until a cause is found for it */
    bool copied;
} Arrival;

static void keep_record(Arrival *arrival)
{
    Inquiry *inquiry = arrival->inquiry;
    Arena *arena = inquiry->arena;
    if (!arrival->job) {
        arrival->job = ARENA_NEW(arena, KnownJob);
        arrival->job->id = str_copy(arena, arrival->id);
        *map_slot(arena, &inquiry->jobs_by_id, arrival->job->id) = arrival->job;
        VEC_PUSH(arena, inquiry->jobs, arrival->job);
    }
    if (!arrival->copied)
        arrival->job->records[arrival->origin] = copy_record(arena, arrival->record);
    arrival->copied = true;
}

static void add_job_sighting(Arrival *arrival, Slot *slot)
{
    Inquiry *inquiry = arrival->inquiry;
    if (!slot)
        return;
    if (arrival->job)
        VEC_EACH (earlier, inquiry->sightings)
            if ((*earlier)->slot == slot && (*earlier)->job == arrival->job)
                return;
    if (inquiry->trackers[slot->number].jobs++ >= MOST_JOBS_PER_CAUSE)
        return;
    keep_record(arrival);
    Sighting *sighting = ARENA_NEW(inquiry->arena, Sighting);
    *sighting = (Sighting){.slot = slot, .job = arrival->job};
    sighting->evidence = describe_state(inquiry->arena, arrival->id, arrival->record);
    inquiry_capture_reason(inquiry, sighting, record_value(arrival->record, "Reason"));
    VEC_PUSH(inquiry->arena, inquiry->sightings, sighting);
}

static void add_job_sightings(Arrival *arrival)
{
    const Catalogue *catalogue = arrival->inquiry->catalogue;
    const ConfLine *record = arrival->record;
    Str state = record_value(record, "JobState"), reason = record_value(record, "Reason");
    Slot *for_reason = catalogue_find(catalogue, TRIGGER_REASON, reason.len ? reason : STR("None"));
    if (str_is(state, "PENDING")) {
        add_job_sighting(arrival, for_reason);
        return;
    }
    /* A job keeps its last reason for waiting, which matters only if it is what doomed the job.
     * The accounts keep it even for a job that went on to run. A hold ends with the job. */
    bool is_outlived = (arrival->origin == FROM_ACCOUNTING &&
                        !str_starts(record_value(record, "NodeList"), "None")) ||
                       (str_starts(state, "CANCELLED") && str_starts(reason, "JobHeld"));
    if (reason.len && for_reason && !is_outlived &&
        (str_is(reason, "Prolog") ||
         catalogue_entry(catalogue, for_reason)->waiting == SBGEN_WAITING_IS_FUTILE))
        add_job_sighting(arrival, for_reason);
    add_job_sighting(arrival, catalogue_find(catalogue, TRIGGER_STATE, state));
    add_job_sighting(arrival,
                     catalogue_find(catalogue, TRIGGER_STATE, record_value(record, "StepState")));
    if (str_is(state, "FAILED") || str_is(state, "COMPLETING")) {
        Slot *for_exit = catalogue_find(catalogue, TRIGGER_EXIT, record_value(record, "ExitCode"));
        if (!for_exit && str_is(state, "FAILED"))
            for_exit = catalogue_find(catalogue, TRIGGER_REASON, STR("NonZeroExitCode"));
        add_job_sighting(arrival, for_exit);
    }
}

void inquiry_add_job(Inquiry *inquiry, const ConfLine *record, RecordOrigin origin)
{
    Arrival arrival = {inquiry, record, origin, id_of(inquiry->scratch, record), NULL, false};
    arrival.job = map_get(&inquiry->jobs_by_id, arrival.id);
    if (arrival.job && !arrival.job->records[origin].entries.count)
        keep_record(&arrival);
    /* The accounts lag behind the controller, and add only what it does not know. */
    bool is_stale = arrival.job && origin == FROM_ACCOUNTING &&
                    arrival.job->records[FROM_CONTROLLER].entries.count &&
                    !record_value(record, "StepState").len;
    if (!is_stale)
        add_job_sightings(&arrival);
}

void inquiry_add_node(Inquiry *inquiry, const ConfLine *record)
{
    static const char *const out_of_service[] = {"DOWN",  "DRAIN",    "FAIL",           "INVAL",
                                                 "MAINT", "RESERVED", "NOT_RESPONDING", NULL};
    Arena *arena = inquiry->arena;
    Str state = record_value(record, "State");
    LIST_EACH (word, out_of_service) {
        if (!str_contains(state, *word) || inquiry->out_nodes.count == MOST_NODES_KEPT)
            continue;
        Str reason = str_slice(record_value(record, "Reason"), 0, QUOTE_MOST_BYTES);
        VEC_PUSH(arena, inquiry->out_nodes,
                 (OutNode){str_copy(arena, record_value(record, "NodeName")),
                           str_copy(arena, state), str_copy(arena, reason)});
        return;
    }
}
