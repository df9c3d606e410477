#ifndef SBGEN_SUBMIT_H
#define SBGEN_SUBMIT_H

#include "sbgen/lint.h"

#endif
