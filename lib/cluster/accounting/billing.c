#include "cluster/accounting/billing.h"

#include "cluster/field.h"

enum {
    UNIT_STEP = 1024
};

/* "0.25G" is a quarter for each GiB. Memory is counted in MiB, and burst buffers likewise. */
static bool parse_weight(Str resource, Str text, double *weight)
{
    static const char units[] = "kmgtp";
    if (!field_take_decimal(&text, weight))
        return false;
    const char *unit = text.len && *text.ptr ? strchr(units, to_lower(*text.ptr)) : NULL;
    bool is_size = str_is(resource, "mem") || str_starts(resource, "bb/");
    for (const char *step = units + (is_size ? 2 : 0); unit && step <= unit; step++)
        *weight /= UNIT_STEP;
    return unit || !text.len;
}

int64_t billing_units(Arena *arena, const Cluster *cluster, const Partition *partition,
                      ResourceAmount *amount_of, const void *job)
{
    if (!partition->billing_weights.count)
        return amount_of(job, STR("cpu"));
    double largest = 0, sum = 0;
    VEC_EACH (item, partition->billing_weights) {
        Str resource, text;
        double weight;
        if (!str_cut(str_lower(arena, *item), '=', &resource, &text) ||
            !parse_weight(resource, text, &weight))
            return AMOUNT_UNKNOWN;
        int64_t amount = weight <= 0 || str_is(resource, "billing") ? 0 : amount_of(job, resource);
        if (amount == AMOUNT_UNKNOWN)
            return AMOUNT_UNKNOWN;
        double units = weight * (double)amount;
        bool competes = str_starts(resource, "gres/")
                            ? cluster->billing == BILLING_LARGEST
                            : cluster->billing != BILLING_SUM &&
                                  str_is_any(resource, WORDS("cpu", "mem", "node"));
        if (!competes)
            sum += units;
        else if (units > largest)
            largest = units;
    }
    return largest + sum < (double)NO_LIMIT ? (int64_t)(largest + sum) : NO_LIMIT;
}
