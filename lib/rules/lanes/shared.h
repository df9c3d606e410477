/* What the lane rules share. */
#ifndef RULES_LANES_SHARED_H
#define RULES_LANES_SHARED_H

#include "lane/model.h"

#define CRYOSPARC_EXAMPLE(bad_lines, good_lines)                                                   \
    {                                                                                              \
        .bad = bad_lines "{{ run_cmd }}\n", .good = good_lines "{{ run_cmd }}\n",                  \
        .path = "cluster_script.sh"                                                                \
    }

/* Whether the running rule has reported this place in the template, for another job. */
bool lane_reported(const Lint *lint, Span place);

/* Looks at one option of one job. `place` is the option in the template. */
typedef void OptionCheck(Lint *lint, const LaneJob *job, const Argument *argument, Span place);

/* Calls `check` for each of Slurm's options in each job, until it reports the option's place. */
void lane_check_options(Lint *lint, OptionCheck *check);

/* The inside of the first {{ tag }} in the option's value; empty if there is none. */
Str lane_expression(const Lint *lint, const LaneJob *job, const Argument *argument);

/* Whether the line starts with a #, as a comment or a directive does. */
bool is_in_comment_line(Str text, size_t offset);

#endif
