/* From a row's sum to its element of y, for one type. */

TN_FN T NAME(scaled)(T scalar, T value)
{
    return IS_REAL(scalar) ? NAME(times_real_part)(scalar, value) : TIMES(scalar, value);
}

/* *y = a sum + b *y, where a term with a coefficient of zero is left out. */
TN_FN void NAME(update)(TN_GLOBAL T *y, T a, T sum, T b)
{
    const T product = IS_ZERO(a) ? ZERO : NAME(scaled)(a, sum);
    *y = IS_ZERO(b) ? product : tn_add(product, NAME(scaled)(b, *y));
}

/* One item's share of a long row's partial sums. */
TN_FN T NAME(sum_partials)(sparse_long_row cut, TN_GLOBAL const T *partials, int item)
{
    T sum = ZERO;
    TN_UNROLL_BY(8)
    for (int k = item; k < cut.partials; k += SPARSE_ITEMS)
        sum = tn_add(sum, partials[cut.first_partial + k]);
    return sum;
}

/* Adds up the partial sums of each long row. */
TN_KERNEL(NAME(finish_product),
          (int64_t count_, TN_GLOBAL const sparse_long_row *long_rows, TN_GLOBAL const T *partials,
           TN_GLOBAL T *y, SCALAR(alpha), SCALAR(beta)))
{
    TN_GROUP_SIZE(SPARSE_ITEMS);
    const T a = VALUE(alpha), b = VALUE(beta);
    TN_GROUPS(g, count_) {
        const sparse_long_row cut = long_rows[g];
        TN_PER_ITEM T sum;
        TN_ITEMS(i, SPARSE_ITEMS)
            sum = NAME(sum_partials)(cut, partials, (int)i);
        const T total = tn_group_sum(sum);
        TN_ITEMS(i, 1) {
#ifdef TN_BACKEND_OPENCL
            tn_meet(); /* It is empty except on PoCL, whose version 6.0 may abort without it. */
#endif
            NAME(update)(y + cut.row, a, total, b);
        }
    }
}
