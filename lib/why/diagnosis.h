/* The causes that an inquiry ends in. */
#ifndef WHY_DIAGNOSIS_H
#define WHY_DIAGNOSIS_H

#include "why/inquiry.h"

typedef struct {
    const Entry *entry;       /* NULL for a finding in the script that no message points to */
    const Sighting *sighting; /* the first */
    const KnownJob *job;      /* NULL when unknown */
    Str name, summary, explanation;
    StrList evidence, suspects, changes;
    StrList other_jobs;
    sbgen_waiting waiting;
} Cause;

typedef VEC(Cause) Causes;

/* What stands behind the public sbgen_diagnosis. */
typedef struct sbgen_diagnosis {
    Arena *arena;
    Str subject; /* what was asked about */
    Causes causes;
    StrList notes;
    sbgen_cause *published;
} Diagnosis;

Causes inquiry_conclude(Inquiry *inquiry);

/* What the rules find in the script and the cluster's files, worked out on first use. */
typedef struct {
    Inquiry *inquiry;
    FindingList in_script, in_configuration;
    bool has_configuration;
} Findings;

Findings findings_for(Inquiry *inquiry);
/* Adds those that the cause's entry points to. True if one of them settles the cause. */
bool findings_support(Findings *findings, Cause *cause);
/* Adds a cause for each error or warning in the script that supports none of the others. */
void findings_add_causes(const Findings *findings, Causes *causes);

/* Text, coloured text or JSON. */
Str diagnosis_format(Arena *arena, const Diagnosis *diagnosis, sbgen_format format);

#endif
