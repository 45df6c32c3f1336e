/* Threads keep state that does not show: a value that is put back, a parameter that is clamped, a
 * cache, Neumaier's sum, and a product that is summed as logarithms.
 * launch: items
 * gives: 0 6 12 r=499500 q=2 */
#include <tenon/kernel.h>

TN_KERNEL(k, (int64_t n, TN_GLOBAL double *y, TN_RESULT(double) r, TN_RESULT(double) q))
{
    double step = 2, limit = 7, cached = 0, sum = 0, lost = 0, product = 1;
    int64_t key = -1;
    TN_FOR(i, n) {
        const double term = (double)i, next = sum + term, saved = step;
        lost += fabs(sum) >= fabs(term) ? (sum - next) + term : (term - next) + sum;
        sum = next;
        product *= i == 500 ? 4 : 1;

        if (key != i / 8) {
            key = i / 8;
            cached = (double)key;
        }
        limit = tn_min(limit, 3.0);
        step *= term;
        y[i] = step * limit + cached;
        step = saved;
    }
    tn_reduce_sum(r, sum + lost);
    tn_reduce_sum(q, log2(product));
}
