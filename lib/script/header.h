/* A script's header, as sbatch reads it. */
#ifndef SCRIPT_HEADER_H
#define SCRIPT_HEADER_H

#include "slurm/argument.h"

typedef struct {
    ArgumentList arguments;
    Span span; /* from its first live directive to the end of the last one's line, with the LF;
                  with no directive, empty and just below the shebang */
} HeaderComponent;

typedef struct Header {
    Str interpreter;                 /* the shebang line after "#!"; empty without one */
    VEC(HeaderComponent) components; /* one, or those of a heterogeneous job */
    size_t body_start;               /* of the first line that ends the header */
} Header;

const Header *header_read(Arena *arena, Str text, Release *release);

#endif
