/* A node's hardware: from the keys of a NodeName line or of `scontrol show node` to what it has for
 * jobs. */
#ifndef CLUSTER_NODE_H
#define CLUSTER_NODE_H

#include "cluster/cluster.h"

/* As written; 0 is "not given". */
typedef struct {
    NodeClass hardware;
    int64_t boards, sockets_per_board;
    int64_t procs;          /* it counts without `cpus` */
    StrList feature;        /* likewise without `features` */
    Hostlist reserved_cpus; /* CpuSpecList, as a set of numbers */
} NodeValues;

/* Fills in and corrects sockets, cores, threads, CPUs and memory as slurmctld does. */
NodeClass node_derive(const NodeValues *values);

/* "gpu:a100:4(S:0-1),VramPerGpu:no_consume:40G". Items with a count of 0 are left out. */
bool node_gres_parse(Arena *arena, Str text, NodeGresList *list);
/* Of any type, when `type` is empty. */
int64_t node_gres_count(const NodeClass *node, Str name, Str type);
Str node_gres_print(Arena *arena, const NodeGres *gres);

/* "0-3,8" as a set whose hosts are those numbers. False if it is malformed. */
bool number_list_parse(Arena *arena, Str text, Hostlist *numbers);
/* A NodeGres's `sockets`, from cores' numbers, or with 1 for `cores_per_socket` from sockets'. */
uint64_t sockets_of_cores(const Hostlist *cores, int64_t cores_per_socket);

int64_t node_gpus(const NodeClass *class);
int64_t node_cores(const NodeClass *class);
/* The CPUs of a core. */
int64_t node_threads(const NodeClass *class);
int64_t node_socket_cpus(const NodeClass *class);
/* These leave out what is reserved for the system. */
int64_t node_usable_cpus(const NodeClass *class);
int64_t node_usable_memory(const NodeClass *class);

#endif
