#include "job/fit/reserved_nodes.h"

#include <time.h>

#include "base/number.h"
#include "cluster/accounting/reservation.h"
#include "job/fit/node.h"

/* One of some cores leaves the rest of its nodes to others. */
static bool has_whole_nodes(Arena *arena, const Cluster *cluster, const Reservation *reservation,
                            const Hostlist *hosts)
{
    int64_t cpus = 0;
    for (size_t i = 0; reservation->cpus && i < cluster->classes.count; i++) {
        const NodeClass *class = &cluster->classes.items[i];
        Hostlist own = hostlist_intersect(arena, &class->hosts, hosts);
        cpus = number_add(cpus, number_times(hostlist_count(&own), node_usable_cpus(class)));
    }
    return reservation->cpus >= cpus;
}

/* A magnetic one takes jobs in that do not name it. */
static bool overlaps(const Reservation *reservation, int64_t now, int64_t minutes)
{
    int64_t start = reservation_moment(reservation->start);
    return start && reservation_moment(reservation->end) > now && (start - now) / 60 < minutes &&
           !reservation_has_flag(reservation, "MAGNETIC");
}

static int by_start(const void *left, const void *right)
{
    return str_compare((*(const Reservation *const *)left)->start,
                       (*(const Reservation *const *)right)->start);
}

const Reservation *reservation_in_the_way(Arena *arena, const Cluster *cluster,
                                          const Hostlist *hosts, int64_t nodes, int64_t minutes)
{
    VEC(const Reservation *) coming = {0};
    VEC_EACH (reservation, cluster->reservations)
        if (overlaps(reservation, time(NULL), minutes))
            VEC_PUSH(arena, coming, reservation);
    VEC_SORT(coming, by_start);
    Hostlist left = *hosts;
    VEC_EACH (reservation, coming) {
        Hostlist reserved = hostlist_set_of(arena, (*reservation)->nodes);
        if (!has_whole_nodes(arena, cluster, *reservation, &reserved))
            continue;
        left = hostlist_subtract(arena, &left, &reserved);
        if (hostlist_count(&left) < nodes)
            return *reservation;
    }
    return NULL;
}
