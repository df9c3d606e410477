#ifndef SBGEN_CLUSTER_H
#define SBGEN_CLUSTER_H

#include "sbgen/lint.h"

#endif
