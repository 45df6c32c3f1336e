/* Most counts are a sum of products of arguments, such as nx * ny + 1. This is a flat form of
 * those, which a launch evaluates in a few instructions for each factor. */
#ifndef CORE_LANG_SIGNATURE_SUM_H
#define CORE_LANG_SIGNATURE_SUM_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum {
    SUM_MAX_FACTORS = 8
};

/* An int64_t or an int32_t argument. */
typedef struct sum_factor {
    int32_t coefficient; /* of the term that this factor ends; 0 if the term goes on */
    uint16_t offset_bytes;
    bool is_narrow;
} sum_factor;

typedef struct sum {
    int64_t constant;
    uint32_t count;
    sum_factor factors[SUM_MAX_FACTORS];
} sum;

/* False if it overflows. */
static inline bool sum_evaluate(const sum *it, const uint8_t *block, int64_t *value)
{
    int64_t total = it->constant, product = 1;
    for (const sum_factor *each = it->factors; each != it->factors + it->count; ++each) {
        int64_t wide = 0;
        int32_t narrow = 0;
        if (each->is_narrow)
            memcpy(&narrow, block + each->offset_bytes, sizeof narrow);
        else
            memcpy(&wide, block + each->offset_bytes, sizeof wide);
        if (__builtin_mul_overflow(product, each->is_narrow ? narrow : wide, &product))
            return false;
        if (each->coefficient == 0)
            continue;
        if (__builtin_mul_overflow(product, each->coefficient, &product) ||
            __builtin_add_overflow(total, product, &total))
            return false;
        product = 1;
    }
    *value = total;
    return true;
}

#endif
