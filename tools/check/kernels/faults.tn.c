#include "shared.h"

TN_KERNEL(refuse_nonzero, (int64_t n, TN_GLOBAL const int32_t *x, TN_RESULT(int64_t) fault))
{
    int64_t first = INT64_MAX;
    TN_FOR(i, n) {
        if (x[i] != 0)
            first = tn_min(first, i);
    }
    TN_REDUCE(fault, first, tn_min) {
        if (first != INT64_MAX)
            tn_result_raise(fault, first);
    }
}
