#include "base/name_table.h"

static uint64_t sort_key(Str name)
{
    return __builtin_bswap64(str_first_bytes(name));
}

static uint64_t row_key(const char *row)
{
    return sort_key((Str){((const Str *)row)->ptr, sizeof(uint64_t)});
}

const void *name_table_find(const void *rows, size_t count, size_t row_size, Str name)
{
    const char *row = rows, *end = row + count * row_size;
    uint64_t key = sort_key(name);
    /* The steps do not depend on the name, so the search has no branch to guess. */
    for (size_t half; (half = count / 2); count -= half)
        row += half * row_size & -(size_t)(row_key(row + (half - 1) * row_size) < key);
    for (; row < end && row_key(row) == key; row += row_size)
        if (str_equal(*(const Str *)row, name))
            return row;
    return NULL;
}
