#include "sbgen/core.h"

const char *sbgen_version(void)
{
    return SBGEN_VERSION;
}
