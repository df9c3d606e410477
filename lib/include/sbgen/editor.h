#ifndef SBGEN_EDITOR_H
#define SBGEN_EDITOR_H

#include "sbgen/lint.h"

#endif
