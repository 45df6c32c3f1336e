/* The primitives of kernel/functions.h for a compiler that has CUDA's intrinsics, as HIP's do. */
#ifndef TENON_DIALECT_INTRINSICS_H
#define TENON_DIALECT_INTRINSICS_H

#define TN_RSQRT(T, x) TN_RSQRT_##T##_(x)
#define TN_RSQRT_float_ rsqrtf
#define TN_RSQRT_double_ rsqrt
#define TN_SINCOS(T, x, sine, cosine) TN_SINCOS_##T##_(x, &sine, &cosine)
#define TN_SINCOS_float_ sincosf
#define TN_SINCOS_double_ sincos

#define TN_POPCOUNT(bits, x) TN_INTRINSIC_##bits##_(__popc)(x)
#define TN_CLZ(bits, x) TN_INTRINSIC_##bits##_(__clz)((int##bits##_t)(x))
#define TN_CTZ(bits, x) TN_CLZ(bits, TN_INTRINSIC_##bits##_(__brev)(x))
#define TN_INTRINSIC_32_(name) name
#define TN_INTRINSIC_64_(name) name##ll

#define TN_MUL_HI(T, a, b) TN_HIGH_OF_##T##_(a, b)
#define TN_HIGH_OF_int32_t_ __mulhi
#define TN_HIGH_OF_uint32_t_ __umulhi
#define TN_HIGH_OF_int64_t_ __mul64hi
#define TN_HIGH_OF_uint64_t_ __umul64hi

#endif
