/* Trying a job in each of its partitions. */
#ifndef JOB_FIT_CONTROLLER_PARTITION_RESULT_H
#define JOB_FIT_CONTROLLER_PARTITION_RESULT_H

#include "job/fit/controller/controller.h"

/* How the job fares in one partition. */
typedef struct {
    JobDetails details;
    Obstacle limit;         /* that it is over when submitted */
    Obstacle test_failure;  /* why the test at submission finds no nodes */
    Obstacle start_failure; /* why it does not start */
    /* A limit of accounting, or a reservation, ends the test at submission before it can fail. */
    bool is_held_back;
    Allocation allocation;
    NodeSelection selection;
} PartitionResult;

/* One result for each of the job's partitions. */
PartitionResult *try_partitions(const JobRecord *job);
/* The result that makes the controller refuse the job; NULL when it accepts it. */
const PartitionResult *find_refusal(const JobRecord *job, const PartitionResult *results);
/* The classes that a job that runs may also be given, and on which it would be over a limit. */
NodeClassList classes_over_limit(const PartitionResult *result);

static inline bool is_node_limit(ObstacleKind kind)
{
    return kind == OBSTACLE_MAX_NODES || kind == OBSTACLE_TASKS_AS_NODES ||
           kind == OBSTACLE_MIN_NODES || kind == OBSTACLE_PARTITION_NODES;
}

#endif
