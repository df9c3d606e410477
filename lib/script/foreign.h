/* #PBS and #BSUB lines, which sbatch turns into options of its own. */
#ifndef SCRIPT_FOREIGN_H
#define SCRIPT_FOREIGN_H

#include "script/header.h"

/* Fills header->foreign. Such lines count even below commands; #BSUB hides #PBS. */
void foreign_read(Arena *arena, Header *header, Str text, Release *release);
/* Whether sbatch gives up on one of them, so that the others never take effect. */
bool foreign_is_refused(const Header *header);

#endif
