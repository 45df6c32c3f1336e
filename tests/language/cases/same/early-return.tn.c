/* Every thread may return, or branch, round the loops and a reduction.
 * launch: groups 100 10
 * gives: 2 2 0 r=500 */
#include <tenon/kernel.h>

TN_KERNEL(k, (int64_t n, TN_GLOBAL double *y, TN_RESULT(double) r))
{
    if (n < 0)
        return;
    double sum = 0;
    TN_GROUPS(g, n / 20)
        TN_ITEMS(i, 10) sum += y[500 + g * 10 + i] = 1;
    TN_FOR(i, 2) y[i] = 2;
    if (n > 5)
        tn_reduce_sum(r, sum);
}
