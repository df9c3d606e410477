/* Lists of GRES and other trackable resources: "gpu:a100:2,VramPerGpu:25G". */
#ifndef SLURM_TRES_H
#define SLURM_TRES_H

#include "base/span.h"

typedef struct {
    Str name;      /* "gpu" also for --gpus=2 and its relatives; without "gres/" or "gres:" */
    Str type;      /* empty when untyped */
    int64_t count; /* with its suffix multiplied out; 1 when none was written */
    bool has_count, has_suffix;
    Span place; /* of the item, within the value's text */
} Tres;

typedef VEC(Tres) TresList;

#endif
