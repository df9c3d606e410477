/* What an srun line asks for. */
#ifndef JOB_STEP_H
#define JOB_STEP_H

#include "job/request.h"
#include "script/body/body.h"

/* Its own options only: what it inherits is in the job's request. */
const Request *step_request(Arena *arena, const Command *step, Release *release);

#endif
