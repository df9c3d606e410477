#ifndef SBGEN_CLUSTER_CHECK_H
#define SBGEN_CLUSTER_CHECK_H

#include "sbgen/lint.h"

#endif
