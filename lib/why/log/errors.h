/* The errors of one log that the catalogue does not explain: the first few, and the last. */
#ifndef WHY_LOG_ERRORS_H
#define WHY_LOG_ERRORS_H

#include "why/evidence.h"

enum {
    MOST_ERRORS_KEPT = 4,
    NEARBY_LINES = 20, /* of vague complaints, only the last group that is this close counts */
};

/* Each has an arena of its own, so that replacing it frees its memory. */
typedef struct {
    Arena *arena;
    Match *match;
    size_t survived_until; /* as LogMarks had it at this error */
} KeptError;

typedef struct {
    KeptError items[MOST_ERRORS_KEPT];
    size_t count, last_line;
} ErrorList;

/* Takes the error, unless it repeats one. What is left in `*error` can be reused. */
void error_list_add(ErrorList *list, KeptError *error);
/* Something else failed, and the job had survived the lines before `survived_until`. */
void error_list_note_failure(ErrorList *list, size_t survived_until);

#endif
