/* The fixed words that options take, such as --mail-type's END. */
#ifndef SLURM_KEYWORD_H
#define SLURM_KEYWORD_H

#include "slurm/option.h"

/* Those worth offering to a user, in any release; none for most options. */
StrList keywords_of(Arena *arena, OptionId id);
/* Whatever its letter case. */
bool keyword_is_known(OptionId id, Str word, Release *release);

#endif
