/* Looking a name up in a constant table, for those on the path of every script. */
#ifndef BASE_NAME_TABLE_H
#define BASE_NAME_TABLE_H

#include "base/str.h"

/* A Str that is padded, so that its first eight bytes can be read as one number. */
// clang-format off
#define NAME_INIT(literal) {"" literal "\0\0\0\0\0\0\0", sizeof(literal) - 1}
// clang-format on

/* Each row starts with its NAME_INIT, and they stand in the order of their bytes. NULL when no row
 * has the name. */
const void *name_table_find(const void *rows, size_t count, size_t row_size, Str name);

#define NAME_TABLE_FIND(rows, name) name_table_find(rows, COUNT_OF(rows), sizeof *(rows), name)

#endif
