/* An item's part of a tile, and moving it. Neighbouring items move neighbouring vectors. */

typedef struct NAME(part) {
    T at[ALGO_ROWS][VECTOR];
} NAME(part);

/* Where in the tile an item's element lies. */
#define PLACE(item, row, k) ((row)*ROW + (int32_t)(item)*VECTOR + (k))

/* The tile has `count` elements. The others become `padding`. */
TN_FN void NAME(load)(NAME(part) *x, TN_GLOBAL const T *tile, int32_t count, int64_t item,
                      T padding)
{
    if (count == TILE) {
        UNROLLED(row, ALGO_ROWS)
            BY_WIDTH(LOAD_VECTOR)(x->at[row], tile + PLACE(item, row, 0));
    } else {
        UNROLLED(row, ALGO_ROWS)
            UNROLLED(k, VECTOR)
                x->at[row][k] = PLACE(item, row, k) < count ? tile[PLACE(item, row, k)] : padding;
    }
}

TN_FN void NAME(store)(TN_GLOBAL T *tile, const NAME(part) *x, int32_t count, int64_t item)
{
    if (count == TILE) {
        UNROLLED(row, ALGO_ROWS)
            BY_WIDTH(STORE_VECTOR)(tile + PLACE(item, row, 0), x->at[row]);
    } else {
        UNROLLED(row, ALGO_ROWS)
            UNROLLED(k, VECTOR)
                if (PLACE(item, row, k) < count)
                    tile[PLACE(item, row, k)] = x->at[row][k];
    }
}
