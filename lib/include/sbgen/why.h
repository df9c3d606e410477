#ifndef SBGEN_WHY_H
#define SBGEN_WHY_H

#include "sbgen/lint.h"

#endif
