/* Which grammar each option's value has. */
#ifndef SLURM_VALUE_H
#define SLURM_VALUE_H

#include "slurm/option.h"
#include "slurm/tres.h"

/* The fields are those of a Setting. */
typedef struct {
    int64_t number, maximum;
    TresList tres;
} Value;

/* False when Slurm refuses the text on any cluster. Free text always passes. */
bool value_parse(Arena *arena, OptionId id, Str text, Release *release, Value *value);

#endif
