/* #PBS and #BSUB lines, which sbatch turns into options of its own. */
#ifndef SCRIPT_FOREIGN_H
#define SCRIPT_FOREIGN_H

#include "script/header.h"

static inline bool is_foreign_directive(Str line)
{
    return str_starts(line, "#PBS") || str_starts(line, "#BSUB");
}

/* Fills header->foreign. Such lines count even below commands; #BSUB hides #PBS. */
void foreign_read(Arena *arena, Header *header, Str text, Release *release);
/* Whether sbatch gives up on one of them, so that the others never take effect. */
bool foreign_is_refused(const Header *header);

#endif
