/* How slurm.conf and gres.conf compare on one GRES of one node. Each has one fault at most. */
#ifndef RULES_CONFIGURATION_GRES_TALLY_H
#define RULES_CONFIGURATION_GRES_TALLY_H

#include "rules/configuration/files.h"

typedef enum {
    TALLY_SOUND,
    TALLY_CONFLICT,     /* the lines cannot stand together; `conflict` says why */
    TALLY_NO_LINE,      /* gres.conf has nothing for the node */
    TALLY_NO_FILES,     /* a device has no File */
    TALLY_WRONG_TYPE,   /* no line has `type` */
    TALLY_TOO_FEW,      /* `found` is below `wanted`, of `type` if there is one */
    TALLY_TOO_MANY,     /* or above it */
    TALLY_TYPE_DROPPED, /* only gres.conf has a type */
} TallyFault;

typedef struct {
    const GresView *view;
    Str name, type;
    Item declared;        /* the node's Gres, or else its name */
    const GresLine *line; /* the one at fault, or else the first; NULL without one */
    int64_t wanted, found;
    TallyFault fault;
    const char *conflict;
    bool is_doubtful; /* the lines name no node, so the file may be another node's own */
} GresTally;

typedef void TallyReporter(Lint *lint, const GresTally *tally);

/* Calls `report` for each GRES of each node that has this fault. */
void gres_tally_each(Lint *lint, TallyFault fault, TallyReporter *report);

/* shard and mps, whose lines name the GPUs that they divide. */
bool is_shared_gres(Str name);

#endif
