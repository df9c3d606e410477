/* Saved output of scontrol, squeue and sacct, and bare reasons, read a line at a time. */
#ifndef WHY_LISTING_H
#define WHY_LISTING_H

#include "why/inquiry.h"

enum {
    RECORD_MOST_BYTES = 64 * 1024, /* the rest of a record is passed over */
    PASTED_MOST_LINES = 32,        /* rows are recognised without their header only this far down */
};

/* A listing can start at a line that holds one of these. Ends with NULL. */
extern const char *const listing_phrases[];

typedef struct {
    Str name;
    Span columns; /* under the row of dashes; empty without one */
} Column;

typedef struct {
    Inquiry *inquiry;
    const char *name;
    Buf record;          /* the lines so far of an scontrol record */
    Arena *header;       /* holds `columns`; made on first use, like `row` */
    Arena *row;          /* holds `job` */
    VEC(Column) columns; /* of the sacct table being read */
    bool has_bars;
    ConfLine job; /* its last job, which the rows of steps add to */
} Listing;

/* Returns whether the next line is wanted too. */
bool listing_read_line(Listing *listing, Str line, size_t number, bool is_only_line);
void listing_end(Listing *listing);

#endif
