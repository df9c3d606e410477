/* Arithmetic on counts that users supply, which saturates instead of overflowing. */
#ifndef BASE_NUMBER_H
#define BASE_NUMBER_H

#include <inttypes.h>
#include <stddef.h>

/* For sorting. */
static inline int compare_sizes(size_t a, size_t b)
{
    return (a > b) - (a < b);
}

static inline int compare_numbers(int64_t a, int64_t b)
{
    return (a > b) - (a < b);
}

static inline int64_t number_min(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t number_max(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline int64_t number_add(int64_t a, int64_t b)
{
    int64_t sum;
    return __builtin_add_overflow(a, b, &sum) ? (a < 0 ? INT64_MIN : INT64_MAX) : sum;
}

static inline int64_t number_times(int64_t a, int64_t b)
{
    int64_t product;
    if (__builtin_mul_overflow(a, b, &product))
        return (a < 0) != (b < 0) ? INT64_MIN : INT64_MAX;
    return product;
}

/* For a >= 0 and b > 0. */
static inline int64_t number_divide_up(int64_t a, int64_t b)
{
    return a / b + (a % b != 0);
}

/* To a multiple of `unit`. */
static inline int64_t number_round_up(int64_t count, int64_t unit)
{
    return number_times(number_divide_up(count, unit), unit);
}

#endif
