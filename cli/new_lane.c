#include "new_lane.h"

#include <stdio.h>
#include <string.h>

/* One file is printed unless there is a path for it; two are always written. */
static int deliver(const sbgen_lane *lane, const char *path, bool force, bool must_print)
{
    size_t count = sbgen_lane_file_count(lane);
    if (count == 1 && !path)
        return print_script(sbgen_lane_file_text(lane, 0), strlen(sbgen_lane_file_text(lane, 0)));
    if (must_print)
        return complain(
            "this lane has %zu files, so it cannot go to stdout. Give --write a directory", count);
    sbgen_error error;
    if (sbgen_lane_write(lane, path ? path : ".", force, &error) != SBGEN_OK)
        return complain_of_failure(&error);
    for (size_t i = 0; count > 1 && i < count; i++)
        complain("wrote %s%s%s", sbgen_lane_file_name(lane, i), path ? " in " : "",
                 path ? path : "");
    return EXIT_CLEAN;
}

int write_lane(sbgen_request *request, const char *path, bool force, bool must_print)
{
    sbgen_lane *lane;
    sbgen_error error;
    if (sbgen_lane_new(&lane, request, &error) != SBGEN_OK)
        return complain_of_failure(&error);
    int status = deliver(lane, path, force, must_print);
    for (size_t i = 0; status == EXIT_CLEAN && sbgen_lane_note(lane, i); i++)
        print_wrapped(stderr, "sbgen: note: ", sbgen_lane_note(lane, i), 2);
    sbgen_lane_free(lane);
    return status;
}
