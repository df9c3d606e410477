#include "slurm/value.h"

#include "slurm/array.h"
#include "slurm/count.h"
#include "slurm/duration.h"
#include "slurm/memory.h"

static bool parse_tres(Arena *arena, Str text, TresSyntax syntax, Release *release, Value *value)
{
    bool valid = tres_parse(arena, text, syntax, release, &value->tres);
    value->number = tres_total(&value->tres, STR("gpu"));
    return valid;
}

bool value_parse(Arena *arena, OptionId id, Str text, Release *release, Value *value)
{
    *value = (Value){0};
    switch (id) {
    case OPT_CORES_PER_SOCKET:
    case OPT_CPUS_PER_GPU:
    case OPT_CPUS_PER_TASK:
    case OPT_MINCPUS:
    case OPT_NTASKS:
    case OPT_NTASKS_PER_CORE:
    case OPT_NTASKS_PER_GPU:
    case OPT_NTASKS_PER_NODE:
    case OPT_NTASKS_PER_SOCKET:
    case OPT_NTASKS_PER_TRES:
    case OPT_SOCKETS_PER_NODE:
    case OPT_THREADS_PER_CORE:
    case OPT_THREAD_SPEC:
    case OPT_SEGMENT:
        return count_parse(text, release, &value->number);
    case OPT_CORE_SPEC:
        return integer_parse(text, &value->number);
    case OPT_NODES:
        return node_count_parse(text, release, &value->number, &value->maximum);
    case OPT_MEM:
    case OPT_MEM_PER_CPU:
    case OPT_MEM_PER_GPU:
    case OPT_TMP:
        return memory_parse(text, &value->number);
    case OPT_TIME:
    case OPT_TIME_MIN:
        if (!duration_parse(text, &value->number))
            return false;
        value->number = value->number ? value->number : TIME_UNLIMITED;
        return true;
    case OPT_GRES:
        return parse_tres(arena, text, TRES_OF_GRES, release, value);
    case OPT_GPUS:
    case OPT_GPUS_PER_NODE:
    case OPT_GPUS_PER_SOCKET:
    case OPT_GPUS_PER_TASK:
        return parse_tres(arena, text, TRES_OF_GPUS, release, value);
    case OPT_TRES_PER_TASK:
        return parse_tres(arena, text, TRES_PER_TASK, release, value);
    case OPT_ARRAY: {
        JobArray array;
        bool valid = array_parse(arena, text, &array);
        value->number = array.tasks;
        value->maximum = array.highest;
        return valid;
    }
    default:
        return true;
    }
}
