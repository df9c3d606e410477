#ifndef SBGEN_REQUEST_H
#define SBGEN_REQUEST_H

#include "sbgen/lint.h"

#endif
