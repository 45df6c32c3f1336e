/* TN_REDUCE for the opencl backend. OpenCL orders no memory between the groups of a launch, so each
 * group stores its value, and the backend launches the kernel again as one group, with empty loops
 * and with `tn_parts` as the number of stored values. A launch of one group needs no second. */
#ifndef TN_FOLD_H
#define TN_FOLD_H

#define TN_PARTIAL_(result, part) \
    (*(TN_GLOBAL tn_value *)((result).scratch + ((part) + 1) * TN_SCRATCH_ROW))

#define TN_GATHER_PARTS_(result, variable, combine)                               \
    for (uint32_t tn_part = tn_item; tn_part < tn_parts; tn_part += tn_items) {   \
        const tn_value tn_other = TN_PARTIAL_(result, tn_part);                   \
        (variable) = tn_part == tn_item ? tn_other : combine(variable, tn_other); \
    }

/* Large values leave fewer slots than items, which then take turns at them. */
#define TN_FILL_SLOTS_(variable, combine)                                      \
    for (uint32_t tn_turn = 0; tn_turn < tn_holders; tn_turn += tn_slots) {    \
        const uint32_t tn_at = tn_item - tn_turn;                              \
        if (tn_at < tn_slots && tn_item < tn_holders) {                        \
            const tn_value tn_other = tn_turn ? tn_slot[tn_at] : (variable);   \
            tn_slot[tn_at] = tn_turn ? combine(tn_other, variable) : tn_other; \
        }                                                                      \
        barrier(CLK_LOCAL_MEM_FENCE);                                          \
    }

#define TN_FOLD_SLOTS_(combine)                                                   \
    for (uint32_t tn_live = tn_slots; tn_live > 1; tn_live = (tn_live + 1) / 2) { \
        const uint32_t tn_at = tn_item + (tn_live + 1) / 2;                       \
        if (tn_at < tn_live) {                                                    \
            const tn_value tn_left = tn_slot[tn_item], tn_right = tn_slot[tn_at]; \
            tn_slot[tn_item] = combine(tn_left, tn_right);                        \
        }                                                                         \
        barrier(CLK_LOCAL_MEM_FENCE);                                             \
    }

#define TN_REDUCE(result, variable, combine)                                               \
    {                                                                                      \
        typedef TN_TYPE_OF(variable) tn_value;                                             \
        _Static_assert(sizeof(tn_value) <= TN_MAX_RESULT_SIZE,                             \
                       "the value is too large to reduce");                                \
        TN_LOCAL tn_value *tn_slot = (TN_LOCAL tn_value *)tn_fold_space;                   \
        const uint32_t tn_item = TN_ITEM_INDEX, tn_items = TN_ITEM_COUNT;                  \
        const uint32_t tn_holders = tn_parts && tn_parts < tn_items ? tn_parts : tn_items; \
        const uint32_t tn_room = sizeof tn_fold_space / (sizeof(tn_value));                \
        const uint32_t tn_slots = tn_holders < tn_room ? tn_holders : tn_room;             \
        TN_GATHER_PARTS_(result, variable, combine)                                        \
        TN_FILL_SLOTS_(variable, combine)                                                  \
        TN_FOLD_SLOTS_(combine)                                                            \
        if (tn_item == 0) {                                                                \
            (variable) = tn_slot[0];                                                       \
            if (TN_GROUP_COUNT > 1)                                                        \
                TN_PARTIAL_(result, TN_GROUP_INDEX) = (variable);                          \
        }                                                                                  \
        barrier(CLK_LOCAL_MEM_FENCE);                                                      \
    }                                                                                      \
    if (TN_ITEM_INDEX == 0 && TN_GROUP_COUNT == 1)

#endif
