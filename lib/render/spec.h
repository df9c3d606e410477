/* Job specs: YAML or JSON keyed by sbatch's long option names. See docs/generating.md. */
#ifndef RENDER_SPEC_H
#define RENDER_SPEC_H

#include "render/order.h"

enum {
    SPEC_VERSION = 1
};

/* Whether the text is a job script rather than a spec. */
bool is_job_script(const char *path, Str text);

/* A mistake fails with the file, line and key. */
Wishes spec_read(const Order *order, const char *path, Str text);

#endif
