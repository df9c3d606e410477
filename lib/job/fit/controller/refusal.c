/* Whether the controller refuses a job at once, or lets it wait. */
#include "job/fit/controller/partition_result.h"

/* Whether the nodes are tried although the job is over a limit. */
static bool tries_nodes(const JobRecord *job, ObstacleKind limit)
{
    if (!release_has(job->release, FACT_NODES_TRIED_OVER_LIMITS))
        return job->lists_partitions;
    return limit != OBSTACLE_PARTITION_CPUS &&
           !(is_node_limit(limit) && release_has(job->release, FACT_NODES_UNTRIED_OVER_NODE_LIMIT));
}

/* Whether it is the partition's limits, rather than its nodes, that the test fails on. */
static bool fails_on_limits(const PartitionResult *result)
{
    const JobDesc *counts = &result->details.counts;
    const Partition *partition = result->details.partition;
    ObstacleKind kind = result->test_failure.kind;
    if (result->limit.kind >= OBSTACLE_GROUP_DENIED && result->limit.kind <= OBSTACLE_QOS_DENIED)
        return true;
    bool outside = (counts->min_nodes > partition->max_nodes &&
                    !qos_lifts(result->details.job, "PartitionMaxNodes")) ||
                   (counts->max_nodes && counts->max_nodes < partition->min_nodes &&
                    !qos_lifts(result->details.job, "PartitionMinNodes"));
    return outside && kind != OBSTACLE_NODE_OUTSIDE && has_possible_node(&result->details);
}

const PartitionResult *find_refusal(const JobRecord *job, const PartitionResult *results)
{
    PartitionEnforcement enforcement = job->cluster->enforce_partition_limits;
    const PartitionResult *failed = NULL, *limited = results;
    bool accepted = false, down = false;
    for (const PartitionResult *result = results; result < results + job->partitions.count;
         result++) {
        ObstacleKind limit = result->limit.kind;
        down = limit == OBSTACLE_PARTITION_DOWN;

        if (down && !job->lists_partitions &&
            !release_has(job->release, FACT_NODES_TRIED_OVER_LIMITS))
            return (fails_on_limits(result) ? enforcement != ENFORCE_NO : result->test_failure.kind)
                       ? result
                       : NULL;
        if (limit && !down && enforcement == ENFORCE_ALL)
            return result;
        accepted |= down && enforcement == ENFORCE_ALL;
        if (limit && (enforcement == ENFORCE_ANY || !tries_nodes(job, limit)))
            continue;
        if (!result->is_held_back && fails_on_limits(result)) {
            if (enforcement == ENFORCE_ALL)
                return result;
            failed = NULL;
            limited = result;
        } else if (!result->is_held_back && result->test_failure.kind) {
            failed = result;
        } else {
            accepted = true;
            if (enforcement != ENFORCE_ALL)
                break;
        }
    }
    if (accepted || down)
        return NULL;
    return failed ? failed : enforcement == ENFORCE_NO ? NULL : limited;
}
