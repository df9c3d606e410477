#ifndef SBGEN_LANE_H
#define SBGEN_LANE_H

#include "sbgen/lint.h"

#endif
