#include <tenon/kernel.h>

TN_KERNEL(overridden, (int64_t n, int32_t factor, TN_GLOBAL int32_t *x))
{
    for (long i = get_global_id(0); i < n; i += get_global_size(0))
        x[i] = factor * popcount(x[i]);
}
