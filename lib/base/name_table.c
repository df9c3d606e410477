#include "base/name_table.h"

/* A binary search either guesses its branches or waits for each load in turn. Counting the smaller
 * keys, first of whole groups of rows and then within one, does neither. */
enum {
    GROUP_ROWS = 12
};

static uint64_t sort_key(Str name)
{
    return __builtin_bswap64(str_first_bytes(name));
}

static uint64_t row_key(const char *row)
{
    return sort_key((Str){((const Str *)row)->ptr, sizeof(uint64_t)});
}

static size_t count_below(uint64_t key, const char *row, size_t count, size_t stride)
{
    size_t below = 0;
    for (size_t i = 0; i < count; i++)
        below += row_key(row + i * stride) < key;
    return below;
}

const void *name_table_find(const void *rows, size_t count, size_t row_size, Str name)
{
    const char *row = rows, *end = row + count * row_size;
    uint64_t key = sort_key(name);
    if (count >= GROUP_ROWS) {
        size_t group_size = GROUP_ROWS * row_size;
        size_t first = GROUP_ROWS * count_below(key, row + group_size - row_size,
                                                count / GROUP_ROWS, group_size);
        row += (first < count - GROUP_ROWS ? first : count - GROUP_ROWS) * row_size;
        row += count_below(key, row, GROUP_ROWS, row_size) * row_size;
    } else {
        row += count_below(key, row, count, row_size) * row_size;
    }
    for (; row < end && row_key(row) == key; row += row_size)
        if (str_equal(*(const Str *)row, name))
            return row;
    return NULL;
}
