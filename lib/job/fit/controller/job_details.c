/* A partition's defaults and memory ceilings, applied to a job. */
#include "job/fit/controller/controller.h"
#include "job/option_groups.h"

/* Whether the job may land on a node whose memory only the running controller knows. */
static bool has_unmeasured_nodes(const JobDetails *details)
{
    if (details->job->cluster->nodes_report_hardware)
        VEC_EACH (share, details->partition->shares)
            if (share->class->memory_mib == 1)
                return true;
    return false;
}

static void choose_memory(JobDetails *details)
{
    const Request *request = details->job->request;
    const MemoryPolicy *policy = &details->partition->memory;
    if (has_unmeasured_nodes(details)) {
        details->memory_unknown = true;
        details->memory_source = SOURCE_REQUEST;
        return;
    }
    LIST_EACH (id, memory_options)
        details->memory_unknown |= request_is_unknown(request, *id);
    if (request_has(request, OPT_MEM) || request_has(request, OPT_MEM_PER_CPU) ||
        details->memory_unknown) {
        details->memory_per_node = request_number(request, OPT_MEM, 0);
        details->memory_per_cpu =
            request_has(request, OPT_MEM) ? 0 : request_number(request, OPT_MEM_PER_CPU, 0);
        details->memory_source = SOURCE_REQUEST;
        return;
    }
    details->memory_per_cpu = policy->default_per_cpu;
    details->memory_per_node = policy->default_per_node;
    details->memory_source = details->memory_per_cpu || details->memory_per_node
                                 ? SOURCE_SITE_DEFAULT
                                 : SOURCE_WHOLE_NODE;
}

/* Too much memory per CPU becomes more CPUs, each with less. */
static void spread_memory_per_cpu(JobDetails *details, int64_t ceiling)
{
    JobDesc *counts = &details->counts;
    int64_t ratio = number_divide_up(details->memory_per_cpu, ceiling);
    int64_t each = number_times(counts->cpus_per_task, ratio);
    details->memory_per_cpu = number_divide_up(details->memory_per_cpu, ratio);
    if (!request_has(details->job->request, OPT_CPUS_PER_TASK) ||
        !release_has(details->job->release, FACT_CEILING_KEEPS_CPUS_PER_TASK))
        counts->cpus_per_task = each;
    if (counts->tasks)
        counts->cpus = number_times(counts->tasks, each);
    else
        counts->cpus_per_node = each;
    details->cpu_source = SOURCE_LIMIT;
}

/* A node's memory brings along the CPUs that it is worth. */
static void add_cpus_for_memory(JobDetails *details, int64_t cpus)
{
    JobDesc *counts = &details->counts;
    counts->cpus_per_node = cpus;
    details->cpu_source = SOURCE_LIMIT;
    if (counts->tasks_per_node)
        counts->cpus_per_task = number_divide_up(cpus, counts->tasks_per_node);
    if (!release_has(details->job->release, FACT_CEILING_CPUS_GO_TO_TASKS))
        return;
    counts->cpus = number_max(counts->cpus, cpus);
    if (counts->tasks_per_node) {
        counts->cpus_per_node = number_times(counts->cpus_per_task, counts->tasks_per_node);
    } else if (counts->tasks) {
        counts->cpus_per_task =
            number_divide_up(number_times(cpus, counts->min_nodes), counts->tasks);
        counts->cpus_per_node =
            number_times(counts->cpus_per_task, counts->tasks) / counts->min_nodes;
        counts->cpus = counts->cpus_per_node;
    } else {
        counts->cpus_per_task = cpus;
    }
}

/* The CPUs of a node that memory per CPU is multiplied by, to compare it with a node's ceiling. */
static int64_t cpus_under_ceiling(const JobDetails *details, SelectMode mode)
{
    const JobDesc *counts = &details->job->desc;
    const NodeShares *shares = &details->partition->shares;
    Release *release = details->job->release;
    if (details->partition->exclusive || details->exclusive ||
        (details->whole_nodes && mode == MODE_RUN_NOW &&
         release_has(release, FACT_CEILING_COUNTS_LINEAR_AS_EXCLUSIVE))) {
        int64_t cpus = shares->items[0].class->cpus;
        if (release_has(release, FACT_CEILING_USES_LARGEST_NODE))
            VEC_EACH (share, *shares)
                cpus = number_max(cpus, share->class->cpus);
        return cpus;
    }
    int64_t tasks = number_max(counts->tasks_per_node, 1);
    if (counts->max_nodes)
        tasks = number_max(tasks, number_divide_up(counts->tasks, counts->max_nodes));
    return number_max(number_times(tasks, number_max(counts->cpus_per_task, 1)),
                      counts->cpus_per_node);
}

int64_t details_memory_of_node(const JobDetails *details)
{
    const NodeShares *shares = &details->partition->shares;
    if (details->memory_per_node || details->memory_unknown || !shares->count)
        return details->memory_per_node;
    return node_usable_memory(shares->items[0].class);
}

static void apply_cpu_ceiling(JobDetails *details, int64_t ceiling)
{
    int64_t cpus =
        details->memory_per_cpu ? 0 : number_divide_up(details_memory_of_node(details), ceiling);
    if (details->memory_per_cpu > ceiling)
        spread_memory_per_cpu(details, ceiling);
    else if (cpus > details->counts.cpus_per_node)
        add_cpus_for_memory(details, cpus);
}

