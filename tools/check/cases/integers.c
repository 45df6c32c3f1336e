/* 64-bit integers, which many devices make of narrower instructions. */
#include "case.h"

static void widening_keeps_the_sign(check_run *run)
{
    static const int32_t values[] = {INT32_MIN, -8, -7, -1, 0, 1, INT32_MAX};
    static const int64_t expected[][4] = {
        {1, 0, -920350134, INT32_MAX}, {1, 0, -3, INT32_MAX}, {1, 1, -3, INT32_MAX},
        {1, 1, 0, INT32_MAX},          {0, 1, 0, 0},          {0, 1, 0, 0},
        {0, 1, 920350134, 0},
    };
    tenon_kernel *kernel = check_newer_kernel(run, "widen_integers");
    const int64_t count = CHECK_COUNT(values);
    const tenon_buffer answers = check_buffer(run, TENON_I64, 4 * count, NULL);
    CHECK_LAUNCH(run, kernel, tenon_items(count), count,
                 check_buffer(run, TENON_I32, count, values), answers);
    check_holds(run, answers, expected, "comparisons, quotients and shifts");
}

static const check_case cases[] = {
    {"widening_keeps_the_sign", widening_keeps_the_sign, 0, 0},
};

CHECK_TOPIC("integers", cases)
