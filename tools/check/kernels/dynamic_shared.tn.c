#include "shared.h"

#ifdef TN_TRANSLATED_

TN_FN uint32_t from_the_end(TN_LOCAL const uint32_t *words, int64_t count, int64_t i)
{
    return words[count - 1 - i];
}

/* Arrays of every alignment, none of which may disturb another. */
TN_KERNEL(sized_arrays,
          (int64_t groups, int32_t m, TN_GLOBAL const uint32_t *x, TN_GLOBAL uint32_t *y))
{
    const int32_t twice = 2 * m;
    TN_SHARED uint8_t bytes[m], fixed[3];
    TN_SHARED uint32_t rows[m][4], words[twice + 1];
    TN_GROUPS(g, groups) {
        TN_SHARED check_inner records[m];
        TN_ITEMS(i, 3)
            fixed[i] = (uint8_t)(g + i);
        TN_ITEMS(i, twice + 1)
            words[i] = (uint32_t)(7 * i);
        TN_ITEMS(i, m) {
            const uint32_t value = x[g * m + i], row[4] = {value, value >> 1, value >> 2, 5};
            bytes[i] = (uint8_t)value;
            tn_store4(rows[i], row);
            records[i].pair[2] = (int16_t)(value % 1000);
        }
        tn_barrier();
        TN_ITEMS(i, m) {
            const int64_t other = m - 1 - i;
            uint32_t row[4];
            tn_load4(row, rows[other]);
            y[g * m + i] = row[0] + row[1] + row[2] + row[3] + bytes[other] + fixed[i % 3] +
                           from_the_end(words, twice + 1, i) + (uint32_t)records[other].pair[2];
        }
    }
}

/* It has every kind of hidden parameter, and static shared memory for its reduction. */
TN_KERNEL(sized_total, (int64_t groups, int64_t count, TN_RESULT(uint32_t) total))
{
    TN_SHARED uint32_t words[count];
    uint32_t sum = 0;
    tn_assert(groups > 0);
    TN_GROUPS(g, groups) {
        TN_ITEMS(i, count)
            words[i] = (uint32_t)(g + i);
        tn_barrier();
        TN_ITEMS(i, count)
            sum += (uint32_t)i * from_the_end(words, count, i);
    }
    tn_reduce_sum(total, sum);
}

/* Its item loops have constant extents, so it has a variant. */
TN_KERNEL(sized_strides, (int64_t groups, int64_t stride, TN_GLOBAL uint32_t *y))
{
    TN_SHARED uint32_t spread[(CHECK_TILE - 1) * stride + 1];
    TN_GROUPS(g, groups) {
        TN_ITEMS(i, CHECK_TILE)
            spread[i * stride] = (uint32_t)(g + i * stride);
        tn_barrier();
        TN_ITEMS(i, CHECK_TILE)
            y[g * CHECK_TILE + i] = spread[(CHECK_TILE - 1 - i) * stride];
    }
}

#endif
