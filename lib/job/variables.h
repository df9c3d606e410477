/* The values of SLURM_* variables that a job's options settle. */
#ifndef JOB_VARIABLES_H
#define JOB_VARIABLES_H

#include "job/request.h"
#include "script/body/body.h"

JobVariables job_variables(const Job *job);

#endif
