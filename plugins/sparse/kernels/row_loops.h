/* Summing a tile's rows where a group is one host thread, for one type. The thread sums each row as
 * it reads it. */

#define PRODUCT(k) tn_mul(entry[k], x[column[k]])
#define FOUR_PRODUCTS tn_add(tn_add(tn_add(PRODUCT(0), PRODUCT(1)), PRODUCT(2)), PRODUCT(3))

/* These serve the usual tile, which is neither transposed nor conjugated, and has columns of this
 * type. Inlined, gcc adds the tile's offsets to every subscript, and runs out of registers. */
#define DEFINE_SUM_ROWS(name, type)                                                      \
    static __attribute__((noinline)) void name(                                          \
        TN_LOCAL T *sums, int64_t rows, TN_GLOBAL const uint16_t *start,                 \
        TN_GLOBAL const T *entries, TN_GLOBAL const type *columns, TN_GLOBAL const T *x) \
    {                                                                                    \
        TN_ITEMS(r, rows) {                                                              \
            TN_GLOBAL const T *entry = entries + start[r];                               \
            TN_GLOBAL const type *column = columns + start[r];                           \
            int64_t left = start[r + 1] - start[r];                                      \
            T sum = ZERO;                                                                \
            for (; left >= 8; left -= 4, entry += 4, column += 4)                        \
                sum = tn_add(sum, FOUR_PRODUCTS);                                        \
            if (left >= 4) {                                                             \
                sum = tn_add(sum, FOUR_PRODUCTS);                                        \
                left -= 4, entry += 4, column += 4;                                      \
            }                                                                            \
            if (left > 0) {                                                              \
                sum = tn_add(sum, PRODUCT(0));                                           \
                if (left > 1) {                                                          \
                    sum = tn_add(sum, PRODUCT(1));                                       \
                    if (left > 2)                                                        \
                        sum = tn_add(sum, PRODUCT(2));                                   \
                }                                                                        \
            }                                                                            \
            sums[r] = sum;                                                               \
        }                                                                                \
    }

DEFINE_SUM_ROWS(NAME(sum_narrow_rows), uint16_t)
DEFINE_SUM_ROWS(NAME(sum_wide_rows), uint32_t)

TN_FN void NAME(sum_rows)(TN_LOCAL T *sums, sparse_tile tile, TN_GLOBAL const uint16_t *start,
                          TN_GLOBAL const uint64_t *packed, TN_GLOBAL const T *values, R sign,
                          TN_GLOBAL const T *x)
{
    const bool is_usual = tile.position_bytes == 0 && (PARTS == 1 || sign > 0);
    TN_GLOBAL const T *entries = values + tile.least_position, *window = x + tile.least_column;
    TN_GLOBAL const uint64_t *columns = columns_of(tile, packed);
    if (is_usual && tile.column_bytes == 2) {
        NAME(sum_narrow_rows)(sums, tile.rows, start, entries, &ELEMENT(uint16_t, columns, 0),
                              window);
    } else if (is_usual && tile.column_bytes == 4) {
        NAME(sum_wide_rows)(sums, tile.rows, start, entries, &ELEMENT(uint32_t, columns, 0),
                            window);
    } else {
        TN_ITEMS(r, tile.rows) {
            T sum = ZERO;
            for (int64_t k = start[r]; k < start[r + 1]; ++k)
                sum = tn_add(sum, TERM(k, tile.column_bytes, tile.position_bytes));
            sums[r] = sum;
        }
    }
}
