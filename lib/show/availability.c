#include "show/availability.h"

#include <time.h>

#include "base/number.h"
#include "cluster/accounting/reservation.h"
#include "cluster/scontrol/live.h"

/* Jobs that are held, or wait for a limit or a dependency, take nothing from this one. */
static void count_waiting(const LiveQuery *query, LiveCluster *live)
{
    ProcessResult queue =
        live_run(query, WORDS("squeue", "--noheader", "--all", "--states=PD", "--format=%P|%r"));
    live->knows_waiting = queue.outcome == PROCESS_SUCCEEDED;
    for (Str line, partitions, reason; str_next_line(&queue.output, &line);) {
        if (!str_cut(line, '|', &partitions, &reason) ||
            !(str_is(reason, "Resources") || str_is(reason, "Priority")))
            continue;
        for (Str name; str_next_field(&partitions, ',', &name);)
            ++*(int64_t *)map_ensure(query->arena, &live->waiting, name, sizeof(int64_t));
    }
}

LiveCluster live_cluster_read(Arena *arena, const Host *host)
{
    LiveQuery query = live_query(arena, host, PATIENT_LIMIT_MILLISECONDS);
    Reply replies[DAEMON_COUNT];
    LiveCluster live = {.cluster = builder_finish(arena, live_load(&query, false, replies))};
    ClusterBuilder *builder = live_builder_of(arena, host, replies);
    live.states = node_use_subtract(arena, &replies[DAEMON_CONTROLLER], builder);
    live.free = builder_finish(arena, builder);
    live.database_failure = replies[DAEMON_DATABASE].failure;
    if (!str_contains(reply_setting(&replies[DAEMON_CONTROLLER], "PrivateData"), "jobs"))
        count_waiting(&query, &live);
    return live;
}

/* A job does not start on nodes that another reservation needs before the job's time is up. */
static void add_reserved(Arena *arena, const LiveCluster *live, const Fit *fit, Hostlist *closed)
{
    int64_t now = time(NULL), end = number_add(now, number_times(fit->minutes, 60));
    const Reservation *own = fit->identity.reservation;
    if (!own)
        hostlist_append(arena, closed, &live->states.reserved);
    VEC_EACH (each, live->cluster->reservations) {
        Hostlist hosts = hostlist_set_of(arena, each->nodes);
        int64_t start = reservation_moment(each->start);
        if (each == own && start <= now)
            hosts = hostlist_subtract(arena, &live->cluster->hosts, &hosts);
        else if (each == own)
            hosts = live->cluster->hosts;
        else if (start >= end || reservation_moment(each->end) <= now)
            continue;
        hostlist_append(arena, closed, &hosts);
    }
}

/* The job's fit in what is free, given its fit on the idle cluster. */
static Fit fit_now(Arena *arena, const LiveCluster *live, Request request, const Fit *idle,
                   Release *release)
{
    Hostlist closed = hostlist_set_of(arena, request_text(&request, OPT_EXCLUDE));
    hostlist_append(arena, &closed, &live->states.unavailable);
    if (idle->allocation.whole_nodes || idle->allocation.memory_source == SOURCE_WHOLE_NODE)
        hostlist_append(arena, &closed, &live->states.busy);
    add_reserved(arena, live, idle, &closed);
    hostlist_sort(&closed);
    closed = hostlist_intersect(arena, &closed, &idle->partition->hosts);
    if (closed.count)
        request_set(arena, &request, OPT_EXCLUDE, hostlist_format(arena, &closed), ORIGIN_DERIVED,
                    release);
    return fit_request(arena, live->free, &request, release);
}

static bool is_requested(const Request *request, const Partition *partition)
{
    return request_has(request, OPT_PARTITION)
               ? str_has_field(request_text(request, OPT_PARTITION), ',', partition->name)
               : partition->is_default;
}

Availabilities availabilities_of(Arena *arena, const LiveCluster *live, const Request *request,
                                 Release *release)
{
    Availabilities list = {0};
    VEC_EACH (partition, live->cluster->partitions) {
        Availability each = {partition->name, .is_requested = is_requested(request, partition)};
        Request moved = *request;
        request_set(arena, &moved, OPT_PARTITION, partition->name, ORIGIN_DERIVED, release);
        Fit idle = fit_request(arena, live->cluster, &moved, release);
        if (!idle.placed || partition->state != PARTITION_UP ||
            (partition->hidden && !each.is_requested))
            continue;
        Fit now = fit_now(arena, live, moved, &idle, release);
        const int64_t *waiting = map_get(&live->waiting, partition->name);
        each.has_room = now.placed;
        each.nodes = idle.node_count;
        each.free_nodes = now.placed ? now.node_count : 0;
        each.waiting_jobs = waiting ? *waiting : live->knows_waiting ? 0 : -1;
        VEC_PUSH(arena, list, each);
    }
    return list;
}
