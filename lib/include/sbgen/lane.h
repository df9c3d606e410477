/* Writing the script templates of cryoSPARC and RELION. The functions of sbgen/lint.h check them.
 */
#ifndef SBGEN_LANE_H
#define SBGEN_LANE_H

#include "sbgen/generate.h"

/* The files that connect a tool to a cluster. */
typedef struct sbgen_lane sbgen_lane;

/* Whether the request's template is "cryosparc" or "relion", and so one for sbgen_lane_new rather
 * than for sbgen_request_render. */
SBGEN_API bool sbgen_request_is_lane(const sbgen_request *request);

/* Makes the files for the request's cluster, options and parameters. They are linted first, and
 * any error or warning is an SBGEN_ERROR_REFUSED. The lane does not depend on the request. */
SBGEN_API sbgen_status sbgen_lane_new(sbgen_lane **lane, const sbgen_request *request,
                                      sbgen_error *error);
SBGEN_API void sbgen_lane_free(sbgen_lane *lane);

/* Two for cryoSPARC, one for RELION. */
SBGEN_API size_t sbgen_lane_file_count(const sbgen_lane *lane);
/* A file's usual name, and its text. NULL past the end. */
SBGEN_API const char *sbgen_lane_file_name(const sbgen_lane *lane, size_t index);
SBGEN_API const char *sbgen_lane_file_text(const sbgen_lane *lane, size_t index);
/* What is left for the administrator to do. NULL past the end. */
SBGEN_API const char *sbgen_lane_note(const sbgen_lane *lane, size_t index);

/* Writes the files into the folder `path`, which is made if it is missing. For a lane of one file,
 * `path` may be the file. If any exists already, none is written unless `overwrite` is set. */
SBGEN_API sbgen_status sbgen_lane_write(const sbgen_lane *lane, const char *path, bool overwrite,
                                        sbgen_error *error);

#endif
