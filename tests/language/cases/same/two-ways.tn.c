/* A pointer that a condition chooses may be another way to the same element of a restrict buffer.
 * launch: items
 * gives: 66 66 */
#include <tenon/kernel.h>

TN_KERNEL(k, (int64_t n, TN_GLOBAL double *TN_RESTRICT y))
{
    TN_GLOBAL double *chosen = n % 2 == 0 ? y : y + n / 2, *first = y;
    TN_FOR(i, n / 2) {
        chosen[i] = 5;
        first[i] += 1;
        first[i] += 10 * chosen[i];
    }
}
