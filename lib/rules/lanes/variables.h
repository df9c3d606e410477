/* cryoSPARC's custom variables. */
#ifndef RULES_LANES_VARIABLES_H
#define RULES_LANES_VARIABLES_H

#include "lane/model.h"

/* Whether rendering fails at a place where it would not if the custom values were numbers. */
bool lane_fails_on_strings(const LaneJob *job);

#endif
