/* The kernel that scatter_tiles.h describes, named SCATTER. If it starts from nothing, there is one
 * tile, and the group sorts it in place by every digit in turn. */
TN_KERNEL(SCATTER, SCATTER_PARAMETERS)
{
    TN_GROUP_SIZE(ALGO_GROUP);
    TN_SHARED uint32_t space[IS_STAGED ? STAGED_SPACE : PLAIN_SPACE];
    TN_SHARED int32_t begins[ALGO_DIGITS + 1]; /* where each digit begins in the sorted tile */
    TN_SHARED int64_t moves[ALGO_DIGITS];      /* from there to its place in the output */
    (void)totals, (void)state;
    TN_GROUPS(g, cut.runs) {
        TN_PER_ITEM uint32_t tag[KEYS], place[KEYS], held[HALVES / 4], before;
        TN_PER_ITEM int64_t next; /* where the next key of the item's digit goes */
        int64_t run = g;
#ifdef ALGO_LOOK_BACK
        if (start == ALGO_FROM_LOOK_BACK) {
            TN_ITEMS(i, 1)
                before = tn_atomic_add(&state[i], 1U);
            run = tn_group_broadcast(before, 0);
            if (run == 0) {
                TN_ITEMS(d, ALGO_DIGITS)
                    before = totals[d];
                tn_group_exclusive_sum(before);
                TN_ITEMS(d, ALGO_DIGITS)
                    next = before;
            }
        }
#endif
        TN_ITEMS(d, ALGO_DIGITS)
            if (start == ALGO_FROM_PREFIXES)
                next = (int64_t)table[d * cut.runs + run];

        const int64_t end = end_of_run(cut, run);
        int64_t first = run * cut.length;
        for (int32_t bit = pass.first_bit; first < end && bit < pass.end_bit;) {
            const int32_t count = filled(first, end, ALGO_SORT_TILE);
            const uint32_t mask = digit_mask(pass, bit);
            TN_ITEMS(i, ALGO_GROUP)
                load_tags(space, IS_STAGED, pass.key_words, bit, coding,
                          keys + first * pass.key_words, count, i);
            tn_barrier();

            TN_UNROLL_BY(1)
            for (int32_t low = 0; mask >> low != 0; low += HALF_BITS) {
                const uint32_t half_mask = mask >> low & (HALVES - 1);
                TN_ITEMS(i, ALGO_GROUP)
                    UNROLLED(k, KEYS)
                        tag[k] = space[(int32_t)i * KEYS + k];
                tn_barrier();
                /* The counters are the item's own, but an atomic is one access and not two. */
                TN_ITEMS(i, ALGO_GROUP) {
                    UNROLLED(h, HALVES)
                        COUNTER(h, i) = 0;
                    UNROLLED(k, KEYS)
                        tn_atomic_add(&COUNTER(tag[k] >> low & half_mask, i), 1U);
                }
                tn_barrier();
                TN_ITEMS(i, ALGO_GROUP)
                    before = read_counters(held, space, i);
                tn_group_exclusive_sum(before);
                TN_ITEMS(i, ALGO_GROUP)
                    write_counters(space, held, before, i);
                tn_barrier();
                TN_ITEMS(i, ALGO_GROUP)
                    UNROLLED(k, KEYS)
                        place[k] = tn_atomic_add(&COUNTER(tag[k] >> low & half_mask, i), 1U);
                tn_barrier();
                TN_ITEMS(i, ALGO_GROUP)
                    UNROLLED(k, KEYS)
                        space[place[k]] = tag[k];
                tn_barrier();
            }

            TN_ITEMS(d, ALGO_DIGITS) {
                begins[d] = count_below(space, count, mask, (uint32_t)d);
                if (d == 0)
                    begins[ALGO_DIGITS] = count;
            }
            tn_barrier();
            TN_ITEMS(d, ALGO_DIGITS) {
                const int32_t of_digit = begins[d + 1] - begins[d];
#ifdef ALGO_LOOK_BACK
                if (start == ALGO_FROM_LOOK_BACK)
                    next = look_back(state + ALGO_DIGITS + d, (int32_t)run, (uint32_t)of_digit,
                                     (uint32_t)next);
#endif
                moves[d] = start == ALGO_FROM_NOTHING ? 0 : next - begins[d];
                next += of_digit;
                UNROLLED(k, KEYS)
                    tag[k] = *STRIPE(space, d, k);
            }
            tn_barrier();

#if IS_STAGED
            TN_UNROLL_BY(1)
            for (int32_t array = 0; array < (pass.value_words ? 2 : 1); ++array) {
                const int32_t words = array == 0 ? pass.key_words : pass.value_words;
                TN_GLOBAL uint32_t *target = array == 0 ? keys_out : values_out;
                TN_ITEMS(i, ALGO_GROUP)
                    stage(space, (array == 0 ? keys : values) + first * words, words, count, i);
                tn_barrier();
                TN_ITEMS(item, ALGO_GROUP) {
                    /* The compiler cannot tell that this is 0, and so works out addresses here
                     * rather than keep dozens of them in registers through the loops. */
                    const int32_t zero = begins[0];
                    const int64_t i = (int32_t)item ^ zero;
                    UNROLLED(k, KEYS)
                        tag[k] ^= (uint32_t)zero;
                    if (words == 1) {
                        STORE_SORTED(target, space[tag[k] / ALGO_DIGITS])
                    } else {
                        STORE_SORTED(WIDE_TARGET(target),
                                     (uint64_t)space[ALGO_SORT_TILE + tag[k] / ALGO_DIGITS] << 32 |
                                         space[tag[k] / ALGO_DIGITS])
                    }
                }
                tn_barrier();
            }
#else
            (void)values, (void)values_out;
            TN_ITEMS(i, ALGO_GROUP) {
                STORE_SORTED(keys_out, decode_32(coding, rotate_right(tag[k], -bit)))
            }
            tn_barrier();
#endif
            if (start == ALGO_FROM_NOTHING)
                bit += ALGO_DIGIT_BITS;
            else
                first += ALGO_SORT_TILE;
        }
    }
}

#undef SCATTER
#undef IS_STAGED
