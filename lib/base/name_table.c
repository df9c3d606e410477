#include "base/name_table.h"

/* A binary search either guesses its branches or waits for each load in turn. Counting how many of
 * several keys are smaller does neither. */
enum {
    WAYS = 4
};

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
    for (size_t step; (step = count / WAYS); count -= (WAYS - 1) * step) {
        size_t stride = step * row_size, below = 0;
        for (size_t way = 1; way < WAYS; way++)
            below += row_key(row + way * stride - row_size) < key;
        row += below * stride;
    }
    for (; count > 1; count--)
        row += row_size & -(size_t)(row_key(row) < key);
    for (; row < end && row_key(row) == key; row += row_size)
        if (str_equal(*(const Str *)row, name))
            return row;
    return NULL;
}
