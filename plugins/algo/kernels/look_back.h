/* A scan in one pass over memory. Timing decides how it groups the totals, so floating sums, whose
 * bits would then vary, have none. */
#include "status.h"

#if defined(ALGO_LOOK_BACK) && FOLD != FLOATING_SUM

/* The fold of some consecutive tiles, which may reach back to the first. */
typedef struct NAME(span) {
    T value;
    uint32_t is_prefix;
} NAME(span);

TN_FN NAME(span) NAME(join)(NAME(span) earlier, NAME(span) later)
{
    earlier.value = later.is_prefix ? later.value : COMBINE(earlier.value, later.value);
    earlier.is_prefix |= later.is_prefix;
    return earlier;
}

/* Each 32 bits of the value go into a word of their own, under a copy of the state. */
TN_FN void NAME(publish)(TN_GLOBAL uint64_t *status, int64_t tile, uint64_t state, T value)
{
    UNROLLED(w, BITS / 32)
        STATUS(uint64_t, status[tile * (BITS / 32) + w]) =
            state << 32 | (uint32_t)((uint64_t)value >> 32 * w);
}

TN_FN NAME(span) NAME(await)(TN_GLOBAL uint64_t *status, int64_t tile)
{
    NAME(span) found = {0, 1};
    while (tile >= 0) {
        const uint64_t low = STATUS(uint64_t, status[tile * (BITS / 32)]);
        const uint64_t high = BITS == 32 ? low : STATUS(uint64_t, status[tile * 2 + 1]);
        if (low >> 32 != HAS_NOTHING && low >> 32 == high >> 32) {
            found.value = (T)(high << 32 | (uint32_t)low);
            found.is_prefix = low >> 32 == HAS_PREFIX;
            break;
        }
        back_off();
    }
    return found;
}

/* A run is one tile. `state` is zeros: the counter of tiles, and then each tile's status. */
TN_KERNEL(NAME(scan_once), (algo_runs cut, algo_coding coding, int32_t is_exclusive,
                            TN_GLOBAL uint64_t *state, TN_GLOBAL const T *in, TN_GLOBAL T *out))
{
    TN_GROUP_SIZE(ALGO_GROUP);
    TN_GROUPS(g, cut.runs) {
        const NAME(rows) zeros = {{0}};
        TN_GLOBAL uint64_t *status = state + 1;
        TN_PER_ITEM int64_t ticket;
        TN_PER_ITEM NAME(part) x;
        TN_PER_ITEM NAME(rows) before;
        TN_PER_ITEM NAME(span) seen;
        TN_ITEMS(i, 1)
            ticket = (int64_t)tn_atomic_add(&state[i], (uint64_t)1);
        const int64_t tile = tn_group_broadcast(ticket, 0);
        const int32_t count = filled(tile * TILE, cut.count, TILE);
        TN_ITEMS(i, ALGO_GROUP)
            before = NAME(begin_tile)(&x, coding, in + tile * TILE, count, i);
        const NAME(rows) rows = tn_group_exclusive_scan(before, NAME(combine_rows), zeros);
        const T total = NAME(fold_rows)(rows);
        TN_ITEMS(i, 1)
            NAME(publish)(status, tile + i, HAS_TOTAL, total);

        NAME(span) carry = {0, 0};
        for (int64_t first = tile - ALGO_GROUP; !carry.is_prefix; first -= ALGO_GROUP) {
            TN_ITEMS(i, ALGO_GROUP)
                seen = NAME(await)(status, first + i);
            const NAME(span) window = tn_group_reduce(seen, NAME(join));
            carry = NAME(join)(window, carry);
        }
        TN_ITEMS(i, ALGO_GROUP) {
            if (i == 0)
                NAME(publish)(status, tile, HAS_PREFIX, COMBINE(carry.value, total));
            const NAME(part) result =
                NAME(end_tile)(&x, coding, is_exclusive, carry.value, rows, before);
            NAME(store)(out + tile * TILE, &result, count, i);
        }
    }
}

#endif
