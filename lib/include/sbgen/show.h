#ifndef SBGEN_SHOW_H
#define SBGEN_SHOW_H

#include "sbgen/lint.h"

#endif
