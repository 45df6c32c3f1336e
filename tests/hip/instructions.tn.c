/* Kernels that never run: instructions.sh reads their machine code. */
#include <tenon/kernel.h>

TN_KERNEL(sine, (int64_t n, TN_GLOBAL double *x))
{
    TN_FOR(i, n)
        x[i] = tn_sin(x[i]);
}

TN_KERNEL(axpy, (int64_t n, double a, TN_GLOBAL const double *x, TN_GLOBAL double *y))
{
    TN_FOR(i, n)
        y[i] = a * x[i] + y[i];
}

TN_KERNEL(buffer_atomics, (int64_t n, TN_GLOBAL int32_t *narrow, TN_GLOBAL uint64_t *wide,
                           TN_GLOBAL float *single, TN_GLOBAL double *twice))
{
    TN_FOR(i, n) {
        tn_atomic_min(narrow + i / 2, (int32_t)i);
        tn_atomic_max(wide + i / 2, (uint64_t)i);
        tn_atomic_add(single + i / 2, 1.0F);
        tn_atomic_add(twice + i / 2, 1.0);
        tn_atomic_and(narrow + i / 3, (int32_t)i);
        tn_atomic_or(wide + i / 3, (uint64_t)i);
        tn_atomic_xor(narrow + i / 4, (int32_t)i);
        tn_atomic_min(single + i / 3, (float)i);
        tn_atomic_max(twice + i / 3, (double)i);
        tn_atomic_exchange(wide + i / 4, (uint64_t)i);
    }
}

TN_KERNEL(shared_atomics, (int64_t n, TN_GLOBAL int32_t *x))
{
    TN_SHARED int32_t least[8];
    TN_GROUPS(g, n) {
        TN_ITEMS(i, 8)
            least[i] = INT32_MAX;
        tn_barrier();
        TN_ITEMS(i, 64)
            tn_atomic_min(least + i % 8, x[64 * g + i]);
        tn_barrier();
        TN_ITEMS(i, 8)
            x[64 * g + i] = least[i];
    }
}

TN_KERNEL(wide, (int64_t n, TN_GLOBAL float *x))
{
    TN_SHARED float tile[4 * 64];
    TN_GROUPS(g, n) {
        TN_ITEMS(i, 64) {
            float own[4];
            tn_load4(own, x + 4 * (64 * g + i));
            tn_store4(tile + 4 * i, own);
        }
        tn_barrier();
        TN_ITEMS(i, 64) {
            float own[4];
            tn_load4(own, tile + 4 * (63 - i));
            tn_store4(x + 4 * (64 * g + i), own);
        }
    }
}

/* The receipt is this kernel's only store of eight bytes. */
TN_KERNEL(total, (int64_t n, TN_GLOBAL const int32_t *x, TN_RESULT(int32_t) result))
{
    int32_t sum = 0;
    TN_FOR(i, n)
        sum += x[i];
    tn_reduce_sum(result, sum);
}

TN_KERNEL(group_size, (TN_GLOBAL int32_t * y))
{
    TN_FOR(i, 1)
        y[i] = (int32_t)TN_ITEM_COUNT;
}

/* Code for one backend may keep an item's value in its thread. */
#ifdef TN_BACKEND_HIP
TN_KERNEL(own_item, (TN_GLOBAL int32_t * y))
{
    TN_GROUPS(g, 1) {
        int32_t kept = 0;
        TN_ITEMS(i, 512)
            kept = y[511 - i];
        tn_barrier();
        TN_ITEMS(i, 512)
            y[i] = kept;
    }
}
#endif
