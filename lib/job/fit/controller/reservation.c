/* A job in a reservation: it has only the reservation's nodes, and only until its end. */
#include "cluster/accounting/reservation.h"

#include <time.h>

#include "job/fit/controller/controller.h"

static bool confines_jobs(const Reservation *reservation)
{
    return !reservation_has_flag(reservation, "FLEX") &&
           !reservation_has_flag(reservation, "ANY_NODES");
}

/* By the clock, or by the job's --begin. */
static bool is_over(const JobRecord *job, const Reservation *reservation, OptionId option)
{
    int64_t end = reservation_moment(reservation->end),
            start = option == OPT_BEGIN ? reservation_moment(request_text(job->request, OPT_BEGIN))
                                        : time(NULL);
    return end && start > end && !reservation_repeats(reservation);
}

Obstacle reservation_resolve(JobRecord *job)
{
    Str name = request_text(job->request, OPT_RESERVATION);
    if (!name.len || str_has(name, ',') || !job->cluster->lists_reservations)
        return (Obstacle){0};
    Obstacle obstacle = {.kind = OBSTACLE_UNKNOWN_RESERVATION,
                         SBGEN_VERDICT_REJECTED,
                         .option = OPT_RESERVATION,
                         .place = {0, name.len},
                         .name = name};
    const Reservation *reservation = job->identity.reservation =
        cluster_reservation(job->cluster, name);
    if (!reservation)
        return obstacle;
    obstacle.kind = OBSTACLE_RESERVATION_OVER;
    obstacle.type = reservation->end;
    if (is_over(job, reservation, OPT_RESERVATION))
        return obstacle;
    obstacle.verdict = SBGEN_VERDICT_NEVER_STARTS;
    obstacle.option = OPT_BEGIN;
    return is_over(job, reservation, OPT_BEGIN) && !reservation_has_flag(reservation, "FLEX")
               ? obstacle
               : (Obstacle){0};
}

Hostlist reservation_outside(const JobRecord *job)
{
    const Reservation *reservation = job->identity.reservation;
    Hostlist hosts = reservation && confines_jobs(reservation)
                         ? hostlist_set_of(job->arena, reservation->nodes)
                         : (Hostlist){0};
    return hosts.count ? hostlist_subtract(job->arena, &job->cluster->hosts, &hosts) : hosts;
}

bool reservation_is_awaited(const JobRecord *job)
{
    const Reservation *reservation = job->identity.reservation;
    return reservation && !reservation_has_flag(reservation, "FLEX") &&
           reservation_moment(reservation->start) > time(NULL);
}

Obstacle reservation_limit(const JobDetails *details, const Allocation *given)
{
    const JobRecord *job = details->job;
    const Reservation *reservation = job->identity.reservation;
    if (!reservation)
        return (Obstacle){0};
    Obstacle obstacle = {.kind = OBSTACLE_RESERVATION_DENIED,
                         .option = OPT_RESERVATION,
                         .partition = details->partition,
                         .name = reservation->name};
    Str qos = job->identity.qos_name, partition = details->partition->name;
    if (qos.len && !reservation_list_admits(&reservation->qos, qos))
        obstacle.type = str_format(job->arena, "the QOS %.*s", STR_ARG(qos));
    else if (partition.len && !reservation_list_admits(&reservation->allowed_partitions, partition))
        obstacle.type = str_format(job->arena, "partition %.*s", STR_ARG(partition));
    if (obstacle.type.len && !str_is(job->cluster->accounting.user.name, "root"))
        return obstacle;
    obstacle.kind = OBSTACLE_RESERVATION_CPUS;
    obstacle.type = (Str){0};
    obstacle.wanted = resource_use(details, given, STR("cpu"), &obstacle.option);
    obstacle.limit = reservation->cpus;
    return given && obstacle.limit && obstacle.wanted > obstacle.limit && confines_jobs(reservation)
               ? obstacle
               : (Obstacle){0};
}
