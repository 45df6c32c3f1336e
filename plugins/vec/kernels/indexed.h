/* Gathering and scattering, for one precision. The kernel moves parts, so it serves both fields.
 * The unit defines its name as KERNEL, and the conditions IS_WANTED and CAN_ADD. */
#ifndef INDEX_AT
#define INDEX_AT(i) (is_wide ? ((TN_GLOBAL const int64_t *)indices)[i] : indices[i])
#endif

#if PARTS == 1 && IS_WANTED
/* There are n parts to move, and `limit` elements that an index may name. */
TN_KERNEL(KERNEL, (int64_t n, TN_GLOBAL T *y, TN_GLOBAL const T *x, int32_t is_complex,
                   TN_GLOBAL const int32_t *indices, int32_t is_wide, uint64_t allocation,
                   int64_t limit, int32_t movement, TN_RESULT(vec_stray) fault))
{
    int64_t first_stray = INT64_MAX;
    TN_FOR(part, n) {
        const int64_t i = part >> is_complex, index = INDEX_AT(i);
        if (index < 0 || index >= limit) {
            first_stray = tn_min(first_stray, i);
            continue;
        }
        const int64_t far = (index << is_complex) + (part & is_complex);
        if (movement == VEC_GATHER)
            y[part] = x[far];
        else if (movement == VEC_SCATTER)
            TN_ALLOW_RACE(y[far] = x[part]); /* of a repeated index, any one value is kept */
#if CAN_ADD
        else
            tn_atomic_add(&y[far], x[part]);
#endif
    }
    TN_REDUCE(fault, first_stray, tn_min) {
        if (first_stray != INT64_MAX) {
            const vec_stray stray = {allocation, first_stray, INDEX_AT(first_stray), limit};
            tn_result_raise(fault, stray);
        }
    }
}
#endif
