/* The #SBATCH lines of a new script. */
#ifndef RENDER_HEADER_H
#define RENDER_HEADER_H

#include "job/normalise/draft.h"

/* "--name=value", quoted so that sbatch reads just that value. Fails when no directive can hold it.
 */
Str header_directive(Arena *arena, const Argument *argument);

/* Appends a line for each option of the draft, grouped and with a comment on what the job gets;
 * then those of `others` that are a plugin's. */
void header_write(Buf *script, const Draft *draft, const ArgumentList *others);

#endif
