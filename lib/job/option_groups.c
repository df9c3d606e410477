#include "job/option_groups.h"

const OptionId gpu_options[] = {OPT_GRES, OPT_GPUS_PER_NODE,   OPT_GPUS_PER_TASK,
                                OPT_GPUS, OPT_GPUS_PER_SOCKET, OPT_NONE};
const OptionId memory_options[] = {OPT_MEM, OPT_MEM_PER_CPU, OPT_MEM_PER_GPU, OPT_NONE};
static const OptionId cpu_options[] = {OPT_CPUS_PER_TASK, OPT_CPUS_PER_GPU, OPT_NONE};

OptionId request_first_of(const Request *request, const OptionId *options)
{
    while (*options && !request_has(request, *options))
        options++;
    return *options;
}

const OptionId *alternatives_of(const Setting *setting)
{
    static const OptionId *const groups[] = {gpu_options, memory_options, cpu_options, NULL};
    OptionId id = setting->argument->option->id;
    LIST_EACH (alternatives, groups)
        if (options_have(*alternatives, id) && (id != OPT_GRES || setting->number))
            return *alternatives;
    return NULL;
}
