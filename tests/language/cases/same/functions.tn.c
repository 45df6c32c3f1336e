/* Each part of kernel/functions.h and kernel/random.h, so that run-time compilers read them too. The
 * source has short macros of its own, and a function with one of their names.
 * launch: groups 1 32
 * gives: 6 0.5 1 3 60 4 -1 6 -2 7 1713891541 */
#define N 4
#define seed 0
#include <tenon/kernel.h>
#define x 0
#include <tenon/kernel/random.h>

TN_FN int tn_ctz(int wrong_on_purpose)
{
    return wrong_on_purpose - 4;
}

TN_KERNEL(k, (int64_t n, TN_GLOBAL double *y))
{
    TN_SHARED float tile[N], low[1];
    TN_SHARED uint32_t flags[1];
    TN_GROUPS(g, 1) {
        TN_ITEMS(i, 1) {
            const float own[N] = {0, 1, 2, 3};
            tn_store4(tile, own);
            flags[0] = 1;
            low[0] = 0;
        }
        tn_barrier();
        TN_ITEMS(i, 3) {
            tn_atomic_xor(flags, 1U << i);
            tn_atomic_min(low, -tile[i]);
        }
        tn_barrier();
        TN_ITEMS(i, 1) {
            float own[N];
            double pair[2] = {0, tn_rsqrt((double)n / 250)}, sine;
            tn_random dice = tn_make_random(seed, x);
            tn_load4(own, tile);
            TN_UNROLL_BY(N / 2)
            for (int j = 0; j < N; ++j) {
                tn_assert(own[j] >= 0);
                pair[0] += own[j];
            }
            tn_store2(y, pair);
            tn_sincos(y[999], &sine, &y[2]);
            y[3] = tn_popcount(n - 993) + sine;
            y[4] = tn_clz(8ULL);
            y[5] = tn_ctz(8);
            y[6] = (double)tn_mul_hi(-n, 1LL);
            y[7] = flags[0];
            y[8] = low[0];
            tn_atomic_exchange(&y[9], 7);
            y[10] = tn_random_uint32(&dice);
        }
    }
}
