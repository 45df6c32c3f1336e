/* Summing a tile's rows where its items are threads, for one type. The items leave the products of
 * the entries in shared memory, sum them in strips, and then join the strips of each row. */

/* An item multiplies entries that lie a group apart, so that the group's reads are dense. It makes
 * all its loads of one kind before it uses any. Products past the tile's end are of no use. */
TN_FN void NAME(multiply_entries)(TN_LOCAL T *sums, int item, sparse_tile tile,
                                  TN_GLOBAL const uint64_t *packed, TN_GLOBAL const T *values,
                                  R sign, TN_GLOBAL const T *x)
{
    const int column_bytes = tile.column_bytes, position_bytes = tile.position_bytes;
    if (column_bytes == 8) {
        /* This is rare, and would cost every tile registers if it were done as below. */
        TN_UNROLL_BY(1)
        for (int k = item; k < SPARSE_TILE_ENTRIES; k += SPARSE_ITEMS)
            sums[k] = k < tile.entries ? TERM(k, 8, position_bytes ? 8 : 0) : ZERO;
        return;
    }
    const int left = tile.entries - item;
    uint32_t at[SPARSE_STRIP];
    T entry[SPARSE_STRIP], factor[SPARSE_STRIP];
    if (position_bytes == 0) {
        TN_GLOBAL const T *first = values + tile.least_position + item;
        EACH_OF_STRIP(k)
            entry[k] = k * SPARSE_ITEMS < left ? first[k * SPARSE_ITEMS] : ZERO;
    } else {
        unpack_spread(at, positions_of(tile, packed), position_bytes, item, left);
        EACH_OF_STRIP(k)
            entry[k] = values[(uint32_t)tile.least_position + at[k]];
    }
    unpack_spread(at, columns_of(tile, packed), column_bytes, item, left);
    EACH_OF_STRIP(k)
        factor[k] = x[(uint32_t)tile.least_column + at[k]];
    EACH_OF_STRIP(k)
        sums[item + k * SPARSE_ITEMS] = NAME(term)(entry[k], sign, factor[k]);
}

/* Sums a strip's products by row. Each sum replaces the last of its terms. */
TN_FN void NAME(sum_strip)(TN_LOCAL T *strip, int row_ends)
{
    T sum = ZERO;
    EACH_OF_STRIP(k) {
        sum = tn_add(sum, strip[k]);
        if (k == SPARSE_STRIP - 1 || (row_ends >> k & 1)) {
            strip[k] = sum;
            sum = ZERO;
        }
    }
}

/* Adds up what the strips have left for the row with the entries from `begin` to `end` - 1. */
TN_FN T NAME(sum_row)(TN_LOCAL const T *sums, uint32_t begin, uint32_t end)
{
    const uint32_t step = SPARSE_STRIP;
    uint32_t k = begin / step * step + step - 1; /* the last entry of a strip */
    T sum = ZERO;
    TN_UNROLL_BY(1)
    for (; k + 3 * step + 1 < end; k += 4 * step) {
        TN_LOCAL const T *four = sums + k;
        sum = tn_add(sum,
                     tn_add(tn_add(four[0], four[step]), tn_add(four[2 * step], four[3 * step])));
    }
    TN_UNROLL_BY(1)
    for (; k + 1 < end; k += step)
        sum = tn_add(sum, sums[k]);
    return begin < end ? tn_add(sum, sums[end - 1]) : sum;
}
