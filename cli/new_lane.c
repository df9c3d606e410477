#include "new_lane.h"

#include <stdio.h>

/* One file is printed unless there is a path for it; two are always written. */
static sbgen_status deliver(const sbgen_lane *lane, const char *path, bool force,
                            sbgen_error *error)
{
    if (sbgen_lane_file_count(lane) == 1) {
        if (path)
            return sbgen_lane_write(lane, path, force, error);
        fputs(sbgen_lane_file_text(lane, 0), stdout);
        return SBGEN_OK;
    }
    sbgen_status status = sbgen_lane_write(lane, path ? path : ".", force, error);
    for (size_t i = 0; status == SBGEN_OK && i < sbgen_lane_file_count(lane); i++)
        fprintf(stderr, "sbgen: wrote %s\n", sbgen_lane_file_name(lane, i));
    return status;
}

int write_lane(sbgen_request *request, const char *path, bool force)
{
    sbgen_lane *lane;
    sbgen_error error;
    sbgen_status status = sbgen_lane_new(&lane, request, &error);
    if (status == SBGEN_OK)
        status = deliver(lane, path, force, &error);
    for (size_t i = 0; status == SBGEN_OK && sbgen_lane_note(lane, i); i++)
        fprintf(stderr, "sbgen: note: %s\n", sbgen_lane_note(lane, i));
    sbgen_lane_free(lane);
    if (status == SBGEN_OK)
        return EXIT_CLEAN;
    complain("%s", error.message);
    return status == SBGEN_ERROR_REFUSED ? EXIT_FINDINGS : EXIT_TROUBLE;
}
