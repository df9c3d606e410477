/* Deciding what becomes of a call of sbatch. */
#ifndef SUBMIT_SUBMISSION_H
#define SUBMIT_SUBMISSION_H

#include "lint/lint.h"
#include "sbgen/submit.h"
#include "submit/call.h"

typedef struct sbgen_submission {
    Arena *arena;
    SbatchCall call;
    const char *const *arguments; /* for sbatch */
    bool has_copy;
    const Context *context; /* this and the report are NULL until a script has been checked */
    const Report *report;
    Buf remarks;
} Submission;

sbgen_decision submission_check(Submission *submission, sbgen_options options,
                                sbgen_fix_safety fix);

#endif
