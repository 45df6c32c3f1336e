#include "shared.h"

#define SUMMARISE(T, lowest, highest)                                              \
    TN_KERNEL(summarise_##T, (int64_t n, TN_GLOBAL const T *x, TN_RESULT(T) total, \
                              TN_RESULT(T) minimum, TN_RESULT(T) maximum))         \
    {                                                                              \
        T sum = 0, least = (highest), most = (lowest);                             \
        TN_FOR(i, n) {                                                             \
            sum += x[i];                                                           \
            least = tn_min(least, x[i]);                                           \
            most = tn_max(most, x[i]);                                             \
        }                                                                          \
        tn_reduce_sum(total, sum);                                                 \
        tn_reduce_min(minimum, least);                                             \
        tn_reduce_max(maximum, most);                                              \
    }

#define TOTAL(T)                                                                \
    TN_KERNEL(total_##T, (int64_t n, TN_GLOBAL const T *x, TN_RESULT(T) total)) \
    {                                                                           \
        T sum = tn_from_real(T, 0);                                             \
        TN_FOR(i, n)                                                            \
            sum = tn_add(sum, x[i]);                                            \
        tn_reduce_sum(total, sum);                                              \
    }

SUMMARISE(int64_t, INT64_MIN, INT64_MAX)
SUMMARISE(float, -INFINITY, INFINITY)
TOTAL(uint32_t)
TOTAL(tn_c64)
#if TN_HAS_FP64
SUMMARISE(double, -(double)INFINITY, (double)INFINITY)
TOTAL(tn_c128)
#endif

/* The first of the largest values, and counts by remainder. */
TN_FN check_peak higher_peak(check_peak a, check_peak b)
{
    check_peak peak = a.value > b.value || (a.value == b.value && a.index < b.index) ? a : b;
    for (int r = 0; r < 5; ++r)
        peak.residues[r] = a.residues[r] + b.residues[r];
    return peak;
}

TN_KERNEL(find_peak, (int64_t n, TN_GLOBAL const int32_t *x, TN_RESULT(check_peak) result))
{
    check_peak peak = {INT64_MAX, INT32_MIN, {0}};
    TN_FOR(i, n) {
        check_peak here = {i, x[i], {0}};
        here.residues[(uint32_t)x[i] % 5] = 1;
        peak = higher_peak(peak, here);
    }
    TN_REDUCE(result, peak, higher_peak)
        tn_result_set(result, peak);
}

/* Results of different widths, from item loops that use shared memory. */
TN_KERNEL(correlate_tiles, (int64_t tiles, TN_GLOBAL const uint32_t *x, TN_RESULT(uint8_t) top_byte,
                            TN_RESULT(uint64_t) total))
{
    TN_SHARED uint32_t tile[CHECK_TILE];
    uint8_t top = 0;
    uint64_t sum = 0;
    TN_GROUPS(g, tiles) {
        TN_ITEMS(i, CHECK_TILE)
            tile[i] = x[g * CHECK_TILE + i];
        tn_barrier();
        TN_ITEMS(i, CHECK_TILE) {
            sum += (uint64_t)tile[i] * tile[CHECK_TILE - 1 - i];
            top = (uint8_t)tn_max(top, (uint8_t)(tile[i] % 200));
        }
    }
    tn_reduce_max(top_byte, top);
    tn_reduce_sum(total, sum);
}
