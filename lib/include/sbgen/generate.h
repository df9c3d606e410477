#ifndef SBGEN_GENERATE_H
#define SBGEN_GENERATE_H

#include "sbgen/lint.h"

#endif
