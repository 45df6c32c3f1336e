/* What the suite's kernels and its cases both need to know. */
#ifndef CHECK_KERNELS_SHARED_H
#define CHECK_KERNELS_SHARED_H

#include <tenon/kernel.h>

/* What a device may lack. */
enum {
    CHECK_FP64 = 1,
    CHECK_ATOMIC64 = 2
};

enum {
    CHECK_SAMPLE_BITS = 20, /* a long loop marks one index in 2^this */
    CHECK_TILE = 96,
    CHECK_WORDS = 11, /* drawn from each random sequence, so three blocks are begun */
    CHECK_SCAN = 2048 /* two arrays of this many words are half of the least shared memory */
};

enum check_operation {
    CHECK_ADD,
    CHECK_SUB,
    CHECK_MUL,
    CHECK_DIV,
    CHECK_FMA,
    CHECK_POW,
    CHECK_NEG,
    CHECK_CONJ,
    CHECK_REAL,
    CHECK_IMAG,
    CHECK_ISNAN,
    CHECK_ABS,
    CHECK_ABS2,
    CHECK_SQRT,
    CHECK_EXP,
    CHECK_LOG,
    CHECK_SIN,
    CHECK_COS,
    CHECK_MIN,
    CHECK_MAX
};

/* Which operand of a complex operation is replaced by its real part. */
enum check_form {
    CHECK_WHOLE,
    CHECK_REAL_FIRST,
    CHECK_REAL_SECOND
};

/* What threads contend for. */
enum check_cell {
    CHECK_TICKETS, /* counts up by one */
    CHECK_SUM,
    CHECK_HIGHEST,
    CHECK_RISE, /* the sum of the steps by which each thread saw itself raise CHECK_HIGHEST */
    CHECK_LOWEST,
    CHECK_FALL,
    CHECK_SWAPPED,
    CHECK_SWAPS, /* how many threads saw their swap succeed */
    CHECK_CELLS
};

/* The same row of cells, as the bitwise atomics use it. */
enum check_bit_cell {
    CHECK_EXCHANGED = CHECK_TICKETS + 1,
    CHECK_DISPLACED, /* the sum of what the exchanges gave back */
    CHECK_ORED,
    CHECK_ANDED,
    CHECK_XORED,
    CHECK_CHANGES /* how many ors and ands saw themselves change a bit */
};

TN_STRUCT(check_inner, (int8_t tag; float weight; int16_t pair[3];));
TN_STRUCT(check_outer, (uint8_t first; int64_t wide; check_inner inner[2]; uint8_t odd; tn_c64 z; uint16_t last;));
TN_STRUCT(check_triple, (uint8_t byte[3];));
TN_STRUCT(check_large, (uint32_t word[225];));
TN_STRUCT(check_peak, (int64_t index; int32_t value; uint32_t residues[5];));
#if !defined(TN_DEVICE) || TN_HAS_FP64
TN_STRUCT(check_precise, (int8_t tag; tn_c128 z; float single; double real;));
#endif

/* A kernel whose presence tells the host that the device has a feature. */
#define CHECK_MARKER(name)                      \
    TN_KERNEL(name, (TN_GLOBAL int32_t * mark)) \
    {                                           \
        TN_FOR(i, 1)                            \
            mark[i] = 1;                        \
    }

#endif
