/* Nodes that are set aside for some users, or for maintenance, for a time. */
#ifndef CLUSTER_ACCOUNTING_RESERVATION_H
#define CLUSTER_ACCOUNTING_RESERVATION_H

#include "cluster/cluster.h"
#include "cluster/conf/conf.h"

/* Adds those in the output of `scontrol show reservation`, which is taken to list all that there
 * are. False if the file holds no such output. */
bool reservations_read(Arena *arena, Cluster *cluster, const ConfFile *file);

/* Seconds since 1970 of a local time such as 2030-01-20T12:00:00; 0 for any other text. */
int64_t reservation_moment(Str text);
/* Whether it comes again, so that its times are only those of the next occasion. */
bool reservation_repeats(const Reservation *reservation);

static inline bool reservation_has_flag(const Reservation *reservation, const char *flag)
{
    return names_have(&reservation->flags, str_of(flag));
}

/* Whether a list such as its `users` lets the name in. "-name" keeps one out. */
bool reservation_list_admits(const StrList *list, Str name);
/* Drops other users' names. One that was only for others is then only for root. */
void reservations_hide_others(Arena *arena, Cluster *cluster);

#endif
