/* The scatter of a sort where a group is one item, which keeps the order by taking keys in turn. */
#if ALGO_GROUP == 1

/* The output goes to more places at once than a processor's own prefetcher follows. */
#define FETCH_NEXT_LINE(word) __builtin_prefetch((word) + 16, 1)

/* The callers give the widths as constants, so that each gets a loop without tests. */
TN_FN __attribute__((always_inline)) void
move_run(int32_t key_words, int32_t value_words, algo_pass pass, algo_coding coding, int64_t first,
         int64_t end, int64_t *next, TN_GLOBAL const uint32_t *keys,
         TN_GLOBAL const uint32_t *values, TN_GLOBAL uint32_t *keys_out,
         TN_GLOBAL uint32_t *values_out)
{
    const uint32_t mask = digit_mask(pass, pass.first_bit);
    for (int64_t from = first; from < end; ++from) {
        const uint64_t bits = key_words == 1 ? keys[from] : WIDE(keys)[from];
        const uint64_t key =
            key_words == 1 ? encode_32(coding, (uint32_t)bits) : encode_64(coding, bits);
        const int64_t to = next[key >> pass.first_bit & mask]++;
        FETCH_NEXT_LINE(keys_out + to * key_words);
        if (value_words)
            FETCH_NEXT_LINE(values_out + to * value_words);
        if (key_words == 1)
            keys_out[to] = (uint32_t)bits;
        else
            WIDE_TARGET(keys_out)[to] = bits;
        if (value_words == 1)
            values_out[to] = values[from];
        else if (value_words == 2)
            WIDE_TARGET(values_out)[to] = WIDE(values)[from];
    }
}

#define MOVE_IF(k, v)                                                                       \
    if (pass.key_words == k && pass.value_words == v)                                       \
    move_run(k, v, pass, coding, run *cut.length, end_of_run(cut, run), next, keys, values, \
             keys_out, values_out)

TN_KERNEL(scatter, SCATTER_PARAMETERS)
{
    (void)start, (void)totals, (void)state;
    TN_FOR(run, cut.runs) {
        int64_t next[ALGO_DIGITS];
        for (int32_t d = 0; d < ALGO_DIGITS; ++d)
            next[d] = (int64_t)table[d * cut.runs + run];
        MOVE_IF(1, 0);
        MOVE_IF(1, 1);
        MOVE_IF(1, 2);
        MOVE_IF(2, 0);
        MOVE_IF(2, 1);
        MOVE_IF(2, 2);
    }
}

#endif
