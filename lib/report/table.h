/* Text in aligned columns. */
#ifndef REPORT_TABLE_H
#define REPORT_TABLE_H

#include "base/text/paint.h"

typedef struct {
    Arena *arena;
    size_t columns;
    StrList cells; /* row by row, the headings first */
} Table;

/* The headings end with NULL. */
Table table_new(Arena *arena, const char *const *headings);
void table_add(Table *table, Str cell);
/* An empty cell is drawn as "-", and a column that has only those is left out. */
void table_paint(const Painter *painter, const Table *table);

#endif
