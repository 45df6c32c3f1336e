#include <tenon/kernel.h>

TN_KERNEL(replaced, (int64_t n, TN_GLOBAL int32_t *x))
{
    for (long i = get_global_id(0); i < n; i += get_global_size(0))
        x[i] = max(popcount((int)i), 1);
}
