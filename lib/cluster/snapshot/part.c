/* A part of the snapshot in its two files: the last reply, and the last failure. */
#include <inttypes.h>

#include "base/number.h"
#include "cluster/snapshot/snapshot.h"

enum {
    MINUTE = 60 * 1000,
    LIFE = 60 * MINUTE,
    FIRST_PAUSE = 5 * MINUTE, /* after a failure; each further one doubles it, up to LIFE */
    MOST_DOUBLINGS = 4,
    CLOCK_TOLERANCE = 5 * MINUTE, /* between the machines that share a home */
};

static const char *const reply_kinds[] = {"controller", "accounting"};
static const char *const failure_kinds[] = {"controller-failure", "accounting-failure"};

static bool is_recent(const Snapshot *snapshot, int64_t time, int64_t life)
{
    int64_t age = store_now() - time;
    return age < life && age > -CLOCK_TOLERANCE && time >= snapshot->configured_at;
}

void snapshot_read_part(Arena *arena, Snapshot *snapshot, Daemon daemon)
{
    SnapshotPart *part = &snapshot->parts[daemon];
    *part = (SnapshotPart){.is_wanted = true};
    StoredFile file = store_read(arena, &snapshot->store, reply_kinds[daemon]);
    if (file.texts.count == OUTPUT_COUNT + 1) {
        part->path = file.path;
        part->time = file.time;
        memcpy(part->reply.outputs, file.texts.items, sizeof part->reply.outputs);
        part->profile = file.texts.items[OUTPUT_COUNT];
    }
    part->is_due = part->is_old = !part->path || !is_recent(snapshot, part->time, LIFE);
    if (!part->is_old)
        return;
    file = store_read(arena, &snapshot->store, failure_kinds[daemon]);
    if (file.texts.count != 2 || !str_to_number(file.texts.items[0], &part->failures))
        return;
    part->failure = file.texts.items[1];
    int64_t pause = FIRST_PAUSE << number_min(number_max(part->failures - 1, 0), MOST_DOUBLINGS);
    part->is_due = !is_recent(snapshot, file.time, number_min(pause, LIFE));
}

bool snapshot_write_part(Arena *arena, const Snapshot *snapshot, Daemon daemon,
                         const SnapshotPart *part)
{
    StoredFile file = {.time = part->time};
    if (part->reply.failure.len) {
        VEC_PUSH(arena, file.texts,
                 str_of_number(arena, number_add(snapshot->parts[daemon].failures, 1)));
        VEC_PUSH(arena, file.texts, part->reply.failure);
        return store_write(arena, &snapshot->store, failure_kinds[daemon], &file);
    }
    for (Output output = 0; output < OUTPUT_COUNT; output++)
        VEC_PUSH(arena, file.texts, part->reply.outputs[output]);
    VEC_PUSH(arena, file.texts, part->profile);
    store_remove(arena, &snapshot->store, failure_kinds[daemon]);
    return store_write(arena, &snapshot->store, reply_kinds[daemon], &file);
}
