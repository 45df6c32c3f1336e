/* Packing fields into the pack buffer, which holds a plan's messages, and unpacking them. */
#include "shapes.h"

#define FIELDS(T)                                                                           \
    int32_t first_field, int32_t fields, TN_GLOBAL T *f0, TN_GLOBAL T *f1, TN_GLOBAL T *f2, \
        TN_GLOBAL T *f3, TN_GLOBAL T *f4, TN_GLOBAL T *f5, TN_GLOBAL T *f6, TN_GLOBAL T *f7

#define FIELD(f)                                  \
    ((f) < 4 ? ((f) < 2    ? ((f) == 0 ? f0 : f1) \
                : (f) == 2 ? f2                   \
                           : f3)                  \
             : ((f) < 6    ? ((f) == 4 ? f4 : f5) \
                : (f) == 6 ? f6                   \
                           : f7))

#define TO_PACKED(in_field, packed) ((packed) = (in_field))
#define TO_FIELD(in_field, packed) ((in_field) = (packed))
#define ADD_TO_FIELD(in_field, packed) ((in_field) += (packed))

#define IN_BOX(first_stride) box[i * (first_stride) + j * tile.stride[1] + k * tile.stride[2]]

/* Fewer tiles than this stay in a CPU core's own cache, where prefetching only costs time. */
#define PREFETCH_FROM_TILES 128

#ifdef TN_BACKEND_CPU
#define MOVE_WORDS(move, first_stride)                          \
    TN_ITEMS_3D(i, j, k, ni, nj, nk) {                          \
        move(IN_BOX(first_stride), run[(k * nj + j) * ni + i]); \
    }

/* A CPU overlaps loads that miss the cache, but completes stores in order, so scattered stores
 * would miss one at a time. Unpacking therefore prefetches a tile's lines first. That is not in a
 * function, because gcc would drop the calls. A constant stride lets the compiler vectorise
 * contiguous rows. */
#define MOVE_TILE(move, prefetches)                                              \
    const int64_t ni = tile.extent[0], nj = tile.extent[1], nk = tile.extent[2]; \
    if (prefetches) {                                                            \
        TN_ITEMS_3D(i, j, k, tile.stride[0] == 1 ? 1 : ni, nj, nk) {             \
            __builtin_prefetch(&IN_BOX(tile.stride[0]), 1);                      \
        }                                                                        \
    }                                                                            \
    if (tile.stride[0] == 1) {                                                   \
        MOVE_WORDS(move, 1)                                                      \
    } else {                                                                     \
        MOVE_WORDS(move, tile.stride[0])                                         \
    }
#else
TN_FN uint32_t divide(uint32_t index, uint32_t reciprocal)
{
    return (uint32_t)((uint64_t)index * reciprocal >> HALO_RECIPROCAL_BITS);
}

/* A GPU thread moves few words, so computing their indices is most of its work. The divisions of
 * TN_ITEMS_3D would double that and lower occupancy, so this multiplies by reciprocals. There is
 * one item loop for all strides, because PoCL 5 crashes on a choice between two here. */
#define MOVE_TILE(move, prefetches)                                                        \
    TN_ITEMS(word, tile.words) {                                                           \
        const uint32_t at = (uint32_t)word, row = divide(at, tile.reciprocal[0]);          \
        const uint32_t i = at - row * tile.extent[0], k = divide(row, tile.reciprocal[1]); \
        const uint32_t j = row - k * tile.extent[1];                                       \
        move(IN_BOX(tile.stride[0]), run[at]);                                             \
    }
#endif

#define MOVE_BOX(Field, Packed, field, f, index, move, prefetches)                          \
    const halo_tile tile = tiles[index];                                                    \
    TN_GLOBAL Field *TN_RESTRICT box = (field) + tile.field_at;                             \
    TN_GLOBAL Packed *TN_RESTRICT run = pack_buffer + tile.packed_at + (f)*tile.next_field; \
    MOVE_TILE(move, prefetches)

