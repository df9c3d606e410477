/* Which NodeName line each record of saved output describes. */
#ifndef RULES_CONFIGURATION_RUNNING_MATCH_H
#define RULES_CONFIGURATION_RUNNING_MATCH_H

#include "rules/configuration/files.h"

/* Nodes of one NodeName line that the same records describe. */
typedef struct {
    const NodeDefinition *node; /* NULL when slurm.conf lacks them */
    Hostlist hosts;
    ConfLines records;
} Match;

typedef VEC(Match) Matches;

Matches match_records(Arena *arena, const SlurmFiles *files, const ConfLines *records);
/* From the first record that has the key. */
Item running_item(const Match *match, const char *key);

#endif
