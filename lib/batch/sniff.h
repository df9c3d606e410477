/* Telling what a file is that was only found in a folder. */
#ifndef BATCH_SNIFF_H
#define BATCH_SNIFF_H

#include "lint/lint.h"

enum {
    SNIFF_BYTES = 64 * 1024
};

/* From its name and first SNIFF_BYTES: whether it is to be linted at all. */
bool sniff_is_wanted(const Source *file);

/* Whether its directives may all be text that it writes into other scripts. */
bool sniff_may_be_generator(const FileReport *file);

#endif
