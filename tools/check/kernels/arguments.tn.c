#include "shared.h"

/* Each narrow parameter stands before a wider one, so that every kind of padding occurs. */
TN_KERNEL(echo_scalars, (int8_t a, tn_c64 b, uint8_t c, int16_t d, int64_t e, uint16_t f, float g,
                         int32_t h, uint64_t k, uint32_t l, TN_GLOBAL int64_t *out, int8_t last))
{
    TN_FOR(i, 1) {
        out[0] = (int64_t)a;
        out[1] = tn_float_bits(b.re);
        out[2] = tn_float_bits(b.im);
        out[3] = c;
        out[4] = d;
        out[5] = e;
        out[6] = f;
        out[7] = tn_float_bits(g);
        out[8] = h;
        out[9] = (int64_t)k;
        out[10] = l;
        out[11] = (int64_t)last;
    }
}

TN_KERNEL(echo_structs, (int8_t a, check_triple b, check_outer c, int8_t d,
                         TN_GLOBAL const check_outer *array, TN_GLOBAL int64_t *out))
{
    TN_FOR(i, 3) {
        const check_outer outer = i == 0 ? c : array[i - 1];
        TN_GLOBAL int64_t *row = out + 10 * i;
        row[0] = outer.first;
        row[1] = outer.wide;
        row[2] = (int64_t)outer.inner[1].tag;
        row[3] = tn_float_bits(outer.inner[0].weight);
        row[4] = outer.inner[1].pair[2];
        row[5] = outer.odd;
        row[6] = tn_float_bits(outer.z.im);
        row[7] = outer.last;
        row[8] = b.byte[i];
        row[9] = a * 1000 + d;
    }
}

TN_KERNEL(echo_large, (check_large large, TN_GLOBAL uint32_t *out))
{
    TN_FOR(i, (int64_t)(sizeof large / sizeof large.word[0]))
        out[i] = large.word[i];
}

/* Every thread has its own parameters, so each sees one change. */
TN_KERNEL(change_arguments,
          (int64_t n, int32_t whole, tn_c64 z, check_triple triple, TN_GLOBAL int32_t *out))
{
    whole += 1;
    z = tn_add(z, z);
    triple.byte[whole % 3] += 5;
    out += 1;
    TN_FOR(i, n)
        out[i] = whole + (int32_t)z.im + triple.byte[i % 3];
}

#define OFFSET(pointer, member) \
    ((TN_GLOBAL const uint8_t *)&(pointer)->member - (TN_GLOBAL const uint8_t *)(pointer))

TN_KERNEL(measure_structs, (TN_GLOBAL const check_outer *outer, TN_GLOBAL int64_t *out))
{
    TN_FOR(i, 1) {
        out[0] = sizeof(check_triple);
        out[1] = sizeof(check_inner);
        out[2] = sizeof(check_outer);
        out[3] = OFFSET(outer, wide);
        out[4] = OFFSET(outer, inner[0].weight);
        out[5] = OFFSET(outer, inner[1].pair[1]);
        out[6] = OFFSET(outer, odd);
        out[7] = OFFSET(outer, z);
        out[8] = OFFSET(outer, last);
    }
}

TN_KERNEL(swap_ends, (int64_t n, TN_GLOBAL uint8_t *a, TN_GLOBAL int16_t *b, TN_GLOBAL float *c,
                      TN_GLOBAL tn_c64 *d, TN_GLOBAL uint64_t *e, TN_GLOBAL check_triple *f))
{
#define SWAP_ENDS(type, array)           \
    do {                                 \
        const type kept = (array)[i];    \
        (array)[i] = (array)[n - 1 - i]; \
        (array)[n - 1 - i] = kept;       \
    } while (0)

    TN_FOR(i, n / 2) {
        SWAP_ENDS(uint8_t, a);
        SWAP_ENDS(int16_t, b);
        SWAP_ENDS(float, c);
        SWAP_ENDS(tn_c64, d);
        SWAP_ENDS(uint64_t, e);
        SWAP_ENDS(check_triple, f);
    }
}

#if TN_HAS_FP64
TN_KERNEL(echo_doubles, (int8_t a, tn_c128 b, float c, double d, int8_t e, check_precise f,
                         TN_GLOBAL const tn_c128 *g, TN_GLOBAL double *out))
{
    TN_FOR(i, 1) {
        const tn_c128 whole = g[1];
        out[0] = a;
        out[1] = b.re;
        out[2] = b.im;
        out[3] = (double)c;
        out[4] = tn_double_from_bits(tn_double_bits(d) ^ (uint64_t)1 << 63);
        out[5] = e;
        out[6] = f.z.im;
        out[7] = f.real;
        out[8] = whole.re;
        out[9] = whole.im;
        out[10] = sizeof f;
    }
}
#endif
