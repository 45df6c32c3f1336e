/* TN_REDUCE for the opencl backend. OpenCL orders no memory between the groups of a launch, so each
 * group stores its value, and the backend launches the kernel again as one group, with empty loops
 * and with `tn_parts` as the number of stored values. A launch of one group needs no second.
 *
 * A group folds in two fixed stages, not as a tree: a barrier inside a loop makes the compilers for
 * processors several times slower. */
#ifndef TN_FOLD_H
#define TN_FOLD_H

/* The most that the backend gives a group of a reducing kernel. */
#define TN_FOLD_ITEMS_ (tn_declared_size > 0 ? tn_declared_size : 256)
#define TN_FOLD_LANES_ 16
#define TN_FOLD_ROOM_ (sizeof tn_fold_space / (sizeof(tn_value)))

/* The image defines TN_ADDRESS, for the device, as the type in which offsets are added. */
#define TN_PARTIAL_(result, part) \
    (*(TN_GLOBAL tn_value *)((TN_ADDRESS)(result).scratch + ((part) + 1) * TN_SCRATCH_ROW))

/* Folds `element` into `variable` for tn_at = first, first + step, ... below `end`. */
#define TN_FOLD_RUN_(variable, combine, element, first, step, end)              \
    TN_NO_UNROLL for (uint32_t tn_at = (first); tn_at < (end); tn_at += (step)) \
    {                                                                           \
        const tn_value tn_other = element;                                      \
        (variable) = combine(variable, tn_other);                               \
    }

/* Large values leave fewer slots than items, which then take turns at them. */
#define TN_FILL_SLOTS_(variable, combine)                                 \
    if (tn_item < tn_slots)                                               \
        tn_slot[tn_item] = (variable);                                    \
    barrier(CLK_LOCAL_MEM_FENCE);                                         \
    if (TN_FOLD_ROOM_ < TN_FOLD_ITEMS_) {                                 \
        uint32_t tn_turn = tn_slots;                                      \
        do {                                                              \
            if (tn_item - tn_turn < tn_slots && tn_item < tn_holders) {   \
                const tn_value tn_other = tn_slot[tn_item - tn_turn];     \
                tn_slot[tn_item - tn_turn] = combine(tn_other, variable); \
            }                                                             \
            barrier(CLK_LOCAL_MEM_FENCE);                                 \
        } while ((tn_turn += tn_slots) < tn_holders);                     \
    }

/* The items meet after the statement, which one of them runs. Without that, PoCL crashes on a
 * kernel that may return, or branch, round its reduction. */
#define TN_REDUCE(result, variable, combine)                                                \
    {                                                                                       \
        typedef TN_TYPE_OF(variable) tn_value;                                              \
        _Static_assert(sizeof(tn_value) <= TN_MAX_RESULT_SIZE,                              \
                       "the value is too large to reduce");                                 \
        TN_LOCAL tn_value *tn_slot = (TN_LOCAL tn_value *)tn_fold_space;                    \
        const uint32_t tn_item = TN_ITEM_INDEX, tn_items = TN_ITEM_COUNT;                   \
        const uint32_t tn_holders = tn_parts && tn_parts < tn_items ? tn_parts : tn_items;  \
        const uint32_t tn_slots = tn_holders < TN_FOLD_ROOM_ ? tn_holders : TN_FOLD_ROOM_;  \
        const uint32_t tn_lanes = tn_slots < TN_FOLD_LANES_ ? tn_slots : TN_FOLD_LANES_;    \
        if (tn_item < tn_parts) {                                                           \
            (variable) = TN_PARTIAL_(result, tn_item);                                      \
            TN_FOLD_RUN_(variable, combine, TN_PARTIAL_(result, tn_at), tn_item + tn_items, \
                         tn_items, tn_parts)                                                \
        }                                                                                   \
        TN_FILL_SLOTS_(variable, combine)                                                   \
        if (tn_item < tn_lanes) {                                                           \
            (variable) = tn_slot[tn_item];                                                  \
            TN_FOLD_RUN_(variable, combine, tn_slot[tn_at], tn_item + tn_lanes, tn_lanes,   \
                         tn_slots)                                                          \
            tn_slot[tn_item] = (variable);                                                  \
        }                                                                                   \
        barrier(CLK_LOCAL_MEM_FENCE);                                                       \
        if (tn_item == 0) {                                                                 \
            TN_FOLD_RUN_(variable, combine, tn_slot[tn_at], 1, 1, tn_lanes)                 \
            if (TN_GROUP_COUNT > 1)                                                         \
                TN_PARTIAL_(result, TN_GROUP_INDEX) = (variable);                           \
        }                                                                                   \
        barrier(CLK_LOCAL_MEM_FENCE);                                                       \
    }                                                                                       \
    for (int tn_once = 1; tn_once; tn_once = 0, tn_meet())                                  \
        if (TN_ITEM_INDEX == 0 && TN_GROUP_COUNT == 1)

#endif