#define TILED(Packed) int64_t count, TN_GLOBAL const halo_tile *tiles, TN_GLOBAL Packed *pack_buffer

/* A plan of one field has a kernel of its own, because checking the other parameters would be a
 * large part of a small exchange. */
#define TILES(verb, T, Field, Packed, move, writes_field)                               \
    TN_KERNEL(verb##_##T, (TILED(Packed), FIELDS(Field)))                               \
    {                                                                                   \
        TN_GROUPS(group, count * fields) {                                              \
            int32_t f = 0;                                                              \
            for (int32_t step = HALO_BATCH / 2; step > 0; step /= 2)                    \
                f += group >= (f + step) * count ? step : 0;                            \
            MOVE_BOX(Field, Packed, FIELD(f), first_field + f, group - f * count, move, \
                     (writes_field) && count * fields >= PREFETCH_FROM_TILES)           \
        }                                                                               \
    }                                                                                   \
    TN_KERNEL(verb##_one_##T, (TILED(Packed), TN_GLOBAL Field * field))                 \
    {                                                                                   \
        TN_GROUPS(group, count) {                                                       \
            MOVE_BOX(Field, Packed, field, 0, group, move,                              \
                     (writes_field) && count >= PREFETCH_FROM_TILES)                    \
        }                                                                               \
    }

/* An entry takes `entry_words` of the pack buffer: the `words` of its cell, from each field in
 * turn. */
#define ENTRIES int64_t count, int64_t words, int64_t entry_words, TN_GLOBAL const int64_t *cells

#define GATHER(name, T)                                                                      \
    TN_KERNEL(name, (ENTRIES, TN_GLOBAL T * pack_buffer, FIELDS(const T)))                   \
    {                                                                                        \
        TN_FOR_2D(entry, f, count, fields) {                                                 \
            const int64_t cell = cells[entry] < 0 ? ~cells[entry] : cells[entry];            \
            TN_GLOBAL const T *from = FIELD(f) + cell * words;                               \
            TN_GLOBAL T *to = pack_buffer + entry * entry_words + (first_field + f) * words; \
            to[0] = from[0];                                                                 \
            for (int64_t word = 1; word < words; ++word)                                     \
                to[word] = from[word];                                                       \
        }                                                                                    \
    }

#define SCATTER(name, T, move)                                                     \
    TN_KERNEL(name, (ENTRIES, int32_t has_chains, TN_GLOBAL const int64_t *next,   \
                     TN_GLOBAL const T *pack_buffer, FIELDS(T)))                   \
    {                                                                              \
        TN_FOR_2D(head, f, count, fields) {                                        \
            if (cells[head] < 0)                                                   \
                continue;                                                          \
            TN_GLOBAL T *to = FIELD(f) + cells[head] * words;                      \
            int64_t entry = head;                                                  \
            do {                                                                   \
                TN_GLOBAL const T *from =                                          \
                    pack_buffer + entry * entry_words + (first_field + f) * words; \
                move(to[0], from[0]);                                              \
                for (int64_t word = 1; word < words; ++word)                       \
                    move(to[word], from[word]);                                    \
                entry = has_chains ? next[entry] : HALO_CHAIN_END;                 \
            } while (entry != HALO_CHAIN_END);                                     \
        }                                                                          \
    }

/* Unsigned sums wrap, and so serve signed integers too. */
#define FOR_WORDS(T)                          \
    TILES(pack, T, const T, T, TO_PACKED, 0)  \
    TILES(unpack, T, T, const T, TO_FIELD, 1) \
    GATHER(gather_##T, T)                     \
    SCATTER(insert_##T, T, TO_FIELD)          \
    SCATTER(add_##T, T, ADD_TO_FIELD)

FOR_WORDS(uint8_t)
FOR_WORDS(uint16_t)
FOR_WORDS(uint32_t)
FOR_WORDS(uint64_t)

SCATTER(add_float, float, ADD_TO_FIELD)
#if TN_HAS_FP64
SCATTER(add_double, double, ADD_TO_FIELD)
#endif