Obstacle details_node_ceiling(const JobDetails *details, SelectMode mode)
{
    const Partition *partition = details->partition;
    if (!partition->memory.max_per_node || !partition->node_count)
        return (Obstacle){0};
    int64_t memory = details->memory_per_cpu
                         ? number_times(details->memory_per_cpu, cpus_under_ceiling(details, mode))
                         : details_memory_of_node(details);
    if (memory <= partition->memory.max_per_node)
        return (Obstacle){0};
    return (Obstacle){
        .kind = OBSTACLE_MEMORY_CEILING,
        .partition = partition,
        .option = request_has(details->job->request, OPT_MEM_PER_CPU) ? OPT_MEM_PER_CPU : OPT_MEM,
        .wanted = memory,
        .limit = partition->memory.max_per_node};
}

static void apply_gpu_defaults(JobDetails *details)
{
    const Request *request = details->job->request;
    const MemoryPolicy *policy = &details->partition->memory;
    JobDesc *counts = &details->counts;
    int64_t by_default = details->job->desc.cpus_per_task ? 0 : policy->default_cpus_per_gpu;
    details->cpus_per_gpu = counts->cpus_per_gpu ? counts->cpus_per_gpu : by_default;
    if (!has_unmeasured_nodes(details))
        details->memory_per_gpu = request_number(request, OPT_MEM_PER_GPU, policy->default_per_gpu);
    if (details->memory_per_gpu && details->memory_source != SOURCE_REQUEST) {
        details->memory_follows_gpus = true;
        details->memory_source =
            request_has(request, OPT_MEM_PER_GPU) ? SOURCE_REQUEST : SOURCE_GPU_DEFAULT;
    }
    if (details->cpus_per_gpu && details->cpu_source != SOURCE_LIMIT)
        details->cpu_source = counts->cpus_per_gpu ? SOURCE_REQUEST : SOURCE_GPU_DEFAULT;

    VEC_EACH (gres, counts->gres) {
        if (!gres->is_gpu)
            continue;
        counts->cpus_per_task =
            number_max(counts->cpus_per_task, number_times(gres->per_task, by_default));
        int64_t per_node = gres->per_node     ? gres->per_node
                           : gres->per_socket ? number_times(gres->per_socket, counts->sockets)
                           : gres->per_task   ? number_times(gres->per_task, counts->tasks_per_node)
                                              : 1;
        int64_t in_all = gres->per_job ? gres->per_job : number_times(per_node, counts->min_nodes);
        details->gpu_cpus_per_node =
            number_add(details->gpu_cpus_per_node, number_times(per_node, details->cpus_per_gpu));
        details->gpu_cpus =
            number_add(details->gpu_cpus, number_times(in_all, details->cpus_per_gpu));
    }
}

static bool reserves_own_cores(const JobRecord *job)
{
    return job->cluster->allows_reserved_cores &&
           (request_has(job->request, OPT_CORE_SPEC) || request_has(job->request, OPT_THREAD_SPEC));
}

int64_t details_reserved_cores(const JobDetails *details, const NodeClass *class)
{
    const Request *request = details->job->request;
    if (!reserves_own_cores(details->job))
        return class->reserved_cores;
    if (request_has(request, OPT_CORE_SPEC))
        return request_number(request, OPT_CORE_SPEC, 0);
    return node_threads(class) == 1 ? request_number(request, OPT_THREAD_SPEC, 0)
                                    : class->reserved_cores;
}

int64_t details_usable_cpus(const JobDetails *details, const NodeClass *class)
{
    return class->cpus - number_times(details_reserved_cores(details, class), node_threads(class));
}

void details_init(JobDetails *details, const JobRecord *job, const Partition *partition,
                  bool admitted)
{
    *details = (JobDetails){.job = job, .partition = partition, .counts = job->desc};
    JobDesc *counts = &details->counts;
    details->cpu_source = counts->cpus_per_task ? SOURCE_REQUEST : SOURCE_DEFAULT;
    counts->cpus_per_task = number_max(counts->cpus_per_task, 1);
    if (!counts->tasks_per_core && job->cluster->one_task_per_core)
        counts->tasks_per_core = 1;
    if (job->listed.count || job->excluded.count) {
        details->permitted = hostlist_intersect(job->arena, &job->permitted, &partition->hosts);
        details->excluded = hostlist_intersect(job->arena, &job->excluded, &partition->hosts);
    }
    details->least_cpus_per_node = counts->cpus_per_node;
    /* --exclusive=user and its like still share nodes. */
    details->exclusive = (request_has(job->request, OPT_EXCLUSIVE) &&
                          !request_text(job->request, OPT_EXCLUSIVE).len) ||
                         reserves_own_cores(job);
    details->whole_nodes = details->exclusive || partition->exclusive || job->made_exclusive ||
                           job->select == SELECT_LINEAR;

    if (counts->max_nodes > counts->min_nodes)
        counts->max_nodes = number_max(
            counts->min_nodes, number_min(counts->max_nodes, limit_on_node_count(details).limit));
    choose_memory(details);
    if (admitted && partition->memory.max_per_cpu)
        apply_cpu_ceiling(details, partition->memory.max_per_cpu);
    if (job->select != SELECT_CONS_TRES)
        return;
    if (job_desc_gpus(counts))
        apply_gpu_defaults(details);
    VEC_EACH (gres, counts->gres)
        if (gres->per_job && !details->job_gres)
            details->job_gres = gres;
}

int64_t details_threads(const JobDetails *details, const NodeClass *class)
{
    const JobDesc *counts = &details->counts;
    int64_t threads = node_threads(class);
    if (details->job->cluster->one_task_per_core && details->gpu_cpus_per_node)
        return threads;
    if (counts->tasks_per_core)
        threads = number_min(threads, number_times(counts->tasks_per_core, counts->cpus_per_task));
    return counts->threads_per_core ? number_min(threads, counts->threads_per_core) : threads;
}
