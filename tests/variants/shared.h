/* What the kernels of these suites share with the host. */
#ifndef TESTS_VARIANTS_SHARED_H
#define TESTS_VARIANTS_SHARED_H

#include <tenon/kernel.h>

TN_STRUCT(sheet, (int16_t margin; int32_t size[2];));

TN_FN int32_t change(int32_t x, int64_t i, int64_t j, int64_t k)
{
    return 3 * x + (int32_t)(1 + i + 17 * j + 301 * k);
}

#endif
