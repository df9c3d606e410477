#include "job/variables.h"

#include "base/number.h"

/* These give 0 for what the request does not settle. */

static int64_t node_count(const Request *request)
{
    const Setting *nodes = request_known(request, OPT_NODES);
    return nodes && nodes->number == nodes->maximum ? nodes->number : 0;
}

static int64_t task_count(const Request *request)
{
    if (request_has(request, OPT_NTASKS))
        return request_number(request, OPT_NTASKS, 0);
    return number_times(node_count(request), request_number(request, OPT_NTASKS_PER_NODE, 0));
}

static int64_t gpus_in(const Request *request, OptionId id, bool may_have_type)
{
    const Setting *setting = request_known(request, id);
    if (!setting)
        return 0;
    int64_t count = 0;
    VEC_EACH (item, setting->tres) {
        if (item->type.len && !may_have_type)
            return 0;
        count = number_add(count, str_is(item->name, "gpu") ? item->count : 0);
    }
    return count;
}

static int64_t gpus_on_node(const Request *request)
{
    if (request_has(request, OPT_EXCLUSIVE))
        return 0;
    return gpus_in(request, request_has(request, OPT_GPUS_PER_NODE) ? OPT_GPUS_PER_NODE : OPT_GRES,
                   true);
}

static int64_t implied(const Request *request, Str name)
{
    if (str_is(name, "NNODES") || str_is(name, "JOB_NUM_NODES"))
        return node_count(request);
    if (str_is(name, "NTASKS") || str_is(name, "NPROCS"))
        return task_count(request);
    if (str_is(name, "NTASKS_PER_NODE"))
        return request_number(request, OPT_NTASKS_PER_NODE, 0);
    if (str_is(name, "CPUS_PER_TASK"))
        return request_number(request, OPT_CPUS_PER_TASK, 0);
    if (str_is(name, "GPUS_ON_NODE"))
        return gpus_on_node(request);
    if (str_is(name, "GPUS_PER_NODE"))
        return gpus_in(request, OPT_GPUS_PER_NODE, false);
    if (str_is(name, "GPUS_PER_TASK"))
        return gpus_in(request, OPT_GPUS_PER_TASK, false);
    return str_is(name, "GPUS") ? gpus_in(request, OPT_GPUS, false) : 0;
}

static bool value_in_job(const void *data, Str name, int64_t *number)
{
    const Job *job = data;
    *number = job->requests.count == 1 && str_take(&name, "SLURM_")
                  ? implied(job->requests.items, name)
                  : 0;
    return *number > 0;
}

JobVariables job_variables(const Job *job)
{
    return (JobVariables){value_in_job, job};
}
