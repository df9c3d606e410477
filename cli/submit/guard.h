/* Surviving a fault in sbgen itself, so that the job is still handed over. */
#ifndef SUBMIT_GUARD_H
#define SUBMIT_GUARD_H

#include <stdbool.h>

/* Runs `work`. False if it crashed, or was still running after `seconds` (0: no limit); the heap
 * cannot be trusted after that. Signal handling is left as it was found, for sbatch to inherit. */
bool run_guarded(void (*work)(void *), void *argument, unsigned seconds);

#endif
