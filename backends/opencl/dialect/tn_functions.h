/* The primitives of tenon/kernel/functions.h for the opencl backend. tn_atomics.h has the rest. */
#ifndef TN_FUNCTIONS_H
#define TN_FUNCTIONS_H

#define TN_RSQRT(T, x) rsqrt(x)
#define TN_SINCOS(T, x, sine, cosine) (sine = sincos(x, &cosine))

#define TN_POPCOUNT(bits, x) popcount(x)
#define TN_CLZ(bits, x) clz(x)
#define TN_MUL_HI(T, a, b) mul_hi(a, b)

#define TN_UNROLL _Pragma("unroll")
#define TN_UNROLL_BY(count) TN_PRAGMA_(unroll count)

#define TN_LOAD_WIDE(count, to, from) tn_move##count##_(to, from)
#define TN_STORE_WIDE TN_LOAD_WIDE

/* clang-format off */

/* vloadn and vstoren take any address, so a GPU may make single accesses of them. An address that
 * is aligned for the vector type V is therefore told apart. PoCL's compiler does better without. */
#pragma tenon emit ifdef TN_IS_POCL
TN_FN int tn_is_multiple_(size_t a, size_t b) { return (void)a, (void)b, 0; }
#pragma tenon emit else
TN_FN int tn_is_multiple_(size_t a, size_t b) { return a % b == 0; }
#pragma tenon emit endif

#define TN_EACH_OF_2_(action) action(0) action(1)
#define TN_EACH_OF_4_(action) action(0) action(1) action(2) action(3)
#define TN_COPY_ONE_(i) a[i] = b[i];
#define TN_UNPACK_ONE_(i) a[i] = value.s##i;
#define TN_PACK_ONE_(i) value.s##i = b[i];

#define TN_WIDE_MOVES_(count, space, T, V)                                    \
    TN_OVERLOADED void tn_move##count##_(T *a, space const T *b)              \
    {                                                                         \
        if (tn_is_multiple_((size_t)b, sizeof(V))) {                          \
            const V value = *(space const V *)b;                              \
            TN_EACH_OF_##count##_(TN_UNPACK_ONE_)                             \
        } else {                                                              \
            TN_EACH_OF_##count##_(TN_COPY_ONE_)                               \
        }                                                                     \
    }                                                                         \
    TN_OVERLOADED void tn_move##count##_(space T *a, const T *b)              \
    {                                                                         \
        if (tn_is_multiple_((size_t)a, sizeof(V))) {                          \
            V value;                                                          \
            TN_EACH_OF_##count##_(TN_PACK_ONE_)                               \
            *(space V *)a = value;                                            \
        } else {                                                              \
            TN_EACH_OF_##count##_(TN_COPY_ONE_)                               \
        }                                                                     \
    }

#define TN_WIDE_(T, stem)                                                                 \
    TN_WIDE_MOVES_(2, __global, T, stem##2) TN_WIDE_MOVES_(2, __local, T, stem##2)        \
    TN_WIDE_MOVES_(4, __global, T, stem##4) TN_WIDE_MOVES_(4, __local, T, stem##4)

TN_WIDE_(char, char) TN_WIDE_(int8_t, char) TN_WIDE_(uint8_t, uchar)
TN_WIDE_(int16_t, short) TN_WIDE_(uint16_t, ushort)
TN_WIDE_(int32_t, int) TN_WIDE_(uint32_t, uint)
TN_WIDE_(int64_t, long) TN_WIDE_(uint64_t, ulong)
TN_WIDE_(float, float)
#if TN_HAS_FP64
TN_WIDE_(double, double)
#endif

/* clang-format on */

#endif
