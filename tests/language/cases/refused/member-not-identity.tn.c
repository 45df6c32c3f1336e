/* One member of a struct that is summed does not start at 0.
 * launch: items */
#include <tenon/kernel.h>

typedef struct {
    double sum, count;
} mean;

TN_FN mean join(mean a, mean b)
{
    const mean c = {a.sum + b.sum, a.count + b.count};
    return c;
}

TN_KERNEL(k, (int64_t n, TN_GLOBAL double *y, TN_RESULT(double) r))
{
    mean m = {0, 1}; /* here */
    TN_FOR(i, n) {
        m.sum += y[i];
        m.count += 1;
    }
    TN_REDUCE(r, m, join) tn_result_set(r, m.sum / m.count);
}
